package projects

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// ClusterOf returns the cluster in a project's ID, which is `<cluster>:<project>`.
func ClusterOf(projectID string) string {
	cluster, _, _ := strings.Cut(projectID, ":")
	return cluster
}

// clusterIsActive is what `waitForCluster` waits for, if it is set.
func clusterIsActive(ctx context.Context, client rancher.Reader, id string, wanted bool) (await.Status, error) {
	if !wanted {
		return await.Done, nil
	}
	cluster, err := client.Get(ctx, rancher.ClusterPath(id))
	return clusterref.IsActive(cluster), err
}
