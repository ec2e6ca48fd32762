// Package protocol speaks Pulumi's plugin protocol. It is the one package that knows pulumi-go-provider and gRPC:
// the rest of the provider implements Plugin, in the types of this file.
package protocol

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Plugin answers Pulumi's calls. A call's context ends with Ctrl-C, and at its `customTimeouts`.
type Plugin interface {
	Identity() Identity
	CheckConfig(context.Context, Request) (Checked, error)
	DiffConfig(context.Context, Request) (Diff, error)
	Configure(ctx context.Context, settings property.Map) error
	Lifecycle
	Invoke(ctx context.Context, function tokens.Type, args property.Map) (property.Map, []Failure, error)
	// List returns the objects of a type that match query, in the order of their IDs.
	List(ctx context.Context, kind tokens.Type, query property.Map) ([]Listed, error)
}

// Identity is what a plugin says of itself.
type Identity struct{ Name, Version, Schema string }

// Lifecycle is the calls on one resource.
type Lifecycle interface {
	Check(context.Context, Request) (Checked, error)
	Diff(context.Context, Request) (Diff, error)
	Create(context.Context, Request) (Result, error)
	// Read returns no ID for an object that is gone.
	Read(context.Context, Request) (Result, error)
	Update(context.Context, Request) (Result, error)
	Delete(context.Context, Request) error
}

// Request is one resource, as far as Pulumi knows it at the time of a call.
type Request struct {
	URN resource.URN
	ID  string
	// Inputs are the program's. OldInputs and Outputs are those in state.
	Inputs, OldInputs, Outputs property.Map
	IgnoreChanges              []string
	// Preview asks a create or update for the outputs that it would have.
	Preview bool
	Naming  Naming
}

// Naming is how Pulumi wants a resource to be named when its program gives no name.
type Naming struct {
	Seed []byte
	// Proposed is the name that the stack's `pulumi:autonaming` setting gives.
	Proposed string
	Disabled bool
}

// Checked is the inputs as they are to be stored, or why they are refused.
type Checked struct {
	Inputs   property.Map
	Failures []Failure
}

// Failure is a refused input or argument.
type Failure struct{ Property, Reason string }

// Diff is what an `up` would do to a resource.
type Diff struct {
	// Changes holds the changes by property path.
	Changes map[string]Change
	// Resumes asks for an update even if no property changes.
	Resumes bool
	// DeleteFirst has a replacement delete the old object before it makes the new one.
	DeleteFirst bool
}

// Change is what happens to one property.
type Change struct {
	Kind    ChangeKind
	Replace bool
	// OfOutput is set where an output changes, and no input does.
	OfOutput bool
}

// ChangeKind says whether a property comes, changes or goes.
type ChangeKind string

// The kinds of change, as Pulumi spells them.
const (
	Add    ChangeKind = "add"
	Update ChangeKind = "update"
	Delete ChangeKind = "delete"
)

// Result is a resource as it goes into state.
type Result struct {
	ID string
	// Inputs are set by Read alone.
	Inputs, Outputs property.Map
	// Partial, beside an error, has Pulumi store the result all the same, and update it on the next run.
	Partial bool
}

// Listed is an object that can be imported.
type Listed struct{ ID, Name string }
