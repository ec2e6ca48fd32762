package data

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
)

// SecretV2Args declares a secret in a namespace.
type SecretV2Args struct {
	InNamespace
	// Type is the Kubernetes type of the secret, such as `kubernetes.io/basic-auth`.
	Type string `pulumi:"type,optional" provider:"replaceOnChanges" default:"Opaque"`
	// Data holds the entries as plain text. Those that others add are left alone.
	Data map[string]string `pulumi:"data" provider:"secret" wire:",base64"`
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
	Name:     "SecretV2",
	ID:       inNamespaceID,
	API:      func(_ string, secret SecretV2State) engine.API { return secret.api("Secret") },
	Lookup:   inNamespaceLookup(),
	Validate: validateKeys[SecretV2Args],
	Plan:     func(plan *engine.Plan[SecretV2Args, SecretV2State]) { replaceImmutable(plan, plan.State.Immutable) },
	Feeds:    disruption.FeedsOfObject[SecretV2Args, SecretV2State],
}
