package data

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// StorageClassArgs declares a storage class.
type StorageClassArgs struct {
	// ClusterID is the cluster, such as `local` or a ClusterV2's `clusterV1Id`. One that is still being
	// provisioned is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Name is the name that volume claims ask for.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	// K8sProvisioner is the driver that makes the volumes, such as `ebs.csi.aws.com`.
	K8sProvisioner string `pulumi:"k8sProvisioner" provider:"replaceOnChanges" wire:"provisioner"`
	// Parameters are the driver's own settings.
	Parameters map[string]string `pulumi:"parameters,optional" provider:"replaceOnChanges"`
	// ReclaimPolicy says what becomes of a volume when its claim is deleted.
	ReclaimPolicy string `pulumi:"reclaimPolicy,optional" provider:"replaceOnChanges" default:"Delete" enum:"Delete,Retain"`
	// VolumeBindingMode says whether a volume is made with its claim, or once a pod needs it.
	VolumeBindingMode string `pulumi:"volumeBindingMode,optional" provider:"replaceOnChanges" default:"Immediate" enum:"Immediate,WaitForFirstConsumer"`
	// AllowVolumeExpansion lets a claim grow its volume.
	AllowVolumeExpansion bool `pulumi:"allowVolumeExpansion,optional" wire:",computed"`
	// MountOptions are the options that the volumes are mounted with, such as `noatime`.
	MountOptions    []string `pulumi:"mountOptions,optional" wire:",computed,unordered"`
	engine.Metadata `wire:"metadata"`
}

// StorageClassState is a storage class as its cluster holds it.
type StorageClassState struct {
	StorageClassArgs
	engine.Versioned
}

// StorageClassV2 is a Kubernetes storage class in a cluster that Rancher manages.
var StorageClassV2 = engine.Resource[StorageClassArgs, StorageClassState]{
	Name: "StorageClassV2",
	ID:   "{clusterId}.{name}",
	API: func(_ string, class StorageClassState) engine.API {
		return engine.Kube{
			Cluster: class.ClusterID, APIVersion: "storage.k8s.io/v1", Kind: "StorageClass", Plural: "storageclasses", Name: class.Name,
		}
	},
	Lookup: engine.By("clusterId", "name"),
}
