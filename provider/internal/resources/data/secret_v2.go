package data

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
)

// SecretV2Args declares a secret in a namespace.
type SecretV2Args struct {
	InNamespace
	// Type is the Kubernetes type of the secret, such as `kubernetes.io/basic-auth`.
	Type string `pulumi:"type,optional" provider:"replaceOnChanges" default:"Opaque"`
	// Data holds the entries as plain text. Those that others add are left alone.
	Data map[string]string `pulumi:"data,optional" provider:"secret" wire:",computed,base64"`
	// BinaryData holds entries of any bytes, such as a keystore, each encoded in base64. An import or a lookup
	// puts here those that are not UTF-8.
	BinaryData map[string]string `pulumi:"binaryData,optional" provider:"secret" wire:",encoded"`
	// Immutable locks the entries. From then on, a change to them or to this flag replaces the secret.
	Immutable bool `pulumi:"immutable,optional" default:"false"`
}

// SecretV2State is a secret as its cluster holds it.
type SecretV2State struct {
	SecretV2Args
	engine.Versioned
}

// SecretV2 is a Kubernetes secret in a cluster that Rancher manages.
var SecretV2 = engine.Resource[SecretV2Args, SecretV2State]{
	Name:   "SecretV2",
	ID:     inNamespaceID,
	API:    func(_ string, secret SecretV2State) engine.API { return secret.api("Secret") },
	Lookup: inNamespaceLookup(),
	Validate: func(ctx context.Context, check *engine.Check[SecretV2Args]) {
		validateKeys(ctx, check)
		refuseDamagedText(ctx, check)
	},
	FromWire: showBinaryData,
	ToWire:   writeBinaryData,
	Plan:     func(plan *engine.Plan[SecretV2Args, SecretV2State]) { replaceImmutable(plan, plan.State.Immutable) },
	Feeds:    disruption.FeedsOfObject[SecretV2Args, SecretV2State],
}
