package grants_test

import (
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

type (
	Props = providertest.Props
	Stack = providertest.Stack
)

const (
	management      = "/k8s/clusters/local/apis/management.cattle.io/v3"
	projectBindings = "/v3/projectRoleTemplateBindings"
	developers      = "shibboleth_group://developers"
	guests          = "shibboleth_group://guests"
)

func post(s *Stack, path string, body Props) rancher.Object {
	s.T.Helper()
	made, err := s.Admin.Post(s.T.Context(), path, body)
	require.NoError(s.T, err)
	return made
}

// newProject returns a project once Rancher has made its creator an owner.
func newProject(s *Stack) string {
	id := s.Create("Project", Props{"clusterId": "local"}).ID
	s.Eventually("the creator is an owner", func() bool { return len(rolesIn(s, id)) == 1 })
	return id
}

// addInUI binds a subject as Rancher's UI does.
func addInUI(s *Stack, project, role string, subject Props) string {
	return post(s, projectBindings, subject.With(Props{"projectId": project, "roleTemplateId": role})).String("id")
}

// rolesIn lists a project's bindings as "role subject", with every user called "user".
func rolesIn(s *Stack, project string) (found []string) {
	bindings, err := s.Admin.List(s.T.Context(), projectBindings+"?projectId="+project)
	require.NoError(s.T, err)
	for _, b := range bindings {
		who := b.String("groupPrincipalId")
		if who == "" {
			who = "user"
		}
		found = append(found, b.String("roleTemplateId")+" "+who[strings.LastIndex(who, "/")+1:])
	}
	slices.Sort(found)
	return found
}

func team(project string, groups ...string) Props {
	return Props{"projectId": project, "roles": []Props{{"roleTemplateId": "project-member", "groupPrincipalIds": groups}}}
}
