package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var github = Props{"clientId": "made-up-id", "clientSecret": "made-up-secret"}

func TestALocalAdminBindsADirectoryUser(t *testing.T) {
	s := providertest.New(t)
	s.Create("AuthConfigGithub", github)
	project := s.Create("Project", Props{"clusterId": "local"})
	for kind, inputs := range map[string]Props{
		"ProjectRoleTemplateBinding": {"projectId": project.ID, "roleTemplateId": "project-member"},
		"ClusterRoleTemplateBinding": {"clusterId": "local", "roleTemplateId": "nodes-view"},
	} {
		inputs = inputs.With(Props{"name": s.Name("member"), "userPrincipalId": "github_user://1234567"})
		_, err := s.Admin.Post(t.Context(), "/v3/"+kind+"s", inputs)
		require.ErrorContains(t, err, `"1234567" not found`, "Norman asks the local provider")

		member := s.Create(kind, inputs)
		soon(t, func() bool { return member.MustRefresh().Out().String("userId") != "" }, "Rancher makes the user")
		member.MustBeClean(inputs)
		require.Contains(t, s.Get("/v3/users/"+member.Out().String("userId")).Strings("principalIds"), "github_user://1234567")
		require.ErrorContains(t, s.Resource(kind, "twin").Up(inputs.With(Props{"userPrincipalId": "github_user://7"})), kind+" NAME "+member.ID)
	}
	require.Empty(t, s.Log.Warnings())
}

func TestAPrincipalOfNoEnabledProviderWarns(t *testing.T) {
	for kind, inputs := range map[string]Props{
		"GlobalRoleBinding":          {"globalRoleId": "user"},
		"ClusterRoleTemplateBinding": {"clusterId": "local", "roleTemplateId": "cluster-member"},
	} {
		s := providertest.OnSandbox(t, sandbox.Options{})
		of := func(group string) Props { return inputs.With(Props{"groupPrincipalId": group}) }
		s.Resource(kind, "early").MustPreview(of("github_team://7"))
		require.Empty(t, s.Log.Warnings(), "the same run may enable it")
		s.Create(kind, inputs.With(Props{"userPrincipalId": "okta_user://alice"}))
		require.Equal(t, `userPrincipalId: "okta_user://alice" will match nobody: the auth provider okta is not enabled, and no other is`, s.Log.Warnings())

		s.Log.Reset()
		s.Create("AuthConfigGithub", github)
		s.Create(kind, of("github_team://7"))
		require.Empty(t, s.Log.Warnings())
		binding := s.Create(kind, of("okta_group://ops"))
		require.Equal(t, `groupPrincipalId: "okta_group://ops" will match nobody: the auth provider okta is not enabled, and github is`, s.Log.Warnings())

		s.Sandbox.ResetRequests()
		binding.MustBeClean(of("okta_group://ops"))
		require.Empty(t, s.Sandbox.Requests())
	}
}
