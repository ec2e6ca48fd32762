package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// valid holds inputs that a preview passes without a word.
var valid = map[string]Props{
	"GlobalRoleBinding":          {"globalRoleId": "user-base", "userId": "u-abcde"},
	"ClusterRoleTemplateBinding": {"clusterId": "local", "roleTemplateId": "cluster-member", "groupPrincipalId": "okta_group://ops"},
	"ProjectRoleTemplateBinding": {"projectId": providertest.Unknown, "roleTemplateId": "read-only", "userId": providertest.Unknown},
	"GlobalRole":                 {"inheritedClusterRoles": []string{"projects-view"}, "rules": []Props{readPods}},
	"RoleTemplate":               {"roleTemplateIds": []any{providertest.Unknown, "nodes-view"}, "rules": []Props{readPods.With(Props{"verbs": providertest.Unknown})}},
	"OidcClient":                 {"redirectUris": []any{"https://app.example.com/callback", providertest.Unknown}},
	"Token":                      {"ttl": 3600, "renewBefore": 600},
}

func TestMistakesShowInAPreview(t *testing.T) {
	s := providertest.New(t)
	rule := func(changes Props) []Props { return []Props{readPods.With(changes)} }
	for _, c := range []struct {
		kind           string
		mistake        Props
		warning, error string
	}{
		{kind: "GlobalRoleBinding", mistake: Props{"globalRoleId": "user-bsae"},
			warning: `globalRoleId: Rancher has no global role with the ID "user-bsae"; did you mean "user-base"?`},
		{kind: "ClusterRoleTemplateBinding", mistake: Props{"roleTemplateId": "cluster-membr"}, warning: `did you mean "cluster-member"?`},
		{kind: "ClusterRoleTemplateBinding", mistake: Props{"roleTemplateId": "Cluster Owner"}, warning: `that is the display name of "cluster-owner"`},
		{kind: "ClusterRoleTemplateBinding", mistake: Props{"roleTemplateId": "project-owner"}, warning: `"project-owner" is not for a cluster`},
		{kind: "ProjectRoleTemplateBinding", mistake: Props{"roleTemplateId": "readonly"}, warning: `did you mean "read-only"?`},
		{kind: "GlobalRole", mistake: Props{"inheritedClusterRoles": []string{"project-view"}}, warning: `did you mean "projects-view"?`},
		{kind: "RoleTemplate", mistake: Props{"roleTemplateIds": []string{"nodes-view", "node-manage"}}, warning: `roleTemplateIds[1]: Rancher has no`},
		{kind: "ClusterRoleTemplateBinding", mistake: Props{"groupPrincipalId": "ops"}, warning: `groupPrincipalId: "ops" will match nobody`},

		{kind: "GlobalRoleBinding", mistake: Props{"userId": nil}, error: "one of userId, userPrincipalId and groupPrincipalId is required"},
		{kind: "ClusterRoleTemplateBinding", mistake: Props{"userId": "u-abcde"}, error: "for a user or for a group, not both"},
		{kind: "GlobalRoleBinding", mistake: Props{"name": "Alice Admin"}, error: `name: "Alice Admin" is not a valid name`},
		{kind: "GlobalRole", mistake: Props{"rules": rule(Props{"apiGroups": nil})}, error: `rules[0].apiGroups: is required with resources`},
		{kind: "GlobalRole", mistake: Props{"rules": rule(Props{"resources": nil})}, error: `rules[0].resources: is required`},
		{kind: "GlobalRole", mistake: Props{"namespacedRules": []Props{{"namespace": "default", "rules": rule(Props{"verbs": nil})}}},
			error: "namespacedRules[0].rules[0].verbs: needs at least one verb"},
		{kind: "RoleTemplate", mistake: Props{"rules": rule(Props{"nonResourceUrls": []string{"/metrics"}})}, error: "cannot share a rule"},
		{kind: "RoleTemplate", mistake: Props{"context": "projects"}, error: `did you mean "project"?`},
		{kind: "RoleTemplate", mistake: Props{"externalRules": rule(nil)}, error: "externalRules: needs `external: true`"},
		{kind: "RoleTemplate", mistake: Props{"context": "project", "administrative": true}, error: "administrative: is only for"},
		{kind: "OidcClient", mistake: Props{"redirectUris": []string{"app.example.com/callback"}}, error: "redirectUris[0]: "},
		{kind: "OidcClient", mistake: Props{"tokenExpirationSeconds": 0}, error: "tokenExpirationSeconds: must be at least 1"},
		{kind: "Token", mistake: Props{"ttl": -1}, error: "ttl: is a number of seconds"},
		{kind: "Token", mistake: Props{"renewBefore": 3600}, error: "renewBefore: must be less than ttl"},
		{kind: "Token", mistake: Props{"renew": false}, error: "renewBefore: has no effect"},
	} {
		s.Log.Reset()
		s.Resource(c.kind, "twin").MustPreview(valid[c.kind])
		require.Empty(t, s.Log.Warnings())

		_, err := s.Resource(c.kind, "mistaken").Preview(valid[c.kind].With(c.mistake))
		if c.error != "" {
			require.ErrorContains(t, err, c.error)
			continue
		}
		require.NoError(t, err, "the same run may yet create the role")
		require.Contains(t, s.Log.Warnings(), c.warning)
	}
}

func TestRoleChecksCostOneListAndKnowTheRolesOfThisRun(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	member := valid["ClusterRoleTemplateBinding"]
	binding := s.Create("ClusterRoleTemplateBinding", member)
	s.Log.Reset()
	s.Sandbox.ResetRequests()
	s.Resource("ClusterRoleTemplateBinding", "next").MustPreview(member.With(Props{"roleTemplateId": "cluster-owner"}))
	require.Empty(t, s.Sandbox.Requests(), "the list is cached")

	role := s.Create("RoleTemplate", Props{})
	binding.MustPreview(member.With(Props{"roleTemplateId": role.ID}))
	require.Empty(t, s.Log.Warnings(), "the role is newer than the list")

	role.MustUp(Props{"locked": true})
	binding.MustPreview(member.With(Props{"roleTemplateId": role.ID}))
	require.Contains(t, s.Log.Warnings(), "is locked")

	s.Configure(nil)
	s.Sandbox.ResetRequests()
	binding.MustBeClean(member)
	require.Empty(t, s.Sandbox.Requests(), "an unchanged role is not checked")

	s.Log.Reset()
	s.Sandbox.Inject(sandbox.Fault{Path: "/v3/roleTemplates", Status: 403, Times: -1})
	binding.MustPreview(member.With(Props{"roleTemplateId": "cluster-membr"}))
	require.Empty(t, s.Log.Warnings(), "a check that cannot ask is skipped")
}
