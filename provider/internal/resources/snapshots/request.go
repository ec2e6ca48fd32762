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

// A taking is the work on one snapshot, which State follows.
type taking struct {
	*engine.Task
	Client *rancher.Client
	State  *EtcdSnapshotState
	// amend, if set, adds to the patch that makes the request.
	amend func(cluster, patch rancher.Object)
}

// request raises the cluster's generation. It picks the number once, so a lost reply asks for no second snapshot.
func (op taking) request(ctx context.Context) error {
	path, wanted, state := []string{"spec", "rkeConfig", "etcdSnapshotCreate", "generation"}, int64(0), op.State
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		cluster, err := clusterref.GetProvisionedCluster(ctx, op.Client, state.ClusterID)
		if err != nil {
			return fmt.Errorf("clusterId: %w", err)
		}
		state.FleetNamespace, state.ClusterName = cluster.String("metadata", "namespace"), cluster.String("metadata", "name")
		if wanted == 0 {
			if err := op.awaitQuiet(ctx); err != nil {
				return err
			}
			wanted, state.RequestedAt = cluster.Int(path...)+1, op.Client.Now().UTC().Format(time.RFC3339)
		}
		if cluster.Int(path...) < wanted {
			patch := rancher.Object{"metadata": map[string]any{"resourceVersion": cluster.Get("metadata", "resourceVersion")}}
			patch.Set(wanted, path...)
			if op.amend != nil {
				op.amend(cluster, patch)
			}
			lasting, stop := engine.WithGracePeriod(ctx)
			defer stop()
			if _, err := op.Client.Patch(lasting, clusterref.Provisioned(state.FleetNamespace, state.ClusterName).ObjectPath(), patch); err != nil {
				return err
			}
		}
		state.Generation = int(wanted)
		return nil
	}))
}

// awaitQuiet lets a few seconds pass after an earlier snapshot, which could otherwise be taken for ours.
func (op taking) awaitQuiet(ctx context.Context) error {
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		earlier, err := list(ctx, op.Client, op.State.FleetNamespace, op.State.ClusterName)
		isRecent := func(o rancher.Object) bool { return mayAnswer(o, op.Client.Now()) }
		return await.Status{Done: !slices.ContainsFunc(earlier, isRecent), Message: "waiting for the last snapshot to be listed"}, err
	})
}

// isGivenUp reports whether the request has failed, so that only another can help.
func (op taking) isGivenUp(ctx context.Context) (bool, error) {
	plane, objects, err := op.look(ctx)
	return err == nil && failure(*op.State, plane, objects) != nil, err
}
