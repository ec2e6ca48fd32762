package clusters

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"

	"github.com/rancher/wrangler/v3/pkg/name"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// isHidden reports whether the user may not see an object, or the server has none. Progress does without it.
func isHidden(err error) bool {
	return rancher.IsForbidden(err) || rancher.StatusOf(err) == http.StatusNotFound
}

// poolProgress says, for each pool that is not complete, how far it is.
func poolProgress(ctx context.Context, client *rancher.Client, cluster rancher.Object) ([]string, error) {
	deployments, err := machineDeployments(ctx, client, cluster)
	if len(deployments) == 0 {
		return nil, err
	}
	var behind []string
	for _, pool := range poolsOf(cluster) {
		deployment := rancher.Find(deployments, pool.String("name"), "spec", "template", "metadata", "labels", poolNameLabel)
		if text := machinesAwaited(pool, deployment); text != "" && !pool.Bool("paused") {
			behind = append(behind, pool.String("name")+": "+text)
		}
	}
	return behind, nil
}

func machinesAwaited(pool, deployment rancher.Object) string {
	wanted, status := pool.Int("quantity"), deployment.Map("status")
	if deployment != nil && (isAutoscaled(pool) || pool["quantity"] == nil) {
		wanted = deployment.Int("spec", "replicas")
	}
	// Cluster API renamed updatedReplicas in v1beta2.
	ready := min(status.Int("readyReplicas"), max(status.Int("upToDateReplicas"), status.Int("updatedReplicas")))
	switch {
	case ready < wanted:
		return fmt.Sprintf("%d of %d machines ready", ready, wanted)
	case status.Int("replicas") > wanted:
		return fmt.Sprintf("%d of %d machines still to be removed", status.Int("replicas")-wanted, status.Int("replicas"))
	case !deployment.IsReconciled():
		return "waiting for Rancher to take up the change"
	}
	return ""
}

func machineDeployments(ctx context.Context, client *rancher.Client, cluster rancher.Object) ([]rancher.Object, error) {
	if len(poolsOf(cluster)) == 0 {
		return nil, nil
	}
	selector := url.Values{"labelSelector": {"cluster.x-k8s.io/cluster-name=" + cluster.String("metadata", "name")}}
	for _, version := range []string{"v1beta2", "v1beta1"} { // Rancher 2.14 brought v1beta2
		api := engine.Kube{APIVersion: "cluster.x-k8s.io/" + version, Kind: "MachineDeployment", Namespace: cluster.String("metadata", "namespace")}
		deployments, err := client.List(ctx, rancher.Query(api.CollectionPath(), selector))
		if rancher.IsForbidden(err) {
			deployments, err = deploymentsByName(ctx, client, api, cluster)
		}
		if len(deployments) > 0 || !isHidden(err) {
			return deployments, unlessHidden(err)
		}
	}
	return nil, nil
}

// deploymentsByName serves a cluster's owner, who has rights on each of its objects and may list none.
func deploymentsByName(ctx context.Context, client *rancher.Client, api engine.Kube, cluster rancher.Object) (found []rancher.Object, err error) {
	for _, pool := range poolsOf(cluster) {
		api.Name = name.SafeConcatName(cluster.String("metadata", "name"), pool.String("name"))
		var deployment rancher.Object
		if deployment, err = client.Get(ctx, api.ObjectPath()); err == nil {
			found = append(found, deployment)
		} else if !isHidden(err) {
			return nil, err
		}
	}
	return found, err
}

func unlessHidden(err error) error {
	if isHidden(err) {
		return nil
	}
	return err
}

// ControlPlane locates the object that reports on the nodes of a ClusterV2.
func ControlPlane(namespace, cluster string) engine.Kube {
	return engine.Kube{APIVersion: "rke.cattle.io/v1", Kind: "RKEControlPlane", Namespace: namespace, Name: cluster}
}

// operations are the requests in rkeConfig whose phase the control plane reports.
var operations = []string{"etcdSnapshotCreate", "etcdSnapshotRestore", "rotateEncryptionKeys"}

// controlPlaneProgress says what an update has yet to bring to the nodes, and fails if an operation that it
// asked for has. A new cluster has no earlier status to be misled by.
func controlPlaneProgress(ctx context.Context, op *clusterOp) (string, error) {
	if op.Phase == engine.Creating {
		return "", nil
	}
	plane, err := op.Client.Get(ctx, ControlPlane(op.State.FleetNamespace, op.State.Name).ObjectPath())
	if isHidden(err) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	rke := op.Live.Map("spec", "rkeConfig")
	for _, operation := range operations {
		asked := !op.Inputs.Get("rkeConfig").IsMap() || !op.OldInputs.Get("rkeConfig").IsMap() ||
			!op.Inputs.Get("rkeConfig").AsMap().Get(operation).Equals(op.OldInputs.Get("rkeConfig").AsMap().Get(operation))
		if asked && hasFailed(plane, operation, rke.Int(operation, "generation")) {
			return "", fmt.Errorf("rkeConfig.%s failed: %s", operation, cmp.Or(firstComplaint(plane, "Ready"), "Rancher gives no reason"))
		}
	}
	if !hasTakenUp(plane, op) {
		return "waiting for Rancher to take up the change", nil
	}
	applied, spec := plane.Map("status", "appliedSpec"), plane.Map("spec")
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(spec)), slices.Sorted(maps.Keys(applied))) {
		if applied != nil && !samePruned(applied[key], spec[key]) {
			return "waiting for " + key + " to reach the nodes", nil
		}
	}
	return "", nil
}

// hasFailed reports whether the control plane has given up on this generation of an operation.
func hasFailed(plane rancher.Object, operation string, generation int64) bool {
	return generation != 0 && plane.Int("status", operation, "generation") == generation &&
		plane.String("status", operation+"Phase") == "Failed"
}
