package data

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
)

// SecretArgs declares a secret in a project.
type SecretArgs struct {
	InProject
	// Type is the Kubernetes type of the secret, such as `kubernetes.io/basic-auth`.
	Type string `pulumi:"type,optional" provider:"replaceOnChanges" default:"Opaque"`
	// Data holds the entries, each encoded in base64. Those that others add are left alone.
	Data map[string]string `pulumi:"data" provider:"secret" wire:",encoded"`
}

// SecretState is a project's secret as Rancher holds it.
type SecretState struct {
	SecretArgs
	Stored
}

// Secret is a Kubernetes secret in every namespace of a project, or in one of them.
var Secret = engine.Resource[SecretArgs, SecretState]{
	Name:   "Secret",
	ID:     inProjectID,
	Import: inProjectImport,
	Unique: inProjectUnique,
	API:    inProjectAPI[SecretState],
	Lookup: inProjectLookup(),
	Validate: func(ctx context.Context, check *engine.Check[SecretArgs]) {
		validateProject(check)
		validateKeys(ctx, check)
	},
	ToWire: markProject[SecretArgs, SecretState],
	Needs:  storageIsKnown[SecretArgs, SecretState](),
	Read:   readInProject[SecretArgs, SecretState](""),
	Feeds:  disruption.FeedsOfObject[SecretArgs, SecretState],
}
