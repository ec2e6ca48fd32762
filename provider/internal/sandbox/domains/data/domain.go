// Package data plays secrets, config maps, storage classes and other Kubernetes objects.
package data

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	configMaps     = kinds.New("v1", "ConfigMap", kinds.Everywhere|kinds.Namespaced)
	storageClasses = kinds.New("storage.k8s.io/v1", "StorageClass", kinds.Everywhere)
	definitions    = kinds.New("apiextensions.k8s.io/v1", "CustomResourceDefinition", kinds.Everywhere|kinds.HasStatus)
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	served := map[*kinds.Kind]core.Controller{
		kinds.Secrets:  secretController(),
		configMaps:     {Admit: admitConfigMap},
		storageClasses: {Admit: admitStorageClass},
		definitions:    definitionController(),
	}
	for _, k := range plainKinds {
		served[k] = core.Controller{}
	}
	return core.Domain{Kinds: served, Types: projectSecretTypes()}
}
