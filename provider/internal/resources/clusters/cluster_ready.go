package clusters

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/rollout"
)

// awaitCluster waits as far as waitFor says. v.Live is the cluster as the write left it.
func awaitCluster(ctx context.Context, v *clusterView) error {
	if v.Phase == engine.Creating {
		if err := v.Wait(ctx, await.Success(v.Fetch, clusterref.AwaitingRights(v.Phase))); err != nil {
			return err
		}
	}
	isCustom := v.Args.WaitFor == "" && len(rollout.Pools(v.Live)) == 0
	if isCustom || v.Args.WaitFor == "created" {
		mayDropPools := isCustom && (v.Resumes || len(v.OldArgs.RKE().MachinePools) > 0)
		if err := v.Wait(ctx, v.Shows(isCreated)); err != nil || !mayDropPools {
			return err
		}
	}
	if v.Phase == engine.Updating && v.Args.WaitFor == "" {
		offline, err := isOffline(ctx, v)
		if offline {
			v.Warn(ctx, "the cluster's agent is offline, so the update does not wait: Rancher has saved the change, and finishes it when "+
				"the agent is back. An upgrade halts among the servers until then, so the nodes' versions stay mixed")
		}
		if offline || err != nil {
			return err
		}
	}
	if isCustom {
		return awaitDroppedPools(ctx, v)
	}
	return awaitReady(ctx, v)
}

// awaitDroppedPools is for a cluster that has lost its last pool, and need not become ready without.
func awaitDroppedPools(ctx context.Context, v *clusterView) error {
	machines := rollout.Watch{AwaitsDropped: true}
	return v.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		awaited, err := machines.Look(ctx, v.Client, v.Live, nil)
		return await.Status{Done: len(awaited) == 0, Message: strings.Join(awaited, "; ")}, err
	})
}

// isOffline reports whether a cluster that has been up has lost its agent. Only the management cluster tells.
func isOffline(ctx context.Context, v *clusterView) (bool, error) {
	if !v.Live.Bool("status", "ready") || v.Resumes && v.State.KubeConfig == "" {
		return false, nil
	}
	cluster, err := v.Client.Get(ctx, rancher.ClusterPath(v.State.ClusterV1ID))
	if rancher.IsHidden(err) {
		return false, nil
	}
	return cluster.Condition("Connected").String("status") == "False", err
}

func isCreated(_ context.Context, v *clusterView) (await.Status, error) {
	if v.State.ClusterV1ID != "" {
		return await.Done, nil
	}
	return await.Pending("%s", cmp.Or(complaint(v.Live), "waiting for Rancher to set the cluster up")), finalFailure(v.Live)
}

// awaitReady watches the cluster while it says that it is busy. Its conditions lag behind a change, so once
// they look good it polls until the control plane and the pools agree, or the cluster is busy again.
func awaitReady(ctx context.Context, v *clusterView) error {
	var status await.Status
	wait := readyWait{machines: rollout.Watch{
		IsUpdate: v.Phase == engine.Updating,
		// Their credential may be deleted next, and without it Rancher leaves their instances running.
		AwaitsDropped: v.Changed(clusterspec.PoolsPath) || v.Resumes,
		Replanned:     rollout.ReplannedBy(v.OldArgs.RKE().MachinePools, v.Args.RKE().MachinePools, v.Client.Now()),
	}}
	untilSettled := func(ctx context.Context, v *clusterView) (_ await.Status, err error) {
		status, err = wait.look(ctx, v)
		return await.Status{Done: isSettled(v.Live), Message: status.Message}, err
	}
	whileSettled := func(ctx context.Context) (_ await.Status, err error) {
		if err = v.Fetch(ctx); err == nil {
			status, err = wait.look(ctx, v)
		}
		return await.Status{Done: status.Done || !isSettled(v.Live), Message: status.Message}, err
	}
	for {
		if err := v.Wait(ctx, v.Shows(untilSettled)); err != nil || status.Done {
			return err
		}
		if err := v.Wait(ctx, whileSettled); err != nil || status.Done {
			return err
		}
	}
}

func isSettled(cluster rancher.Object) bool {
	return cluster.IsReconciled() && cluster.Bool("status", "ready") && controllerError(cluster) == "" &&
		cluster.Condition("Updated").String("status") == "True" && cluster.Condition("Ready").String("status") == "True"
}

// readyWait is what one look at a cluster leaves for the next.
type readyWait struct {
	machines rollout.Watch
	// pools is their progress. Until the cluster looks good, that is only news for the user.
	pools []string
	// refusedSince is when Rancher was first seen unable to use an object that the cluster names.
	refusedSince time.Time
	// unplannedSince is when the control plane was first seen behind its own spec.
	unplannedSince time.Time
}

// refusalGrace lets Rancher's caches learn of an object that was made just now, and an update mend the error.
const refusalGrace = time.Minute

// refusal ends the wait for a cluster whose machine config or credential is missing, or is another cluster's.
// Rancher would try for ever.
func (w *readyWait) refusal(v *clusterView) error {
	message := controllerError(v.Live)
	taken := strings.Contains(message, "already owned by")
	if !taken && !strings.HasSuffix(message, "not found") {
		w.refusedSince = time.Time{}
		return nil
	}
	if w.refusedSince.IsZero() {
		w.refusedSince = time.Now()
	}
	if taken && v.Phase == engine.Creating || time.Since(w.refusedSince) >= refusalGrace {
		return fmt.Errorf("provisioning failed: %s", message)
	}
	return nil
}

func (w *readyWait) look(ctx context.Context, v *clusterView) (await.Status, error) {
	if err := cmp.Or(finalFailure(v.Live), w.refusal(v)); err != nil {
		return await.Status{}, err
	}
	if !v.Live.IsReconciled() {
		return await.Pending("%s", cmp.Or(controllerError(v.Live), "waiting for Rancher to take up the change")), nil
	}
	plane, planeErr := w.controlPlaneProgress(ctx, v)
	var poolsErr error
	if isSettled(v.Live) || v.Client.CanSpare() {
		w.pools, poolsErr = w.machines.Look(ctx, v.Client, v.Live, rollout.Pools(v.Live))
	}
	awaited := slices.DeleteFunc(append(slices.Clone(w.pools), complaint(v.Live), plane), func(text string) bool { return text == "" })
	return await.Status{
		Done:    isSettled(v.Live) && plane == "" && len(w.pools) == 0,
		Message: cmp.Or(strings.Join(awaited, "; "), "waiting for the cluster to be ready"),
	}, cmp.Or(planeErr, poolsErr)
}

// finalFailure is what Rancher will not get past by itself. It tries other errors again, as it does a failed machine.
func finalFailure(cluster rancher.Object) error {
	if cluster.String("metadata", "deletionTimestamp") != "" {
		return errors.New("the cluster is being deleted")
	}
	return nil
}

// complaint is Rancher's own word on why the cluster is not ready.
func complaint(cluster rancher.Object) string {
	return cmp.Or(controllerError(cluster), firstComplaint(cluster, "Updated", "Provisioned", "Ready"))
}

// controllerError is why Rancher cannot turn the spec into objects, such as a machine config that is missing.
func controllerError(cluster rancher.Object) string {
	return firstComplaint(cluster, "Created", "RKECluster")
}

func firstComplaint(object rancher.Object, conditions ...string) string {
	for _, name := range conditions {
		if condition := object.Condition(name); condition.String("status") != "True" && condition.String("message") != "" {
			return condition.String("message")
		}
	}
	return ""
}
