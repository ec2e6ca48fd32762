// Package realtest tests the provider and the sandbox on a real Kubernetes API server and real Helm.
// Run it with `make test-real`.
package realtest
