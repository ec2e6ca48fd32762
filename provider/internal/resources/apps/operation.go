package apps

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

const (
	// lateArrival is how long an operation is looked for when the reply to its action is lost. Rancher
	// takes some seconds to make one, and goes on without its client.
	lateArrival = 10 * time.Second
	// maxReasonLines is how much of Helm's log an error quotes.
	maxReasonLines = 20
)

func operationAPI(app AppState, name string) engine.Kube {
	return catalogAPI(app.ClusterID, "Operation", app.Namespace, name)
}

func listOperations(ctx context.Context, op *appOp) ([]rancher.Object, error) {
	all, err := op.Client.List(ctx, operationAPI(op.State, "").CollectionPath())
	return slices.DeleteFunc(all, func(operation rancher.Object) bool { return operation.String("status", "releaseName") != op.State.Name }), err
}

func isRunning(operation rancher.Object) bool {
	return operation.Condition("Reconciling").String("status") != "False"
}

// awaitIdle waits until Helm is not at work on the release, and returns the names of its operations so far.
func awaitIdle(ctx context.Context, op *appOp) (names []string, err error) {
	err = op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		operations, err := listOperations(ctx, op)
		if rancher.IsForbidden(err) {
			return await.Done, nil // Helm itself refuses to run twice at once
		}
		names = nil
		for _, operation := range operations {
			name := operation.String("metadata", "name")
			if isRunning(operation) {
				return await.Pending("waiting for the earlier operation %s to end", name), nil
			}
			names = append(names, name)
		}
		return await.Done, err
	})
	return names, err
}

// start runs an action exactly once, and puts its operation in the state. Known are the earlier ones.
func start(ctx context.Context, op *appOp, path string, request rancher.Object, known []string) error {
	reply, err := op.PostOnce(ctx, engine.Post{
		Client: op.Client, Path: path, Body: request, Late: lateArrival,
		Key: func(reply rancher.Object) string {
			return operationAPI(op.State, reply.String("operationName")).ObjectPath()
		},
		Search: func(ctx context.Context) (replies []rancher.Object, _ error) {
			operations, err := listOperations(ctx, op)
			for _, name := range rancher.Pluck(operations, "metadata", "name") {
				if !slices.Contains(known, name) {
					replies = append(replies, rancher.Object{"operationName": name})
				}
			}
			return replies, err
		},
		// Rancher gives a new namespace only so long to get its project's roles.
		Again: rancher.Saying("roles to be populated"),
	})
	op.State.OperationName = reply.String("operationName")
	if op.State.OperationName != "" || errors.Is(err, engine.ErrMayHaveActed) {
		op.ID = cmp.Or(op.ID, op.State.ClusterID+"."+op.State.Namespace+"/"+op.State.Name)
		return err
	}
	return cmp.Or(err, errors.New("the reply to the action names no operation"))
}

// awaitOperation waits for the operation in the state to end, and fails with Helm's reason if Helm does.
func awaitOperation(ctx context.Context, op *appOp) error {
	name := op.State.OperationName
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		operation, err := op.Client.Get(ctx, operationAPI(op.State, name).ObjectPath())
		running, failure := operation.Condition("Reconciling"), operation.Condition("Stalled")
		switch {
		case rancher.IsNotFound(err):
			return await.Done, nil // it has been cleaned up, and the release tells how it went
		case err != nil:
			return await.Status{}, err
		case failure.String("status") == "True":
			reason := cmp.Or(helmsReason(ctx, op), strings.TrimSpace(failure.String("message")))
			return await.Status{}, fmt.Errorf("helm %s failed (%s): %s", operation.String("status", "action"), name, hideValues(op, reason))
		}
		// Rancher also calls an operation finished while it has yet to see its pod.
		if running.String("status") == "False" && operation.Bool("status", "podCreated") {
			return await.Done, nil
		}
		return await.Pending("%s: %s", name, cmp.Or(running.String("message"), "waiting for its pod")), nil
	})
}

// helmsReason is the end of the operation's log, from Helm's error on. It is empty if the log is gone.
func helmsReason(ctx context.Context, op *appOp) string {
	log, _ := op.Client.GetText(ctx, rancher.Path("/k8s/clusters/%s/v1/catalog.cattle.io.operations/%s/%s?link=logs",
		op.State.ClusterID, op.State.Namespace, op.State.OperationName))
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(log, "\r", "")), "\n")
	if first := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Error: ") }); first >= 0 {
		lines = lines[first:min(first+maxReasonLines, len(lines))]
	}
	return strings.TrimPrefix(strings.Join(lines[max(len(lines)-maxReasonLines, 0):], "\n"), "Error: ")
}
