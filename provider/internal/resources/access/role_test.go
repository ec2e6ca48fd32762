package access_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var readPods = Props{"apiGroups": []string{""}, "resources": []string{"pods"}, "verbs": []string{"get", "list"}}

func TestDefaultRoleFollowsTheContext(t *testing.T) {
	// On a shared server, a default role would be bound in other people's new projects.
	s := providertest.OnSandbox(t, sandbox.Options{})
	role := s.Resource("RoleTemplate", "role")
	for _, c := range []struct {
		inputs           Props
		cluster, project bool
	}{
		{Props{"defaultRole": true}, true, false},
		{Props{"defaultRole": true, "context": "project"}, false, true},
		{Props{"context": "project"}, false, false},
	} {
		role.MustUp(c.inputs).MustRefresh().MustBeClean(c.inputs)
		live := s.Get("/v3/roleTemplates/" + role.ID)
		require.Equal(t, []bool{c.cluster, c.project}, []bool{live.Bool("clusterCreatorDefault"), live.Bool("projectCreatorDefault")})
	}
}

func TestNamespacedRulesMatchByNamespace(t *testing.T) {
	s := providertest.New(t)
	in := func(namespace string, rule Props) Props { return Props{"namespace": namespace, "rules": []Props{rule}} }
	role := s.Create("GlobalRole", Props{"namespacedRules": []Props{in("default", readPods), in("fleet-default", readPods)}})
	stored := func() map[string]any { return s.Get("/v3/globalRoles/" + role.ID).Map("namespacedRules") }
	require.Equal(t, []any{map[string]any{"apiGroups": []any{""}, "resources": []any{"pods"}, "verbs": []any{"get", "list"}}}, stored()["default"])

	reordered := readPods.With(Props{"verbs": []string{"list", "get"}})
	role.MustRefresh().MustBeClean(Props{"namespacedRules": []Props{in("fleet-default", reordered), in("default", readPods)}})

	role.MustUp(Props{"namespacedRules": []Props{in("fleet-default", readPods)}})
	require.NotContains(t, stored(), "default")
	require.Contains(t, stored(), "fleet-default")
	role.MustUp(Props{})
	require.Empty(t, stored())
}

func TestInheritedNamespacedRulesNeedANewServer(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{Version: "v2.14.4"})
	rules := []Props{{"namespace": "default", "rules": []Props{readPods}}}
	_, err := s.Resource("GlobalRole", "role").Preview(Props{"inheritedNamespacedRules": rules})
	require.ErrorContains(t, err, "inheritedNamespacedRules needs Rancher 2.15")
	s.Create("GlobalRole", Props{"namespacedRules": rules})
}

func TestBuiltInRolesAreLookedUpImportedAndNeverDeleted(t *testing.T) {
	s := providertest.New(t)
	for _, c := range []struct{ kind, name, id, collection string }{
		{"GlobalRole", "User Base", "user-base", "/v3/globalRoles/"},
		{"RoleTemplate", "Project Member", "project-member", "/v3/roleTemplates/"},
	} {
		found := s.MustInvoke("get"+c.kind, Props{"name": c.name})
		require.Equal(t, []any{c.id, true}, []any{found.Plain("id"), found.Plain("builtin")})

		role, err := s.Import(c.kind, c.id)
		require.NoError(t, err)
		role.MustBeClean(providertest.PropsOf(role.Inputs))
		require.NoError(t, role.Destroy())
		require.Nil(t, s.Get(c.collection + c.id)["removed"])
	}
	require.Equal(t, "project", s.MustInvoke("getRoleTemplate", Props{"name": "Project Member"}).String("context"))
}

func TestAnOidcClientGivesItsCredentials(t *testing.T) {
	s := providertest.New(t)
	inputs := Props{"redirectUris": []string{"https://app.example.com/callback"}}
	client := s.Create("OidcClient", inputs)
	if s.Sandbox == nil && strings.Contains(s.Log.Warnings(), "oidc-provider is off") {
		t.Skip("turning the feature oidc-provider on would restart this Rancher")
	}
	require.Regexp(t, `^client-\w+$`, client.Out().String("clientId"))
	require.Regexp(t, `^secret-\w+$`, client.Out().String("clientSecret"))
	require.Equal(t, []any{3600, 86400}, []any{client.Out().Plain("tokenExpirationSeconds"), client.Out().Plain("refreshTokenExpirationSeconds")})

	imported, err := s.Import("OidcClient", client.ID)
	require.NoError(t, err)
	require.Equal(t, providertest.Secret(client.Out().String("clientSecret")), imported.Out().At("clientSecret"))
	require.Equal(t, client.Out().At("clientSecret"), client.MustPreview(inputs.With(Props{"description": "Edited"})).Outputs.At("clientSecret"))
}

func TestAnOidcClientDoesNotWaitForAFeatureThatIsOff(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Create("Feature", Props{"name": "oidc-provider", "value": false})
	client := s.Create("OidcClient", Props{"redirectUris": []string{"https://app.example.com/callback"}})
	require.Empty(t, client.Out().String("clientId"))
	require.Contains(t, s.Log.Warnings(), "clientId and clientSecret are empty while the feature oidc-provider is off")
}
