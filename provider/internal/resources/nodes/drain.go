package nodes

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// An action of a node only records a request, which a controller clears when it has ended
// (pkg/api/norman/customization/node/node.go, pkg/controllers/managementuser/nodesyncer/cordonfieldssyncer.go).
const (
	cordoning = "true"
	draining  = "drain"
)

func requestOf(node rancher.Object) string { return node.String("spec", "desiredNodeUnschedulable") }

func isCordoned(node rancher.Object) bool {
	return node.Bool("spec", "internalNodeSpec", "unschedulable")
}

func isDrained(node rancher.Object) bool {
	return isCordoned(node) && requestOf(node) == "" && node.Condition("Drained").String("status") == "True"
}

// act sends an action, and reads the node again. Each may be sent twice.
func act(ctx context.Context, op *maintenanceOp, action string, body rancher.Object) error {
	path := rancher.Query(nodesPath+rancher.Path("/%s", op.State.NodeID), url.Values{"action": {action}})
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Post(ctx, path, body)
		if rancher.Saying("already " + action + "ed")(err) {
			return nil
		}
		return err
	}, rancher.IsUncertain))
	if err != nil {
		return err
	}
	return op.Wait(ctx, await.Success(op.Fetch))
}

// actAndWait ends when Rancher has cleared the request. Until then it tries a failed drain again by itself.
func actAndWait(ctx context.Context, op *maintenanceOp, action string, body rancher.Object) error {
	if err := act(ctx, op, action, body); err != nil {
		return err
	}
	return op.Wait(ctx, op.Shows(func(_ context.Context, v *maintenanceView) (await.Status, error) {
		return await.Status{Done: requestOf(v.Live) == "", Message: "waiting for the node's " + action}.Because(drainFailure(v.Live)), nil
	}))
}

func drainFailure(node rancher.Object) string {
	return strings.TrimSpace(node.Condition("Drained").String("message"))
}

// withdrawRequest stops a drain, or takes back a cordon that has yet to reach the cluster.
func withdrawRequest(ctx context.Context, op *maintenanceOp) error {
	if requestOf(op.Live) == "" {
		return nil
	}
	return actAndWait(ctx, op, "stopDrain", rancher.Object{})
}

func takeOutOfService(ctx context.Context, op *maintenanceOp) error {
	// A drain that we did not see through may be long past, with pods scheduled since.
	keepsDrained := op.Stored().Drained && isDrained(op.Live)
	op.State.Cordoned, op.State.Drained = isCordoned(op.Live), keepsDrained
	if keepsDrained {
		return nil
	}
	// Rancher would go on with the options of an earlier drain.
	if err := withdrawRequest(ctx, op); err != nil {
		return err
	}
	if !isCordoned(op.Live) {
		if err := actAndWait(ctx, op, "cordon", rancher.Object{}); err != nil {
			return err
		}
	}
	if op.State.Cordoned = isCordoned(op.Live); !op.Args.Drain {
		return nil
	}
	args := op.Args
	err := actAndWait(ctx, op, "drain", rancher.Object{
		"gracePeriod": args.GracePeriod, "timeout": args.Timeout, "force": args.Force, "deleteLocalData": args.DeleteEmptyDirData, "ignoreDaemonSets": true,
	})
	if op.State.Drained = err == nil && isDrained(op.Live); err != nil || op.State.Drained {
		return err
	}
	return drainError(op.Args.NodeName, drainFailure(op.Live))
}

// drainError names the input for each of kubectl's flags that the reason names.
func drainError(node, reason string) error {
	if reason == "" {
		return fmt.Errorf("someone stopped the drain of the node %q", node)
	}
	for _, hint := range [][2]string{{"--force", "set force"}, {"--delete-emptydir-data", "set deleteEmptyDirData"}, {"did not complete", "raise timeout, or see to the pods' disruption budgets"}} {
		if strings.Contains(reason, hint[0]) {
			reason += "\nTo go on, " + hint[1]
		}
	}
	return fmt.Errorf("the node %q stays cordoned, and could not be drained: %s", node, reason)
}

func returnToService(ctx context.Context, op *maintenanceOp) error {
	if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil {
		return err
	}
	if err := withdrawRequest(ctx, op); err != nil || op.State.WasCordoned || !isCordoned(op.Live) {
		return err
	}
	return actAndWait(ctx, op, "uncordon", rancher.Object{})
}
