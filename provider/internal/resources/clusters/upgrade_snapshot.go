package clusters

import (
	"context"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/snapshots"
)

func updateCluster(ctx context.Context, op *clusterOp) error {
	if op.Args.SnapshotBeforeUpgrade {
		if err := snapshotBeforeUpgrade(ctx, op); err != nil {
			return err
		}
	}
	return op.Patch(ctx)
}

// snapshotBeforeUpgrade goes by the live version, so that an upgrade which has been written is not prepared again.
func snapshotBeforeUpgrade(ctx context.Context, op *clusterOp) error {
	if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil {
		return err
	}
	desired, err := op.Desired()
	live, next := op.Live.Map("spec"), desired.Map("spec")
	switch {
	case err != nil || desired == nil || live.String(versionPath) == next.String(versionPath):
		return err
	case next.String("rkeConfig", restore, "name") != "" && !reflect.DeepEqual(live.Get("rkeConfig", restore), next.Get("rkeConfig", restore)):
		return nil // this is the way back, for a cluster that may be unable to take one
	case !op.Live.Bool("status", "ready"):
		op.Warn(ctx, "snapshotBeforeUpgrade: the cluster has never been up, so there is nothing to take a snapshot of")
		return nil
	}
	if err := snapshots.BeforeUpgrade(ctx, op.Task, op.Client, clusterref.Provisioned(op.State.FleetNamespace, op.State.Name)); err != nil {
		return fmt.Errorf("snapshotBeforeUpgrade: the cluster stays on %s: %w", live.String(versionPath), err)
	}
	return nil
}
