// Package engine is the Pulumi lifecycle, written once: Check, Diff, Create, Read, Update, Delete and
// lookups for any resource that is declared as two structs and a Resource.
package engine

import (
	"context"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// DefaultTimeout bounds an operation unless the resource or `customTimeouts` says otherwise.
const DefaultTimeout = 10 * time.Minute

// Resource declares a kind of Rancher object. A holds its inputs, and S embeds A and adds the outputs.
// Only Name and API are needed: the rest is for what is particular to the resource.
type Resource[A, S any] struct {
	// Name is the Pulumi name, such as "ClusterV2".
	Name string
	// API locates the object. The id is Norman's own, and empty until that is known.
	API func(id string, state S) API
	// ID is the form of the Pulumi ID, with properties in braces. The default is "{id}", Norman's own.
	ID string
	// ImportIDs are the forms that an import takes, tried in order. The default is ID.
	ImportIDs []string
	// NoImport says why the resource cannot be imported.
	NoImport string
	// Unique lists the inputs that no two objects can share, so that a replacement which keeps them
	// deletes first. The default is the properties of ID.
	Unique []string
	// TakesOver makes a create edit the object if it is there already, as a built-in one is.
	TakesOver bool
	// Since is the first Rancher version that has the resource, if a supported one lacks it.
	Since string
	// Timeout replaces DefaultTimeout.
	Timeout time.Duration
	// Lookup adds the function get<Name>.
	Lookup *Lookup

	// Validate checks what the tags cannot.
	Validate func(context.Context, *Check[A])
	// Plan adds to the diff. It makes no request.
	Plan func(*Plan[A, S])
	// Disrupts says what an update does to running machines, for the provider's disruptionPolicy. It runs
	// before the update and in its preview, where the session may have no client.
	Disrupts func(context.Context, *Plan[A, S]) ([]Disruption, error)
	// Observe edits each object that Rancher returns, before it is read or merged.
	Observe func(op *Op[A, S], live rancher.Object)
	// Write edits each object that is about to be created or patched to.
	Write func(op *Op[A, S], desired rancher.Object) error
	// Ready judges op.Live after a create or update, and again whenever it changes.
	Ready func(context.Context, *Op[A, S]) (await.Status, error)
	// Complete fills the outputs that are not on the wire into op.State, once the object is ready or read.
	Complete Step[A, S]

	// Create, Get, Update and Delete replace op.Post, op.Fetch, op.Patch and op.Remove, which they may call.
	Create, Get, Update, Delete Step[A, S]
}

// Step is one step of an operation, in plain Go.
type Step[A, S any] func(context.Context, *Op[A, S]) error

// Metadata is embedded by a resource that has labels and annotations; with `wire:"metadata"` on Kubernetes.
type Metadata struct {
	// Labels are the object's labels. Those that Rancher or others add are left alone.
	Labels map[string]string `pulumi:"labels,optional" wire:",computed,metadata"`
	// Annotations are the object's annotations. Those that Rancher or others add are left alone.
	Annotations map[string]string `pulumi:"annotations,optional" wire:",computed,metadata"`
}

// Versioned is embedded by the state of a Kubernetes object.
type Versioned struct {
	// ResourceVersion is the Kubernetes resource version when the object was last read.
	ResourceVersion string `pulumi:"resourceVersion" wire:"metadata.resourceVersion,volatile"`
}
