// Package grants treats role bindings in bulk: the whole list of a cluster's or project's members, the report of
// who has which role, and a pipeline's user with its roles.
package grants

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&ClusterMembers,
	&GetRoleBindings,
	&ProjectMembers,
	&ServiceUser,
}
