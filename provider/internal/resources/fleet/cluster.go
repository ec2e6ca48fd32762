package fleet

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/patches"
)

// ClusterArgs declares how Fleet treats a cluster.
type ClusterArgs struct {
	// ClusterID is the cluster, such as `local` or a ClusterV2's `clusterV1Id`. One that is not ready, and so not
	// in Fleet yet, is waited for.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// Labels are for Fleet's targets and groups to select. Rancher copies the cluster's own labels too, and those win.
	Labels map[string]string `pulumi:"labels,optional" wire:"metadata.labels"`
	// Paused keeps Fleet from deploying any change to the cluster.
	Paused bool `pulumi:"paused,optional" wire:"spec.paused"`
}

// ClusterState is the declared fields as Fleet holds them.
type ClusterState struct {
	ClusterArgs
	patches.Loan
	Workspace string `pulumi:"workspace" wire:"-,volatile"` // The workspace that the cluster is in.
	Name      string `pulumi:"name" wire:"-"`               // The cluster's name in Fleet, which a target takes as `clusterName`.
}

type (
	clusterView = engine.View[ClusterArgs, ClusterState]
	clusterOp   = engine.Op[ClusterArgs, ClusterState]
)

// FleetCluster labels or pauses a cluster in Fleet. A label, or `paused`, gets its earlier value back when the
// program drops it, or the resource is deleted. The cluster itself is never deleted.
var FleetCluster = engine.Resource[ClusterArgs, ClusterState]{
	Name:   "FleetCluster",
	Import: engine.NoImport("it has no object of its own, so declare it and run up"),
	Unique: []string{},
	API: func(_ string, cluster ClusterState) engine.API {
		return inFleet("Cluster", cluster.Workspace, cluster.Name)
	},
	Timeout:  30 * time.Minute,
	Needs:    []engine.Need[ClusterArgs, ClusterState]{{Property: "clusterId", Met: isInFleet}},
	Plan:     func(plan *engine.Plan[ClusterArgs, ClusterState]) { plan.DeleteFirst = true },
	FromWire: func(v *clusterView, live rancher.Object) { v.State.Notice(live, patches.Declared(v)) },
	ToWire: func(v *clusterView, desired rancher.Object) error {
		declared := patches.Declared(v)
		if v.Phase == engine.Deleting {
			declared = nil
		}
		return v.State.Rewrite(patches.Holder{Session: v.Session, ID: v.ID}, v.Live, declared, desired)
	},
	Read: func(ctx context.Context, v *clusterView) error {
		defer patches.Narrow(v)
		return followCluster(ctx, v)
	},
	// The write is in Finish, so that state has the earlier values however it ends.
	Create: func(_ context.Context, op *clusterOp) error {
		op.ID = patches.NewID(op.Args.ClusterID)
		return nil
	},
	Update: findCluster,
	Finish: finishCluster,
	Delete: func(ctx context.Context, op *clusterOp) error {
		if err := findCluster(ctx, op); err != nil {
			return err
		}
		return op.Clear(ctx)
	},
}

// locate looks for what Rancher has made of the cluster in its workspace.
func locate(ctx context.Context, v *clusterView) (found bool, err error) {
	cluster, err := v.Client.Get(ctx, rancher.ClusterPath(v.State.ClusterID))
	workspace := cluster.String("fleetWorkspaceName")
	if err != nil || workspace == "" {
		return false, err
	}
	own := url.Values{"labelSelector": {"management.cattle.io/cluster-name=" + v.State.ClusterID}}
	listed, err := v.Client.List(ctx, rancher.Query(inFleet("Cluster", workspace, "").CollectionPath(), own))
	if len(listed) > 0 {
		v.State.Workspace, v.State.Name = workspace, listed[0].String("metadata", "name")
	}
	return len(listed) > 0, err
}

func isInFleet(ctx context.Context, op *clusterOp) (await.Status, error) {
	if found, err := locate(ctx, op.View); !found {
		return await.Pending("waiting for the cluster to be ready, and so to join Fleet"), err
	}
	return await.Done, nil
}

// followCluster reads the object, which Rancher makes anew when the cluster moves to another workspace.
func followCluster(ctx context.Context, v *clusterView) error {
	missing := v.Fetch(ctx)
	if !rancher.IsNotFound(missing) {
		return missing
	}
	switch found, err := locate(ctx, v); {
	case found:
		return v.Fetch(ctx)
	case err != nil && !rancher.IsNotFound(err):
		return err
	}
	return missing
}

func findCluster(ctx context.Context, op *clusterOp) error {
	return op.Wait(ctx, await.Success(func(ctx context.Context) error { return followCluster(ctx, op.View) }))
}

func finishCluster(ctx context.Context, op *clusterOp) error {
	defer patches.Narrow(op.View)
	if err := op.Patch(ctx); err != nil {
		return err
	}
	op.State.Settle(patches.Declared(op.View))
	if len(op.Args.Labels) == 0 {
		return nil
	}
	cluster, _ := op.Client.Get(ctx, rancher.ClusterPath(op.Args.ClusterID)) // only for a warning
	for _, key := range slices.Sorted(maps.Keys(op.Args.Labels)) {
		if theirs, isSet := cluster.Get("labels", key).(string); isSet && theirs != op.Args.Labels[key] {
			op.Warn(ctx, fmt.Sprintf("labels: the cluster itself has %s=%s, which Rancher will copy over this value; change it there", key, theirs))
		}
	}
	return nil
}
