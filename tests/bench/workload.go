package main

import "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

// workload is a program, and what is done with it. It uses no SDK, so that it runs on any provider.
type workload struct {
	title string
	// program declares the resources. The prefix keeps names apart on a shared server.
	program func(ctx *pulumi.Context, prefix string, edited bool) error
	// setup is run by our provider for every other too, and is not measured.
	setup, measured []operation
}

// operation is one command in a stack's life.
type operation struct {
	name string
	args []string
	// edited changes one property of one resource.
	edited bool
}

var (
	up      = operation{name: "up", args: []string{"up", "--yes", "--skip-preview"}}
	preview = operation{name: "preview", args: []string{"preview", "--expect-no-changes"}}
	refresh = operation{name: "refresh", args: []string{"refresh", "--yes", "--skip-preview"}}
	update  = operation{name: "update", args: up.args, edited: true}
	destroy = operation{name: "destroy", args: []string{"destroy", "--yes", "--skip-preview"}, edited: true}
)
