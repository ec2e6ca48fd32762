package clusters

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/snapshots"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	snapshot       = "etcdSnapshotCreate"
	encryptionKeys = "rotateEncryptionKeys"
	restore        = "etcdSnapshotRestore"
	restorePath    = "rkeConfig." + restore
	certificates   = "rotateCertificates"
)

var (
	restoreModes = []string{"none", "kubernetesVersion", "all"}
	// requests are the blocks of rkeConfig that start an operation.
	requests = []string{snapshot, restore, certificates, encryptionKeys}
)

func checkRequests(ctx context.Context, check *clusterCheck) {
	const keys = "rkeConfig.rotateEncryptionKeys.generation"
	rke := check.Args.RKE()
	if rke.RotateEncryptionKeys != nil && rke.RotateEncryptionKeys.Generation < 1 && edited(check, keys) {
		check.Fail(keys, "must be 1 or more, or Rancher crashes: leave the block out until the keys are to be rotated")
	}
	checkRequestOrder(ctx, check)
	asked := clusterspec.OrZero(rke.EtcdSnapshotRestore)
	switch mode := asked.RestoreRKEConfig; {
	case mode != "" && !slices.Contains(restoreModes, mode):
		check.Fail(restorePath+".restoreRkeConfig", "%q is not one of %s%s", mode, strings.Join(restoreModes, ", "), shape.DidYouMean(mode, restoreModes))
	case !check.Known(clusterIdentity...): // it may yet turn out to be the cluster that exists
	case check.IsNew() && (asked.Name != "" || rke.EtcdSnapshotRestore != nil && !check.Known(restorePath+".name")):
		check.Fail(restorePath, "a new cluster has nothing to restore into: create it without this block, and add the block once it runs")
	case !edited(check, restorePath) || asked.Name == "":
	case asked.FromFile:
		checkRestoreFromFile(check, asked)
	case check.Session.Client != nil && !asked.Repeats(check.OldArgs.RKE().EtcdSnapshotRestore):
		// A request that fails is left to checkBeforeWrite.
		namespace := cmp.Or(check.Args.FleetNamespace, "fleet-default")
		if problem, _ := restoreProblem(ctx, check.Session.Client, namespace, check.OldArgs.Name, asked); problem != nil {
			check.Fail(problem.Path, "%s", problem.Reason)
		}
	}
}

func checkRestoreFromFile(check *clusterCheck, asked clusterspec.Restore) {
	if cmp.Or(asked.RestoreRKEConfig, "none") != "none" {
		check.Fail(restorePath+".restoreRkeConfig", "must be none with fromFile, since Rancher reads no configuration from a bare file")
	}
	machines := 0
	for _, pool := range check.Args.RKE().MachinePools {
		if pool.EtcdRole {
			machines += pool.Quantity
		}
	}
	if machines > 1 {
		check.Warn(restorePath+".fromFile", "Rancher restores a bare file only where there is one etcd machine, and the pools have %d", machines)
	}
}

// restoreProblem says why a snapshot cannot be restored. Rancher would take an unknown name for a file's, and
// stop the cluster and delete its data before it looks for that file (pkg/capr/planner/etcdrestore.go).
func restoreProblem(ctx context.Context, client rancher.Reader, namespace, cluster string, asked clusterspec.Restore) (*shape.Problem, error) {
	problem, err := snapshots.CheckRestore(ctx, client, namespace, cluster, asked)
	if problem == nil {
		return nil, err
	}
	// A restore that has been written is only waited for, and may have taken its own snapshot off the list.
	live, err := client.Get(ctx, clusterref.Provisioned(namespace, cluster).ObjectPath())
	if written := shape.FromWire[clusterspec.Restore](live.Map("spec", "rkeConfig", restore)); err != nil || asked.Repeats(&written) {
		return nil, err
	}
	return &shape.Problem{Path: restorePath + "." + problem.Path, Reason: problem.Reason}, nil
}

// checkBeforeWrite lets no restore through unchecked. Unlike a preview, it runs when all that the cluster depends on exists.
func checkBeforeWrite(ctx context.Context, op *clusterOp) (await.Status, error) {
	if asked := clusterspec.OrZero(op.Args.RKE().EtcdSnapshotRestore); asked.Name != "" && !asked.FromFile && !asked.Repeats(op.OldArgs.RKE().EtcdSnapshotRestore) {
		problem, err := restoreProblem(ctx, op.Client, op.Args.FleetNamespace, op.Args.Name, asked)
		if err != nil {
			return await.Status{}, fmt.Errorf("%s: cannot check the snapshot: %w", restorePath, err)
		}
		if problem != nil {
			return await.Status{}, problem
		}
	}
	warnOfNamedObjects(ctx, op.View)
	return await.Done, nil
}

// requestProgress says which request of this update has yet to end, and fails if one has failed. The control plane's
// appliedSpec does not tell: a key rotation starts only after that matches.
func requestProgress(v *clusterView, plane rancher.Object) (string, error) {
	for _, name := range requests {
		asked, status := v.Live.Map("spec", "rkeConfig", name), plane.Map("status")
		phase := status.String(name + "Phase")
		switch {
		case !v.Changed("rkeConfig."+name) || name == restore && asked.String("name") == "" || name != restore && asked.Int("generation") == 0:
		case name == certificates:
			if status.Int("certificateRotationGeneration") != asked.Int("generation") {
				return "waiting for rotateCertificates to end", nil
			}
		case !samePruned(status[name], map[string]any(asked)):
			return "waiting for " + name + " to start", nil
		case phase == "Failed":
			return "", fmt.Errorf("rkeConfig.%s failed: %s", name, cmp.Or(firstComplaint(plane, "Ready"), "Rancher gives no reason"))
		case phase != "Finished" && phase != "Done":
			return fmt.Sprintf("%s is in the phase %s", name, phase), nil
		}
	}
	return "", nil
}
