package data

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

const inNamespaceID = "{clusterId}.{namespace}/{name}"

// InNamespace places an object in a namespace of a cluster that Rancher manages.
type InNamespace struct {
	// ClusterID is the cluster, such as `local` or a ClusterV2's `clusterV1Id`. One that is still being
	// provisioned is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Namespace is the namespace that holds the object.
	Namespace string `pulumi:"namespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace,dnslabel" default:"default"`
	// Name is the object's name in Kubernetes.
	Name            string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	engine.Metadata `wire:"metadata"`
	engine.Disruptive
}

func (in InNamespace) api(kind string) engine.API {
	return engine.Kube{Cluster: in.ClusterID, APIVersion: "v1", Kind: kind, Namespace: in.Namespace, Name: in.Name}
}

func inNamespaceLookup() *engine.Lookup {
	return &engine.Lookup{By: []string{"clusterId", "name"}, Optional: []string{"namespace"}}
}
