package snapshots

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// EtcdSnapshotArgs asks for a snapshot.
type EtcdSnapshotArgs struct {
	// ClusterID is the cluster: a ClusterV2's `clusterV1Id`, or its own ID.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Triggers are values of your choice. A change to any takes a new snapshot.
	Triggers map[string]string `pulumi:"triggers,optional" provider:"replaceOnChanges" wire:"-"`
}

// EtcdSnapshotState is a snapshot that was asked for.
type EtcdSnapshotState struct {
	EtcdSnapshotArgs
	// Name is what a ClusterV2's `rkeConfig.etcdSnapshotRestore.name` takes. With S3 it names the copy there, which outlives its node.
	Name string `pulumi:"name" wire:"-"`
	// Snapshots are the files: one on each etcd node, and their copies in S3. A refresh drops those that are gone.
	Snapshots []Snapshot `pulumi:"snapshots" wire:"-"`
	// RequestedAt is when the snapshot was asked for, in RFC 3339.
	RequestedAt string `pulumi:"requestedAt" wire:"-"`
	// Generation is the cluster's `rkeConfig.etcdSnapshotCreate.generation` that asked for it.
	Generation int `pulumi:"generation" wire:"-"`
	// ClusterName is the cluster's name.
	ClusterName string `pulumi:"clusterName" wire:"-"`
	// FleetNamespace is the cluster's Fleet workspace.
	FleetNamespace string `pulumi:"fleetNamespace" wire:"-"`
}

type (
	snapshotView = engine.View[EtcdSnapshotArgs, EtcdSnapshotState]
	snapshotOp   = engine.Op[EtcdSnapshotArgs, EtcdSnapshotState]
)

// EtcdSnapshot takes a snapshot of a ClusterV2's etcd, and waits until it can be restored. Leave that cluster's
// own `rkeConfig.etcdSnapshotCreate` unset.
//
// Deleting the resource keeps the snapshot, and a snapshot that is deleted is not taken again.
var EtcdSnapshot = engine.Resource[EtcdSnapshotArgs, EtcdSnapshotState]{
	Name:    "EtcdSnapshot",
	Import:  engine.NoImport("it stands for a request, and getEtcdSnapshots lists the snapshots that exist"),
	Unique:  []string{},
	Timeout: 30 * time.Minute,
	API: func(_ string, state EtcdSnapshotState) engine.API {
		return clusterref.Provisioned(state.FleetNamespace, state.ClusterName)
	},
	TakesClusterV2ID: true,
	Plan: func(plan *engine.Plan[EtcdSnapshotArgs, EtcdSnapshotState]) {
		if plan.State.Name == "" {
			plan.Renew("name", "snapshots")
		}
	},
	Create: request,
	Update: resume,
	Read:   engine.FetchAnd(dropDeleted),
	Finish: func(ctx context.Context, op *snapshotOp) error {
		if op.State.Name != "" {
			return dropDeleted(ctx, op.View)
		}
		return op.Wait(ctx, func(ctx context.Context) (await.Status, error) { return progress(ctx, op) })
	},
	Delete: func(context.Context, *snapshotOp) error { return nil },
}

// request raises the cluster's generation. It picks the number once, so a lost reply asks for no second snapshot.
func request(ctx context.Context, op *snapshotOp) error {
	path, wanted := []string{"spec", "rkeConfig", "etcdSnapshotCreate", "generation"}, int64(0)
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		cluster, err := clusterref.GetProvisionedCluster(ctx, op.Client, op.Args.ClusterID)
		if err != nil {
			return fmt.Errorf("clusterId: %w", err)
		}
		state := &op.State
		state.FleetNamespace, state.ClusterName = cluster.String("metadata", "namespace"), cluster.String("metadata", "name")
		if wanted == 0 {
			if err := awaitQuiet(ctx, op); err != nil {
				return err
			}
			wanted, state.RequestedAt = cluster.Int(path...)+1, op.Client.Now().UTC().Format(time.RFC3339)
		}
		if cluster.Int(path...) < wanted {
			patch := rancher.Object{"metadata": map[string]any{"resourceVersion": cluster.Get("metadata", "resourceVersion")}}
			patch.Set(wanted, path...)
			lasting, stop := engine.WithGracePeriod(ctx)
			defer stop()
			if _, err := op.Client.Patch(lasting, op.API().ObjectPath(), patch); err != nil {
				return err
			}
		}
		state.Generation, op.ID = int(wanted), fmt.Sprintf("%s/%s/%d", state.FleetNamespace, state.ClusterName, wanted)
		return nil
	}))
}

// awaitQuiet lets a few seconds pass after an earlier snapshot, which could otherwise be taken for ours.
func awaitQuiet(ctx context.Context, op *snapshotOp) error {
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		earlier, err := list(ctx, op.Client, op.State.FleetNamespace, op.State.ClusterName)
		isRecent := func(o rancher.Object) bool { return mayAnswer(o, op.Client.Now()) }
		return await.Status{Done: !slices.ContainsFunc(earlier, isRecent), Message: "waiting for the last snapshot to be listed"}, err
	})
}

// resume goes on waiting, and asks again if Rancher has given up on the last request.
func resume(ctx context.Context, op *snapshotOp) error {
	if op.State.Name != "" {
		return nil
	}
	plane, objects, err := look(ctx, op)
	if err != nil || failure(op.State, plane, objects) == nil {
		return err
	}
	return request(ctx, op)
}

func dropDeleted(ctx context.Context, v *snapshotView) error {
	state := &v.State
	objects, err := list(ctx, v.Client, state.FleetNamespace, state.ClusterName)
	if err == nil {
		state.Snapshots = slices.DeleteFunc(restorable(objects), func(found Snapshot) bool {
			return !slices.ContainsFunc(state.Snapshots, func(ours Snapshot) bool { return ours.Name == found.Name })
		})
	}
	return err
}
