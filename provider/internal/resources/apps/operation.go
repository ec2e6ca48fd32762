package apps

import (
	"cmp"
	"context"
	"errors"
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
	// slowStart is how long a pod may take to start before it is asked why.
	slowStart = 5 * time.Second
)

func operationAPI(app AppState, name string) engine.Kube {
	return catalogAPI(app.ClusterID, "Operation", app.Namespace, name)
}

func listOperations(ctx context.Context, op *appOp) ([]rancher.Object, error) {
	all, err := op.Client.List(ctx, operationAPI(op.State, "").CollectionPath())
	return slices.DeleteFunc(all, func(operation rancher.Object) bool { return operation.String("status", "releaseName") != op.State.Name }), err
}

// awaitIdle waits until Helm is not at work on the release, and returns the names of its operations so far.
func awaitIdle(ctx context.Context, op *appOp) (names []string, err error) {
	err = op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		operations, err := listOperations(ctx, op)
		if rancher.IsForbidden(err) {
			return await.Done, nil // Helm itself refuses to run twice at once
		}
		names = rancher.Pluck(operations, "metadata", "name")
		for i, operation := range operations {
			if now := progressOf(ctx, op.View, operation); now.active && (now.obstacle == "" || !withdraw(ctx, op, operation)) {
				return await.Pending("waiting for the earlier operation %s to end", names[i]).Because(now.obstacle), nil
			}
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
	name, started := op.State.OperationName, time.Now()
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
			return await.Status{}, failureOf(op, operation, reason)
		case operation.Bool("status", "podCreated"):
			if running.String("status") == "False" {
				return await.Done, nil
			}
		// Rancher also calls an operation finished while it has yet to see its pod.
		case time.Since(started) > slowStart:
			if now := progressOf(ctx, op.View, operation); now.lost {
				return await.Done, nil // the release tells that Helm did nothing
			} else if now.obstacle != "" {
				return await.Pending("%s: %s", name, now.obstacle), nil
			}
		}
		return await.Pending("%s: %s", name, cmp.Or(running.String("message"), "waiting for its pod")), nil
	})
}
