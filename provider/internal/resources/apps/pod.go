package apps

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// progress is how far an operation is.
type progress struct {
	// active is set while Helm runs, or may yet run. Lost is set if the pod went before Helm began.
	active, lost bool
	// obstacle says why the pod cannot start.
	obstacle string
}

func podAPI(cluster string, operation rancher.Object) engine.Kube {
	return engine.Kube{
		Cluster: cluster, APIVersion: "v1", Kind: "Pod",
		Namespace: operation.String("status", "podNamespace"), Name: operation.String("status", "podName"),
	}
}

// progressOf asks the pod while Helm has yet to begin, since the operation's conditions then say nothing, or
// success. Only those who may read pods in Rancher's own namespace learn more that way.
func progressOf(ctx context.Context, v *appView, operation rancher.Object) progress {
	shown, api := progress{active: operation.Condition("Reconciling").String("status") != "False"}, podAPI(v.State.ClusterID, operation)
	if operation.Bool("status", "podCreated") || api.Name == "" {
		return shown
	}
	pod, err := v.Client.Get(ctx, api.ObjectPath())
	switch {
	case rancher.IsNotFound(err):
		return progress{lost: true}
	case err != nil:
		return shown
	case pod.String("status", "phase") == "Failed":
		return progress{lost: true} // a node has turned it away
	}
	if obstacle := obstacleOf(pod); obstacle != "" {
		return progress{active: true, obstacle: fmt.Sprintf("the pod %s/%s %s", api.Namespace, api.Name, obstacle)}
	}
	return progress{active: true}
}

func obstacleOf(pod rancher.Object) string {
	if scheduled := pod.Condition("PodScheduled"); scheduled.String("status") == "False" {
		return "finds no node (for a taint, set operationTolerations): " + scheduled.String("message")
	}
	for _, container := range slices.Concat(pod.List("status", "initContainerStatuses"), pod.List("status", "containerStatuses")) {
		if waiting := container.Map("state", "waiting"); waiting.String("message") != "" {
			return fmt.Sprintf("cannot start (%s): %s", waiting.String("reason"), waiting.String("message"))
		}
	}
	return ""
}

// withdraw deletes the pod of an operation that cannot start, if it is this resource's own. Left there, it
// would hold up every run for an hour, or start after all and undo a later one.
func withdraw(ctx context.Context, op *appOp, operation rancher.Object) bool {
	if operation.String("metadata", "name") != op.Stored().OperationName {
		return false
	}
	_, err := op.Client.Delete(ctx, podAPI(op.State.ClusterID, operation).ObjectPath())
	return err == nil
}
