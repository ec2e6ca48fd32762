package clusters

import (
	"context"
	"fmt"
	"net/url"

	"github.com/rancher/wrangler/v3/pkg/name"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

// poolProgress says, for each pool that is not complete, how far it is.
func poolProgress(ctx context.Context, client rancher.Reader, cluster rancher.Object) ([]string, error) {
	deployments, err := machineDeployments(ctx, client, cluster)
	if len(deployments) == 0 {
		return nil, err
	}
	var behind []string
	for _, pool := range poolsOf(cluster) {
		deployment := rancher.Find(deployments, pool.String("name"), "spec", "template", "metadata", "labels", clusterspec.PoolNameLabel)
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

func machineDeployments(ctx context.Context, client rancher.Reader, cluster rancher.Object) ([]rancher.Object, error) {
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
		if len(deployments) > 0 || !rancher.IsHidden(err) {
			return deployments, rancher.UnlessHidden(err)
		}
	}
	return nil, nil
}

// deploymentsByName serves a cluster's owner, who has rights on each of its objects and may list none.
func deploymentsByName(ctx context.Context, client rancher.Reader, api engine.Kube, cluster rancher.Object) (found []rancher.Object, err error) {
	for _, pool := range poolsOf(cluster) {
		api.Name = name.SafeConcatName(cluster.String("metadata", "name"), pool.String("name"))
		var deployment rancher.Object
		if deployment, err = client.Get(ctx, api.ObjectPath()); err == nil {
			found = append(found, deployment)
		} else if !rancher.IsHidden(err) {
			return nil, err
		}
	}
	return found, err
}
