package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestAMemberGainsAndLosesAccess(t *testing.T) {
	s := providertest.New(t)
	alice, user := newUser(s, "alice")
	project := s.Create("Project", Props{"clusterId": "local"})
	token := s.Create("CustomUserToken", Props{"username": user["username"], "password": password}).Out().String("token")
	seesProject := func() bool {
		_, err := s.Admin.WithToken(token).Get(t.Context(), "/v3/projects/"+project.ID)
		return err == nil
	}

	for _, subject := range []Props{{"userId": alice.ID}, {"userPrincipalId": "local://" + alice.ID}} {
		soon(t, func() bool { return !seesProject() }, "a stranger sees nothing")
		member := s.Create("ProjectRoleTemplateBinding", subject.With(Props{"projectId": project.ID, "roleTemplateId": "project-member"}))
		soon(t, seesProject, "a member sees the project")
		require.NoError(t, member.Destroy())
	}
}

func TestEditsOfABinding(t *testing.T) {
	s := providertest.New(t)
	alice, _ := newUser(s, "alice")
	bob, _ := newUser(s, "bob")
	project := s.Create("Project", Props{"clusterId": "local"})

	for _, c := range []struct {
		kind, collection string
		inputs, newRole  Props
		refusesTwins     bool
	}{
		{"GlobalRoleBinding", "/v3/globalRoleBindings/", Props{"globalRoleId": "user-base"}, Props{"globalRoleId": "user"}, false},
		{
			"ClusterRoleTemplateBinding", "/v3/clusterRoleTemplateBindings/",
			Props{"clusterId": "local", "roleTemplateId": "nodes-view"}, Props{"roleTemplateId": "projects-view"}, true,
		},
		{
			"ProjectRoleTemplateBinding", "/v3/projectRoleTemplateBindings/",
			Props{"projectId": project.ID, "roleTemplateId": "read-only"}, Props{"roleTemplateId": "secrets-view"}, true,
		},
	} {
		t.Run(c.kind, func(t *testing.T) {
			inputs := c.inputs.With(Props{"userId": alice.ID})
			binding := s.Create(c.kind, inputs)
			require.Regexp(t, `^\w+binding-[0-9a-f]{7}$`, binding.Out().String("name"))
			binding.MustBeClean(c.inputs.With(Props{"userPrincipalId": "local://" + alice.ID}))

			replace := func(why string, deleteFirst bool, changes Props) {
				t.Helper()
				inputs = inputs.With(changes)
				plan := binding.MustPreview(inputs)
				require.Equal(t, []any{"replace", deleteFirst}, []any{plan.Step, plan.DeleteFirst}, why)
				binding.MustUp(inputs).MustRefresh().MustBeClean(inputs)
			}
			replace("another user", false, Props{"userId": bob.ID})
			replace("another role", false, c.newRole)
			replace("another name for the same right", c.refusesTwins, Props{"name": s.Name("member")})
			group := s.Name("shibboleth_group://ops")
			replace("a group, under the same name", true, Props{"userId": nil, "groupPrincipalId": group})

			live := s.Get(c.collection + binding.ID)
			require.Equal(t, []string{"", group}, []string{live.String("userId"), live.String("groupPrincipalId")})
		})
	}
}

func TestADuplicateMemberNamesTheBindingToImport(t *testing.T) {
	s := providertest.New(t)
	inputs := Props{"clusterId": "local", "roleTemplateId": "nodes-view", "groupPrincipalId": s.Name("shibboleth_group://ops")}
	s.Create("ClusterRoleTemplateBinding", inputs.With(Props{"groupPrincipalId": s.Name("shibboleth_group://dev")}))
	first := s.Create("ClusterRoleTemplateBinding", inputs)
	first.MustRefresh()

	twin := s.Resource("ClusterRoleTemplateBinding", "twin")
	require.ErrorContains(t, twin.Up(inputs), "ClusterRoleTemplateBinding NAME "+first.ID)
	require.Empty(t, twin.ID)
}
