package inventory_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type props = providertest.Props

// column calls a plural lookup, and returns one property of each match.
func column(s *providertest.Stack, function, list, property string, args props) []any {
	s.T.Helper()
	values := []any{}
	for _, match := range s.MustInvoke(function, args).Plain(list).([]any) {
		values = append(values, match.(map[string]any)[property])
	}
	return values
}

func TestGetProjectsAndNamespaces(t *testing.T) {
	s := providertest.New(t)
	team := s.Name("team")
	project := func(name, tier string) string {
		return s.Create("Project", props{"clusterId": "local", "name": team + name, "labels": props{"tier": tier}}).ID
	}
	web, api := project("-web", "gold"), project("-api", "silver")
	s.Create("Namespace", props{"projectId": web, "name": team + "-front", "description": "Pages"})
	s.Create("Namespace", props{"projectId": api, "name": team + "-back"})

	require.Equal(t, []any{api, web}, column(s, "getProjects", "projects", "id", props{"nameRegex": "^" + team}))
	require.Equal(t, []any{web}, column(s, "getProjects", "projects", "id", props{"nameRegex": team, "clusterId": "local", "labelSelector": "tier in (gold,platinum)"}))
	require.Empty(t, column(s, "getProjects", "projects", "id", props{"clusterId": "c-other"}))

	require.Equal(t, []any{api, web}, column(s, "getNamespaces", "namespaces", "projectId", props{"clusterId": "local", "nameRegex": team}))
	require.Equal(t, []any{"Pages"}, column(s, "getNamespaces", "namespaces", "description", props{"projectId": web}))
}

func TestGetClusters(t *testing.T) {
	s := providertest.New(t)
	name := s.Name("edge")
	cluster := s.Create("Cluster", props{"name": name, "labels": props{"site": name}})

	require.Equal(t, []any{cluster.ID}, column(s, "getClusters", "clusters", "id", props{"labelSelector": "site=" + name}))
	require.Equal(t, []any{"local"}, column(s, "getClusters", "clusters", "id", props{"fleetWorkspace": "fleet-local"}))
	// Rancher calls a new cluster active until its controllers have looked at it.
	s.Eventually("the cluster waits for its agent", func() bool {
		return len(column(s, "getClusters", "clusters", "id", props{"nameRegex": name, "state": "active"})) == 0
	})
}

func TestGetUsers(t *testing.T) {
	s := providertest.New(t)
	prefix := s.Name("crew")
	s.Create("User", props{"username": prefix + "-on", "name": "B", "password": "correct-horse-battery"})
	s.Create("User", props{"username": prefix + "-off", "name": "A", "password": "correct-horse-battery", "enabled": false})

	require.Equal(t, []any{prefix + "-off", prefix + "-on"}, column(s, "getUsers", "users", "username", props{"usernamePrefix": prefix}))
	require.Equal(t, []any{prefix + "-off"}, column(s, "getUsers", "users", "username", props{"usernamePrefix": prefix, "enabled": false}))
	require.Contains(t, column(s, "getUsers", "users", "username", props{"enabled": true}), "admin")
}

func TestGetRoleTemplates(t *testing.T) {
	s := providertest.New(t)
	own := s.Create("RoleTemplate", props{"name": s.Name("deployer"), "context": "project"})

	shipped := column(s, "getRoleTemplates", "roleTemplates", "id", props{"context": "project", "builtin": true})
	require.Contains(t, shipped, "project-member")
	require.NotContains(t, shipped, "cluster-owner")
	require.NotContains(t, shipped, own.ID)
	require.Contains(t, column(s, "getRoleTemplates", "roleTemplates", "id", props{"builtin": false}), own.ID)
}

func TestAPluralLookupFollowsEveryPage(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{PageSize: 2})
	for _, name := range []string{"p5", "p4", "p3", "p2", "p1"} {
		s.Create("Project", props{"clusterId": "local", "name": name})
	}
	require.Equal(t, []any{"p1", "p2", "p3", "p4", "p5"}, column(s, "getProjects", "projects", "name", props{"nameRegex": `^p\d$`}))
}

func TestBadArgumentsAreNamed(t *testing.T) {
	s := providertest.New(t)
	for _, c := range []struct {
		function string
		args     props
		refusal  string
	}{
		{"getClusters", props{"nameRegex": "prod-("}, "nameRegex: "},
		{"getProjects", props{"labelSelector": "tier in gold"}, "labelSelector: "},
		{"getNamespaces", props{}, "clusterId: is required"},
		{"getNamespaces", props{"clusterId": "c-one", "projectId": "c-two:p-abcde"}, "projectId: "},
		{"getRoleTemplates", props{"context": "projet"}, "context: "},
		{"getImportFile", props{"exclude": []string{"SecretsV2"}}, `did you mean "SecretV2"`},
		{"getImportFile", props{"clusterId": "c-missing"}, "clusterId: "},
	} {
		_, err := s.Invoke(c.function, c.args)
		require.ErrorContains(t, err, c.refusal, c.function)
	}
}
