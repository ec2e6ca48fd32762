package data

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
)

// ConfigMapArgs declares a config map.
type ConfigMapArgs struct {
	InNamespace
	// Data holds the entries that are text. Those that others add are left alone.
	Data map[string]string `pulumi:"data,optional" wire:",computed"`
	// BinaryData holds the entries that are not text, each encoded in base64.
	BinaryData map[string]string `pulumi:"binaryData,optional" wire:",encoded"`
	// Immutable locks the entries. From then on, a change to them or to this flag replaces the config map.
	Immutable bool `pulumi:"immutable,optional" default:"false"`
}

// ConfigMapState is a config map as its cluster holds it.
type ConfigMapState struct {
	ConfigMapArgs
	engine.Versioned
}

// ConfigMapV2 is a Kubernetes config map in a cluster that Rancher manages.
var ConfigMapV2 = engine.Resource[ConfigMapArgs, ConfigMapState]{
	Name:     "ConfigMapV2",
	ID:       inNamespaceID,
	API:      func(_ string, configMap ConfigMapState) engine.API { return configMap.api("ConfigMap") },
	Lookup:   inNamespaceLookup(),
	Validate: validateKeys[ConfigMapArgs],
	Plan:     func(plan *engine.Plan[ConfigMapArgs, ConfigMapState]) { replaceImmutable(plan, plan.State.Immutable) },
	Feeds:    disruption.FeedsOfObject[ConfigMapArgs, ConfigMapState],
}
