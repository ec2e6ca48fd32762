package inventory

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// RoleTemplatesArgs picks roles.
type RoleTemplatesArgs struct {
	Filter
	// Context keeps the roles for clusters, or those for projects.
	Context string `pulumi:"context,optional" enum:"cluster,project"`
	// Builtin keeps only the roles that Rancher ships with, or only the others.
	Builtin *bool `pulumi:"builtin,optional"`
}

// RoleTemplateSummary is a role for the members of a cluster or project.
type RoleTemplateSummary struct {
	Summary
	// Context is `cluster` or `project`: where the role can be given.
	Context string `pulumi:"context"`
	// Builtin says whether Rancher ships with the role.
	Builtin bool `pulumi:"builtin"`
	// Locked says whether the role is closed to new members.
	Locked bool `pulumi:"locked"`
}

// RoleTemplates is the result of getRoleTemplates.
type RoleTemplates struct {
	// RoleTemplates are the matches, in order of name.
	RoleTemplates []RoleTemplateSummary `pulumi:"roleTemplates"`
}

// GetRoleTemplates lists the roles that can be given in clusters and projects.
var GetRoleTemplates = engine.Function[RoleTemplatesArgs, RoleTemplates]{
	Name: "getRoleTemplates",
	Call: func(ctx context.Context, client *rancher.Client, args RoleTemplatesArgs) (RoleTemplates, error) {
		found, err := search(ctx, client, "/v3/roletemplates", args.Filter, func(r RoleTemplateSummary) bool {
			return fits(args.Context, r.Context) && fitsFlag(args.Builtin, r.Builtin)
		})
		return RoleTemplates{found}, err
	},
}
