package snapshots

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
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
		return takingOf(op).await(ctx)
	},
	Delete: func(context.Context, *snapshotOp) error { return nil },
}

func takingOf(op *snapshotOp) taking {
	return taking{Task: op.Task, Client: op.Client, State: &op.State}
}

func request(ctx context.Context, op *snapshotOp) error {
	if err := takingOf(op).request(ctx); err != nil {
		return err
	}
	op.ID = fmt.Sprintf("%s/%s/%d", op.State.FleetNamespace, op.State.ClusterName, op.State.Generation)
	return nil
}

// resume goes on waiting, and asks again if Rancher has given up on the last request.
func resume(ctx context.Context, op *snapshotOp) error {
	if op.State.Name != "" {
		return nil
	}
	if failed, err := takingOf(op).isGivenUp(ctx); !failed {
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
