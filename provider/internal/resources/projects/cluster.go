package projects

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
)

// ClusterOf returns the cluster in a project's ID, which is `<cluster>:<project>`.
func ClusterOf(projectID string) string {
	cluster, _, _ := strings.Cut(projectID, ":")
	return cluster
}

func clusterIsActive(client *rancher.Client, id string) await.Condition {
	return func(ctx context.Context) (await.Status, error) {
		cluster, err := client.Get(ctx, rancher.ClusterPath(id))
		return clusters.IsActive(cluster), err
	}
}
