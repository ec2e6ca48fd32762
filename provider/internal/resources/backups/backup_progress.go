package backups

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// operatorWait is how long the kind may take to be served, once its chart is installed.
	operatorWait = 15 * time.Second
	// failureGrace is how long a failure must last, since the operator tries again.
	failureGrace = time.Minute
)

func hasOperator(ctx context.Context, op *backupOp) (await.Status, error) {
	_, err := op.Client.Get(ctx, "/k8s/clusters/local/apis/resources.cattle.io/v1")
	if rancher.StatusOf(err) == http.StatusNotFound {
		return await.Pending("Rancher has no backup operator: install the chart rancher-backup in the cluster local, " +
			"as an AppV2 that this resource depends on"), nil
	}
	return await.Done, err
}

// failureOf reads Reconciling, since Ready stays True when a later file fails.
func failureOf(backup rancher.Object) string {
	if condition := backup.Condition("Reconciling"); condition.String("reason") == "Error" {
		return condition.String("message")
	}
	return ""
}

// awaitFile waits until the operator has a file, and has acted on the spec. A schedule that has one already
// makes no other before it is due.
func awaitFile(ctx context.Context, op *backupOp) error {
	if op.Args.WaitFor == "created" {
		return nil
	}
	// Only success clears a failure, so one from before the write says nothing of the attempt under way.
	stale := op.State.Failure
	var failingSince time.Time
	return op.Wait(ctx, op.Shows(func(_ context.Context, v *backupView) (await.Status, error) {
		switch failure := v.State.Failure; {
		case v.Live.IsReconciled() && v.State.Filename != "":
			if failure != "" {
				v.Warn(ctx, fmt.Sprintf("The newest file is from %s. A later attempt has failed: %s", v.State.LastBackupAt, failure))
			}
			return await.Done, nil
		case failure == "":
			return await.Pending("waiting for the backup operator to save a file"), nil
		case failure != stale:
			if failingSince = cmp.Or(failingSince, time.Now()); time.Since(failingSince) >= failureGrace {
				return await.Status{}, fmt.Errorf("the backup failed: %s", failure)
			}
		}
		return await.Pending("waiting for the backup operator to try again").Because(v.State.Failure), nil
	}))
}
