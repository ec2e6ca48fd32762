// Package access declares users, tokens, roles and their bindings.
package access

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&ClusterRoleTemplateBinding,
	&CustomUserToken,
	&GetPrincipal,
	&GetUser,
	&GlobalRole,
	&GlobalRoleBinding,
	&OidcClient,
	&ProjectRoleTemplateBinding,
	&RoleTemplate,
	&Token,
	&User,
}

// managed locates the objects of a management.cattle.io kind in one of Norman's collections.
func managed[S any](collection, kind string) func(string, S) engine.API {
	return func(id string, _ S) engine.API {
		return engine.Norman{Collection: collection, ID: id, Twin: engine.Management(kind, id)}
	}
}
