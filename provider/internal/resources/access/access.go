// Package access declares users, roles and their bindings.
package access

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&ClusterRoleTemplateBinding,
	&GetPrincipal,
	&GetUser,
	&GlobalRole,
	&GlobalRoleBinding,
	&OidcClient,
	&ProjectRoleTemplateBinding,
	&RoleTemplate,
	&User,
}

// managed locates the objects of a management.cattle.io kind in one of Norman's collections.
func managed[S any](collection, kind string) func(string, S) engine.API {
	return func(id string, _ S) engine.API {
		return engine.Norman{Collection: collection, ID: id, Kube: engine.Management(kind, id)}
	}
}
