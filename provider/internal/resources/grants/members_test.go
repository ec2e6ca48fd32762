package grants_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAPreviewNamesWhomAListWillRemove(t *testing.T) {
	s := providertest.New(t)
	project := newProject(s)
	user, inputs := stories.NewUser(s, "mallory")
	addInUI(s, project, "project-owner", Props{"userId": user.ID})
	addInUI(s, project, "read-only", Props{"groupPrincipalId": developers})
	addInUI(s, project, "project-member", Props{"groupPrincipalId": developers})
	list := s.Resource("ProjectMembers", "list")

	list.MustPreview(team(project, developers))
	require.Equal(t, "roles: these will be removed from "+project+": "+inputs["username"].(string)+" ("+user.ID+") as project-owner, "+
		developers+" as read-only", s.Log.Warnings())

	list.MustPreview(Props{"projectId": project, "roles": providertest.Unknown})
	require.Contains(t, s.Log.Warnings(), "unless a value that is not known yet names them")

	list.MustUp(team(project, developers))
	require.Equal(t, []string{"project-member developers", "project-owner user"}, rolesIn(s, project))
	require.Len(t, list.Out().Plain("keptBindingIds"), 1, "the provider's own")
}

func TestAUserAddedToARoleOfGroupsIsDrift(t *testing.T) {
	s := providertest.New(t)
	project := newProject(s)
	user, _ := stories.NewUser(s, "mallory")
	program := team(project, developers)
	list := s.Create("ProjectMembers", program)
	imported, err := s.Import("ProjectMembers", project)
	require.NoError(t, err)
	imported.MustBeClean(program)
	added := addInUI(s, project, "project-member", Props{"userId": user.ID})

	for _, r := range []*providertest.Resource{imported, list} {
		s.Log.Reset()
		require.Equal(t, []string{"roles[0].userIds"}, r.MustRefresh().MustPreview(program).Paths())
		require.Contains(t, s.Log.Warnings(), user.ID+") as project-member")
	}
	list.MustUp(program).MustRefresh().MustBeClean(program)
	require.False(t, s.Exists(projectBindings+"/"+added))
}

func TestADeleteRemovesOnlyDeclaredMembers(t *testing.T) {
	for _, how := range []string{"made", "taken over", "imported"} {
		t.Run(how, func(t *testing.T) {
			s := providertest.New(t)
			project := newProject(s)
			if how != "made" {
				addInUI(s, project, "project-member", Props{"groupPrincipalId": developers})
			}
			list, err := s.Import("ProjectMembers", project)
			require.NoError(t, err)
			if how != "imported" {
				list = s.Resource("ProjectMembers", "list").MustUp(team(project, developers))
			}
			addInUI(s, project, "project-member", Props{"groupPrincipalId": guests})

			require.NoError(t, list.MustRefresh().MustRefresh().Destroy())

			require.Equal(t, []string{"project-member guests", "project-owner user"}, rolesIn(s, project))
		})
	}
}

func TestARenamedListTakesNobodysAccess(t *testing.T) {
	s := providertest.New(t)
	project := newProject(s)
	old := s.Resource("ProjectMembers", "old").MustUp(team(project, developers))
	s.Create("ProjectMembers", team(project, developers))

	require.NoError(t, old.Destroy())

	require.Contains(t, rolesIn(s, project), "project-member developers")
}

func TestAListNeverLocksTheProviderOut(t *testing.T) {
	s := providertest.New(t).AsStandardUser()
	project := newProject(s)
	me := s.MustInvoke("getRoleBindings", Props{"projectId": project}).String("bindings[0].userId")
	owner := Props{"projectId": project, "roles": []Props{{"roleTemplateId": "project-owner", "userPrincipalIds": []string{"local://" + me}}}}
	list := s.Create("ProjectMembers", owner)
	require.Empty(t, list.Out().Plain("keptBindingIds"), "it is declared")

	nobody := owner.With(Props{"roles": []Props{}})
	list.MustUp(nobody).MustRefresh().MustBeClean(nobody)
	require.Contains(t, s.Log.Warnings(), me+" stays project-owner")
	require.NoError(t, list.Destroy())

	require.Equal(t, []string{"project-owner user"}, rolesIn(s, project))
}

