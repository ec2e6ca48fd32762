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
)

// rightsWait is how long a busy Rancher may take to give a standard user the rights on their new cluster.
const rightsWait = 2 * time.Minute

// awaitingRights accepts a 403 for a while, if the operation is a create.
func awaitingRights(phase engine.Phase) func(error) bool {
	giveUp := time.Now().Add(rightsWait)
	return func(err error) bool {
		return phase == engine.Creating && rancher.IsForbidden(err) && time.Now().Before(giveUp)
	}
}

// awaitCluster waits as far as waitFor says. op.Live is the cluster as the write left it.
func awaitCluster(ctx context.Context, op *clusterOp) error {
	if op.Phase == engine.Creating {
		if err := op.Retry(ctx, op.Fetch, awaitingRights(op.Phase)); err != nil {
			return err
		}
	}
	if op.Args.WaitFor == "created" || op.Args.WaitFor == "" && len(poolsOf(op.Live)) == 0 {
		return op.Wait(ctx, isCreated)
	}
	if op.Phase == engine.Updating && op.Args.WaitFor == "" {
		offline, err := isOffline(ctx, op)
		if offline {
			op.Warn(ctx, "the cluster's agent is offline, so the update does not wait: Rancher has saved the change, and finishes it when the agent is back")
		}
		if offline || err != nil {
			return err
		}
	}
	return awaitReady(ctx, op)
}

// isOffline reports whether a cluster that has been up has lost its agent. Only the management cluster tells.
func isOffline(ctx context.Context, op *clusterOp) (bool, error) {
	if !op.Live.Bool("status", "ready") || op.Prior.Unfinished() {
		return false, nil
	}
	cluster, err := op.Client.Get(ctx, rancher.ClusterPath(op.State.ClusterV1ID))
	if isHidden(err) {
		return false, nil
	}
	return cluster.Condition("Connected").String("status") == "False", err
}

func isCreated(_ context.Context, op *clusterOp) (await.Status, error) {
	if op.State.ClusterV1ID != "" {
		return await.Done, nil
	}
	return await.Pending("%s", cmp.Or(complaint(op.Live), "waiting for Rancher to set the cluster up")), finalFailure(op.Live)
}

// awaitReady watches the cluster while it says that it is busy. Its conditions lag behind a change, so once
// they look good it polls until the control plane and the pools agree, or the cluster is busy again.
func awaitReady(ctx context.Context, op *clusterOp) error {
	var status await.Status
	var wait readyWait
	untilSettled := func(ctx context.Context, op *clusterOp) (_ await.Status, err error) {
		status, err = wait.look(ctx, op)
		return await.Status{Done: isSettled(op.Live), Message: status.Message}, err
	}
	whileSettled := func(ctx context.Context) (_ await.Status, err error) {
		if err = op.Fetch(ctx); err == nil {
			status, err = wait.look(ctx, op)
		}
		return await.Status{Done: status.Done || !isSettled(op.Live), Message: status.Message}, err
	}
	for {
		if err := op.Wait(ctx, untilSettled); err != nil || status.Done {
			return err
		}
		if err := op.Poll(ctx, whileSettled); err != nil || status.Done {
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
	// pools is their progress. Until the cluster looks good, that is only news for the user.
	pools []string
	// refusedSince is when Rancher was first seen unable to use an object that the cluster names.
	refusedSince time.Time
}

// refusalGrace lets Rancher's caches learn of an object that was made just now, and an update mend the error.
const refusalGrace = time.Minute

// refusal ends the wait for a cluster whose machine config or credential is missing, or is another cluster's.
// Rancher would try for ever.
func (w *readyWait) refusal(op *clusterOp) error {
	message := controllerError(op.Live)
	taken := strings.Contains(message, "already owned by")
	if !taken && !strings.HasSuffix(message, "not found") {
		w.refusedSince = time.Time{}
		return nil
	}
	if w.refusedSince.IsZero() {
		w.refusedSince = time.Now()
	}
	if taken && op.Phase == engine.Creating || time.Since(w.refusedSince) >= refusalGrace {
		return fmt.Errorf("provisioning failed: %s", message)
	}
	return nil
}

func (w *readyWait) look(ctx context.Context, op *clusterOp) (await.Status, error) {
	if err := cmp.Or(finalFailure(op.Live), w.refusal(op)); err != nil {
		return await.Status{}, err
	}
	if !op.Live.IsReconciled() {
		return await.Pending("%s", cmp.Or(controllerError(op.Live), "waiting for Rancher to take up the change")), nil
	}
	plane, planeErr := controlPlaneProgress(ctx, op)
	var poolsErr error
	if isSettled(op.Live) || op.Client.CanSpare() {
		w.pools, poolsErr = poolProgress(ctx, op.Client, op.Live)
	}
	awaited := slices.DeleteFunc(append(slices.Clone(w.pools), cmp.Or(complaint(op.Live), plane)), func(text string) bool { return text == "" })
	return await.Status{
		Done:    isSettled(op.Live) && plane == "" && len(w.pools) == 0,
		Message: cmp.Or(strings.Join(awaited, "; "), "waiting for the cluster to be ready"),
	}, cmp.Or(planeErr, poolsErr)
}

// finalFailure is what Rancher will not get past by itself. It tries other errors again, as it does a failed machine.
func finalFailure(cluster rancher.Object) error {
	if cluster.String("metadata", "deletionTimestamp") != "" {
		return errors.New("the cluster is being deleted")
	}
	if stalled := cluster.Condition("Stalled"); stalled.String("status") == "True" && cluster.IsReconciled() {
		return fmt.Errorf("provisioning failed: %s", cmp.Or(stalled.String("message"), complaint(cluster), stalled.String("reason")))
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
