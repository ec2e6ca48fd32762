// Package cost has only tests and benchmarks. The tests hold what is exact: how many requests the provider
// makes, and how soon it notices a change in fake time. The benchmarks measure its CPU time and memory.
package cost
