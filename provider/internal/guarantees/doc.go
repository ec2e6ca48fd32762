// Package guarantees holds the tests of what every resource promises, whatever goes wrong. They run over
// the catalog and the table of cases, so a new resource is covered without being named here.
// docs/guarantees.md states the promises.
package guarantees
