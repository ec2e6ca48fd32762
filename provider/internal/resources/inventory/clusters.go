package inventory

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ClustersArgs picks clusters.
type ClustersArgs struct {
	Filter
	// State keeps the clusters in one state, such as `active` or `provisioning`.
	State string `pulumi:"state,optional"`
	// FleetWorkspace keeps the clusters of one Fleet workspace.
	FleetWorkspace string `pulumi:"fleetWorkspace,optional"`
}

// ClusterSummary is a cluster of any kind.
type ClusterSummary struct {
	Summary
	// State is what Rancher shows for the cluster, such as `active` or `provisioning`.
	State string `pulumi:"state"`
	// Distribution is the Kubernetes distribution, such as `rke2` or `eks`. It is empty until Rancher has detected it.
	Distribution string `pulumi:"distribution" wire:"provider"`
	// KubernetesVersion is the version that runs. It is empty until the cluster has connected.
	KubernetesVersion string `pulumi:"kubernetesVersion" wire:"version.gitVersion"`
	// NodeCount is how many nodes the cluster has.
	NodeCount int `pulumi:"nodeCount"`
	// FleetWorkspace is the Fleet workspace that holds the cluster.
	FleetWorkspace string `pulumi:"fleetWorkspace" wire:"fleetWorkspaceName"`
}

// Clusters is the result of getClusters.
type Clusters struct {
	// Clusters are the matches, in order of name.
	Clusters []ClusterSummary `pulumi:"clusters"`
}

// GetClusters lists the clusters that the provider's user can see, however they were made.
var GetClusters = engine.Function[ClustersArgs, Clusters]{
	Name: "getClusters",
	Call: func(ctx context.Context, client *rancher.Client, args ClustersArgs) (Clusters, error) {
		found, err := search(ctx, client, "/v3/clusters", args.Filter, func(c ClusterSummary) bool {
			return fits(args.State, c.State) && fits(args.FleetWorkspace, c.FleetWorkspace)
		})
		return Clusters{found}, err
	},
}
