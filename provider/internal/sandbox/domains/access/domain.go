// Package access plays users, tokens, logins, roles, bindings, OIDC clients and who may do what.
package access

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	oidcClients   = kinds.New(kinds.Management, "OIDCClient", 0)
	globalRoles   = kinds.New(kinds.Management, "GlobalRole", kinds.HasStatus)
	roleTemplates = kinds.New(kinds.Management, "RoleTemplate", 0)
	// userAttributes hold the groups of each user (Rancher, pkg/apis/management.cattle.io/v3/authn_types.go).
	userAttributes = kinds.New(kinds.Management, "UserAttribute", 0)
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			kinds.Users:           userController(),
			kinds.Tokens:          {},
			userAttributes:        {},
			extTokens:             extTokenController(),
			globalRoles:           globalRoleController(),
			roleTemplates:         roleTemplateController(),
			kinds.GlobalBindings:  bindingController("mgmt-auth-grb-controller"),
			kinds.ClusterBindings: bindingController("mgmt-auth-crtb-controller"),
			kinds.ProjectBindings: bindingController("mgmt-auth-prtb-controller"),
			oidcClients:           oidcClientController(),
		},
		Types: []*core.NormanType{
			userType(), tokenType(), globalRoleType(), roleTemplateType(),
			globalBindingType(), clusterBindingType(), projectBindingType(), oidcClientType(),
		},
		Public: map[string]core.Handler{"v1-public/login": loginV1, "v3-public/localproviders/local": loginV3},
		Stock:  seedRoles,
		Seed: func(s *core.Server) {
			s.Install(kinds.Namespaces.Named(oidcSecrets), projects.ActiveNamespace(oidcSecrets))
			seedAdmin(s)
		},
		Controls: httpControls,
		Guard:    &core.Guard{Authenticate: authenticate, Authorize: checkRights, KnowsOf: knowsOf},
	}
}