func TestAGroupThatLetsTheProviderInStays(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := newProject(s)
	me := s.Get("/v3/users?me=true").List("data")[0].String("id")
	s.Sandbox.Do(http.MethodPut, "/v3/users/"+me, Props{"principalIds": []string{"shibboleth_user://me", "local://" + me}})
	s.Sandbox.Inject(sandbox.Fault{
		Match: func(r sandbox.Request) bool { return strings.HasPrefix(r.Path, "/v3/principals") },
		Times: -1, Status: 200, Body: `{"type": "collection", "data": [{"id": "` + guests + `", "memberOf": true}]}`,
	})
	addInUI(s, project, "project-owner", Props{"groupPrincipalId": guests})
	list := s.Create("ProjectMembers", team(project, developers))
	require.NotContains(t, rolesIn(s, project), "project-owner guests", "the user is an owner without it")

	s.Sandbox.Do(http.MethodDelete, projectBindings+"/"+list.Out().String("keptBindingIds[0]"), nil)
	s.Sandbox.Settle()
	addInUI(s, project, "project-owner", Props{"groupPrincipalId": guests})
	list.MustUp(team(project))

	require.Equal(t, []string{"project-owner guests"}, rolesIn(s, project))
	require.Contains(t, s.Log.Warnings(), guests+" stays project-owner")
}

func TestWhatRancherDerivesIsLeftAlone(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	cluster := s.PendingCluster()
	bindings := management + "/namespaces/" + cluster + "/clusterroletemplatebindings"
	bind := func(metadata, subject Props) {
		post(s, bindings, subject.With(Props{
			"apiVersion": "management.cattle.io/v3", "kind": "ClusterRoleTemplateBinding", "metadata": metadata,
			"clusterName": cluster, "roleTemplateName": "cluster-owner",
		}))
	}
	bind(Props{"name": "inherited", "labels": Props{"authz.management.cattle.io/grb-owner": "grb-abcde"}}, Props{"groupPrincipalName": developers})
	bind(Props{"name": "system"}, Props{"userPrincipalName": "system://" + cluster})
	bind(Props{"name": "stranger"}, Props{"groupPrincipalName": guests})
	s.Sandbox.Settle()

	nobody := Props{"clusterId": cluster, "roles": []Props{}}
	list := s.Create("ClusterMembers", nobody)
	list.MustRefresh().MustBeClean(nobody)
	require.Equal(t, []any{cluster + ":creator-cluster-owner", cluster + ":inherited"}, list.Out().Plain("keptBindingIds"))
	require.NoError(t, list.Destroy())

	require.True(t, s.Exists(bindings+"/inherited"))
	require.True(t, s.Exists(bindings+"/system"))
	require.False(t, s.Exists(bindings+"/stranger"))
}

func TestNobodyIsRemovedUntilEverybodyIsAdded(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := newProject(s)
	list := s.Create("ProjectMembers", team(project, developers))

	err := list.Up(Props{"projectId": project, "roles": []Props{{"roleTemplateId": "project-membre", "groupPrincipalIds": []string{developers}}}})

	require.ErrorContains(t, err, "adding "+developers+" as project-membre")
	require.Contains(t, s.Log.Warnings(), `roles[0].roleTemplateId: Rancher has no role template with the ID "project-membre"`)
	require.Contains(t, rolesIn(s, project), "project-member developers")
}

func TestMistakesInAList(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := newProject(s)
	role := Props{"roleTemplateId": "read-only"}
	s.Catches(t, []providertest.Mistake{
		{Name: "empty ID", Kind: "ProjectMembers", Valid: team(project, guests), Slip: team(project, " "), Fails: "roles[0].groupPrincipalIds[0]: is empty"},
		{Name: "bare name", Kind: "ProjectMembers", Valid: team(project, guests), Slip: team(project, "guests"), Warns: "will match nobody"},
		{Name: "role twice", Kind: "ProjectMembers", Valid: team(project, guests), Slip: Props{"roles": []Props{role, role}}, Fails: "roles[1]"},
	})
}
