package inventory

import (
	"context"
	"net/url"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ProjectsArgs picks projects.
type ProjectsArgs struct {
	Filter
	// ClusterID keeps the projects of one cluster.
	ClusterID string `pulumi:"clusterId,optional"`
}

// ProjectSummary is a project.
type ProjectSummary struct {
	Summary
	// ClusterID is the cluster that the project belongs to.
	ClusterID string `pulumi:"clusterId"`
}

// Projects is the result of getProjects.
type Projects struct {
	// Projects are the matches, in order of name.
	Projects []ProjectSummary `pulumi:"projects"`
}

// GetProjects lists the projects that the provider's user can see.
var GetProjects = engine.Function[ProjectsArgs, Projects]{
	Name: "getProjects",
	Call: func(ctx context.Context, client *rancher.Client, args ProjectsArgs) (Projects, error) {
		path := "/v3/projects"
		if args.ClusterID != "" {
			path = rancher.Query(path, url.Values{"clusterId": {args.ClusterID}})
		}
		found, err := search(ctx, client, path, args.Filter, func(p ProjectSummary) bool { return fits(args.ClusterID, p.ClusterID) })
		return Projects{found}, err
	},
}
