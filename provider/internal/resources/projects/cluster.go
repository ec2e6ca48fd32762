package projects

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ClusterOf returns the cluster in a project's ID, which is `<cluster>:<project>`.
func ClusterOf(projectID string) string {
	cluster, _, _ := strings.Cut(projectID, ":")
	return cluster
}

func clusterIsActive(client *rancher.Client, id string) await.Condition {
	return func(ctx context.Context) (await.Status, error) {
		cluster, err := client.Get(ctx, rancher.ClusterPath(id))
		if state := cluster.String("state"); state != "active" {
			return await.Pending("cluster %s is %s", id, state).Because(cluster.String("transitioningMessage")), err
		}
		return await.Done, nil
	}
}
