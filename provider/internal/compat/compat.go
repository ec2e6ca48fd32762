// Package compat holds the tests of what a release must stay compatible with: the bridged provider's programs
// and state, Rancher's own schemas, and the last release's schema and state.
package compat
