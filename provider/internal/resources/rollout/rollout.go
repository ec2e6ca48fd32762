// Package rollout tells how far a change has reached the machines of a ClusterV2, and what keeps it from them.
package rollout

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

const clusterNameLabel = "cluster.x-k8s.io/cluster-name"

// Pools returns the pools of a cluster.
func Pools(cluster rancher.Object) []rancher.Object {
	return cluster.List("spec", "rkeConfig", "machinePools")
}

// IsAutoscaled reports whether the autoscaler decides a pool's size.
func IsAutoscaled(pool rancher.Object) bool { return pool.Get("autoscalingMaxSize") != nil }

func poolOf(machine rancher.Object) string {
	return machine.String("metadata", "labels", clusterspec.PoolNameLabel)
}

func nameOf(object rancher.Object) string { return object.String("metadata", "name") }

func isLeaving(machine rancher.Object) bool {
	return machine.String("metadata", "deletionTimestamp") != ""
}

func deploymentOf(deployments []rancher.Object, pool rancher.Object) rancher.Object {
	return rancher.Find(deployments, pool.String("name"), "spec", "template", "metadata", "labels", clusterspec.PoolNameLabel)
}

func templateOf(deployment rancher.Object) rancher.Object {
	return deployment.Map("spec", "template", "spec", "infrastructureRef")
}

func listDeployments(ctx context.Context, client rancher.Reader, cluster rancher.Object) ([]rancher.Object, error) {
	if len(Pools(cluster)) == 0 {
		return nil, nil
	}
	return listClusterAPI(ctx, client, cluster, "MachineDeployment")
}

func listClusterAPI(ctx context.Context, client rancher.Reader, cluster rancher.Object, kind string) ([]rancher.Object, error) {
	return listParts(ctx, client, cluster, "cluster.x-k8s.io", kind, "v1beta2", "v1beta1") // Rancher 2.14 brought v1beta2
}

// listParts lists a cluster's objects of one kind. It finds none where the user may not see them.
func listParts(ctx context.Context, client rancher.Reader, cluster rancher.Object, group, kind string, versions ...string) (parts []rancher.Object, err error) {
	namespace := cluster.String("metadata", "namespace")
	for _, version := range versions {
		api := engine.Kube{APIVersion: group + "/" + version, Kind: kind, Namespace: namespace}
		parts, err = client.List(ctx, rancher.Query(api.CollectionPath(), url.Values{"labelSelector": {clusterNameLabel + "=" + nameOf(cluster)}}))
		if rancher.IsForbidden(err) {
			// A cluster's owner has rights on each object by name, and only Steve makes a list of those.
			parts, err = client.List(ctx, rancher.Path("/v1/%s/%s", group+"."+strings.ToLower(kind)+"s", namespace))
			break
		}
		if !rancher.IsHidden(err) {
			break
		}
	}
	return slices.DeleteFunc(parts, func(part rancher.Object) bool {
		return part.String("metadata", "labels", clusterNameLabel) != nameOf(cluster)
	}), rancher.UnlessHidden(err)
}
