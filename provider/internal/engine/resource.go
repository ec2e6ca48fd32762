// Package engine is the Pulumi lifecycle, written once: Check, Diff, Create, Read, Update, Delete and
// lookups for any resource that is declared as two structs and a Resource.
package engine

import (
	"context"
	"time"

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
	// Import says how an object is imported. The default is by its ID.
	Import Import
	// Unique lists the inputs that no two objects can share, so that a replacement which keeps them
	// deletes first. The default is the properties of ID. It is empty where the object is another resource's.
	Unique []string
	// TakesOver makes a create edit an object that Rancher has from the start.
	TakesOver TakeOver
	// Needs are what must be in place before the object is written.
	Needs []Need[A, S]
	// TakesClusterV2ID is set if `clusterId` may be a ClusterV2's own ID, as well as its clusterV1Id.
	TakesClusterV2ID bool
	// Since is the first Rancher version that has the resource, if a supported one lacks it.
	Since string
	// Timeout replaces DefaultTimeout.
	Timeout time.Duration
	// Lookup adds the function get<Name>.
	Lookup *Lookup

	// TakesName narrows the names that may be generated, where the codec of the name does not say it all.
	TakesName func(args A, name string) bool
	// Validate checks what the tags cannot.
	Validate func(context.Context, *Check[A])
	// Plan adds to the diff. It makes no request.
	Plan func(*Plan[A, S])
	// Disrupts says what an update does to running machines, for the provider's disruptionPolicy. It runs
	// before the update and in its preview, where the session may have no client.
	Disrupts func(context.Context, *Plan[A, S]) ([]Disruption, error)
	// Feeds lists the uses that clusters make of the object to configure their nodes. The policy then covers its
	// edits, its delete and a replacement under the same name. Client may be nil here too.
	Feeds func(context.Context, *View[A, S]) ([]Feed, error)

	// FromWire edits each object that Rancher returns, before it is read or merged.
	FromWire func(v *View[A, S], live rancher.Object)
	// ToWire edits each object that is about to be created or patched to.
	ToWire func(v *View[A, S], desired rancher.Object) error

	// Read replaces Fetch in a refresh, an import and a lookup.
	Read func(context.Context, *View[A, S]) error
	// Create, Update and Delete replace the engine's POST, Patch and Remove.
	Create, Update, Delete Step[A, S]
	// Finish follows a create or update: it waits until the object works, and fills the outputs that are not
	// on the wire. When it fails the write is in state, and the next up resumes.
	Finish Step[A, S]
}

// Step is one step of an operation that may write, in plain Go.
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
