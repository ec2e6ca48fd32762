package snapshots

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Snapshot is one file that holds a cluster's etcd data.
type Snapshot struct {
	// Name is what a ClusterV2's `rkeConfig.etcdSnapshotRestore.name` takes.
	Name string `pulumi:"name" wire:"metadata.name"`
	// FileName is the file's name, which starts with `on-demand` unless the schedule made it.
	FileName string `pulumi:"fileName" wire:"snapshotFile.name"`
	// Storage is `s3`, or `local` for a node's disk.
	Storage string `pulumi:"storage" wire:"-"`
	// Location is the file's URL.
	Location string `pulumi:"location" wire:"snapshotFile.location"`
	// NodeName is the node that holds the file, or `s3`.
	NodeName string `pulumi:"nodeName" wire:"snapshotFile.nodeName"`
	// CreatedAt is when it was taken, in RFC 3339.
	CreatedAt string `pulumi:"createdAt" wire:"snapshotFile.createdAt"`
	// SizeMiB is the file's size in mebibytes, rounded up.
	SizeMiB int `pulumi:"sizeMib" wire:"-"`
}

// EtcdSnapshotsArgs names a cluster.
type EtcdSnapshotsArgs struct {
	// ClusterID is the cluster: a ClusterV2's `clusterV1Id`, or its own ID.
	ClusterID string `pulumi:"clusterId"`
	// Storage limits the list to the snapshots in `s3`, or on the nodes' `local` disks.
	Storage string `pulumi:"storage,optional" enum:"local,s3"`
}

// EtcdSnapshots are the snapshots that a cluster can be restored from.
type EtcdSnapshots struct {
	// Snapshots are newest first.
	Snapshots []Snapshot `pulumi:"snapshots"`
}

// GetEtcdSnapshots lists the snapshots that a cluster can be restored from, and leaves out any that failed or are missing.
var GetEtcdSnapshots = engine.Function[EtcdSnapshotsArgs, EtcdSnapshots]{
	Name: "getEtcdSnapshots",
	Call: func(ctx context.Context, client *rancher.Client, args EtcdSnapshotsArgs) (EtcdSnapshots, error) {
		cluster, err := clusterref.GetProvisionedCluster(ctx, client, args.ClusterID)
		if err != nil {
			return EtcdSnapshots{}, fmt.Errorf("clusterId: %w", err)
		}
		objects, err := list(ctx, client, cluster.String("metadata", "namespace"), cluster.String("metadata", "name"))
		return EtcdSnapshots{slices.DeleteFunc(restorable(objects), func(s Snapshot) bool {
			return args.Storage != "" && s.Storage != args.Storage
		})}, err
	},
}

// list returns the ETCDSnapshot objects of a cluster.
func list(ctx context.Context, client rancher.Reader, namespace, cluster string) ([]rancher.Object, error) {
	api := engine.Kube{APIVersion: "rke.cattle.io/v1", Kind: "ETCDSnapshot", Namespace: namespace}
	objects, err := client.List(ctx, rancher.Query(api.CollectionPath(), url.Values{"labelSelector": {"rke.cattle.io/cluster-name=" + cluster}}))
	if rancher.IsForbidden(err) {
		// A cluster's owner has rights on each snapshot by name, and only Steve makes a list of those.
		objects, err = client.List(ctx, rancher.Path("/v1/rke.cattle.io.etcdsnapshots/%s", namespace))
	}
	return slices.DeleteFunc(objects, func(o rancher.Object) bool { return o.String("spec", "clusterName") != cluster }), err
}

func hasFailed(object rancher.Object) bool {
	return object.String("snapshotFile", "status") == "failed"
}

// restorable describes the snapshots that are whole, newest first.
func restorable(objects []rancher.Object) []Snapshot {
	snapshots := []Snapshot{}
	for _, object := range objects {
		if hasFailed(object) || object.Bool("status", "missing") {
			continue
		}
		snapshot := shape.FromWire[Snapshot](object)
		snapshot.Storage, snapshot.SizeMiB = "local", int((object.Int("snapshotFile", "size")+1<<20-1)>>20)
		if object.Get("snapshotFile", "s3") != nil {
			snapshot.Storage = "s3"
		}
		snapshots = append(snapshots, snapshot)
	}
	slices.SortFunc(snapshots, func(a, b Snapshot) int {
		return cmp.Or(strings.Compare(b.CreatedAt, a.CreatedAt), strings.Compare(b.Name, a.Name))
	})
	return snapshots
}
