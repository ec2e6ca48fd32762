package inventory

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// NamespacesArgs picks namespaces.
type NamespacesArgs struct {
	Filter
	// ClusterID is the cluster to look in. It is required unless `projectId` is given.
	ClusterID string `pulumi:"clusterId,optional"`
	// ProjectID keeps the namespaces of one project, given as `<cluster>:<project>`.
	ProjectID string `pulumi:"projectId,optional"`
}

// NamespaceSummary is a namespace.
type NamespaceSummary struct {
	Summary
	// ProjectID is the project that holds the namespace, or empty if none does.
	ProjectID string `pulumi:"projectId"`
}

// Namespaces is the result of getNamespaces.
type Namespaces struct {
	// Namespaces are the matches, in order of name.
	Namespaces []NamespaceSummary `pulumi:"namespaces"`
}

// GetNamespaces lists the namespaces of a cluster or project that the provider's user can see, apart from
// those in which Rancher keeps its own records.
var GetNamespaces = engine.Function[NamespacesArgs, Namespaces]{
	Name: "getNamespaces",
	Call: func(ctx context.Context, client *rancher.Client, args NamespacesArgs) (Namespaces, error) {
		cluster := cmp.Or(projects.ClusterOf(args.ProjectID), args.ClusterID)
		if cluster == "" {
			return Namespaces{}, errors.New("clusterId: is required unless projectId is given")
		}
		if !fits(args.ClusterID, cluster) {
			return Namespaces{}, fmt.Errorf("projectId: %q is not a project of the cluster %q", args.ProjectID, args.ClusterID)
		}
		path := rancher.Path("/v3/clusters/%s/namespaces", cluster)
		found, err := search(ctx, client, path, args.Filter, func(n NamespaceSummary) bool { return fits(args.ProjectID, n.ProjectID) })
		return Namespaces{found}, err
	},
}
