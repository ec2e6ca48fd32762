package main

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
)

// TestUp previews and runs the project that this file is copied into, with no language host.
func TestUp(t *testing.T) {
	stack, err := auto.SelectStackLocalSource(t.Context(), "test", ".", auto.Program(program))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Preview(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Up(t.Context()); err != nil {
		t.Fatal(err)
	}
}
