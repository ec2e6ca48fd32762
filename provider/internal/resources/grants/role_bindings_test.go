package grants_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestWhoCanDoWhat(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project, cluster := newProject(s), s.PendingCluster()
	user, inputs := stories.NewUser(s, "alice")
	addInUI(s, project, "read-only", Props{"userId": user.ID})
	addInUI(s, project, "project-member", Props{"groupPrincipalId": developers})
	s.Create("ClusterRoleTemplateBinding", Props{"clusterId": "local", "roleTemplateId": "nodes-view", "userPrincipalId": "local://" + user.ID})
	s.Create("ClusterRoleTemplateBinding", Props{"clusterId": cluster, "roleTemplateId": "cluster-member", "userId": user.ID})
	post(s, management+"/userattributes", Props{
		"apiVersion": "management.cattle.io/v3", "kind": "UserAttribute", "metadata": Props{"name": user.ID},
		"GroupPrincipals": Props{"shibboleth": Props{"Items": []Props{{"metadata": Props{"name": developers}}}}},
	})
	s.Sandbox.Settle()
	roles := func(args Props) (ids []string) {
		for _, b := range s.MustInvoke("getRoleBindings", args).Plain("bindings").([]any) {
			ids = append(ids, b.(map[string]any)["roleId"].(string))
		}
		return ids
	}
	own := roles(Props{"userId": user.ID})
	require.Subset(t, own, []string{"read-only", "nodes-view", "cluster-member"})
	require.NotContains(t, own, "project-member")
	require.Equal(t, own, roles(Props{"principalId": " local://" + user.ID}))
	require.ElementsMatch(t, append(own, "project-member"), roles(Props{"userId": user.ID, "inherited": true}))
	require.Equal(t, []string{"project-member"}, roles(Props{"principalId": developers}))
	require.ElementsMatch(t, []string{"project-owner", "project-member", "read-only"}, roles(Props{"projectId": project}))
	require.Equal(t, []string{"nodes-view", "read-only"}, roles(Props{"clusterId": "local", "userId": user.ID}))
	wider := roles(Props{"projectId": project, "inherited": true})
	require.Subset(t, wider, []string{"admin", "nodes-view", "read-only"})
	require.NotContains(t, wider, "cluster-member", "that is in another cluster")
	require.Subset(t, roles(nil), append(wider, "cluster-member"))

	found := s.MustInvoke("getRoleBindings", Props{"projectId": project, "userId": user.ID})
	for name, want := range (Props{"scope": "project", "clusterId": "local", "projectId": project, "username": inputs["username"], "roleName": "Read-only"}) {
		require.Equal(t, want, found.String("bindings[0]."+name), name)
	}
	_, err := s.Import("ProjectRoleTemplateBinding", found.String("bindings[0].id"))
	require.NoError(t, err)
}

func TestAMistypedQuestionIsNotAnsweredWithNobody(t *testing.T) {
	s := providertest.New(t)
	for property, args := range map[string]Props{
		"clusterId": {"clusterId": "c-none"}, "projectId": {"projectId": "local:p-none"}, "userId": {"userId": "u-none"},
		"principalId": {"principalId": "alice"},
	} {
		_, err := s.Invoke("getRoleBindings", args)
		require.ErrorContains(t, err, property+": ")
	}
}
