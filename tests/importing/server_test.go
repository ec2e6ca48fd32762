// Package importing takes over a server that was filled by hand, as docs/guides/importing-a-server.md tells.
package importing

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

type object = map[string]any

const (
	teams          = 5
	objectsPerTeam = 12
	kubernetes     = "/k8s/clusters/local"
)

// fill makes one team's objects through Rancher's API, as its UI does.
func fill(t *testing.T, server harness.Server, team string) {
	create := func(collection string, body object) string {
		var made struct{ ID string }
		status, reply := server.Do(http.MethodPost, collection, body)
		// Rancher's caches and controllers take a moment to learn of the object before.
		for giveUp := time.Now().Add(time.Minute); status >= http.StatusBadRequest && time.Now().Before(giveUp); {
			time.Sleep(200 * time.Millisecond)
			status, reply = server.Do(http.MethodPost, collection, body)
		}
		require.Less(t, status, http.StatusBadRequest, "POST %s: %s", collection, reply)
		require.NoError(t, json.Unmarshal(reply, &made))
		if made.ID == "" {
			made.ID = team
		}
		t.Cleanup(func() { server.Do(http.MethodDelete, collection+"/"+made.ID, nil) })
		return made.ID
	}
	named := object{"name": team}
	rules := []object{{"apiGroups": []string{""}, "resources": []string{"pods"}, "verbs": []string{"get"}}}

	user := create("/v3/users", object{"username": team, "name": team, "password": rand.Text(), "enabled": true})
	globalRole := create("/v3/globalroles", object{"name": team, "rules": rules})
	create("/v3/globalrolebindings", object{"userId": user, "globalRoleId": globalRole})
	role := create("/v3/roletemplates", object{"name": team, "context": "project", "rules": rules})
	project := create("/v3/projects", object{"clusterId": "local", "name": team, "description": "Made by hand"})
	create("/v3/projectroletemplatebindings", object{"projectId": project, "userId": user, "roleTemplateId": role})
	create("/v3/clusterroletemplatebindings", object{"clusterId": "local", "userId": user, "roleTemplateId": "cluster-member"})
	create("/v3/clusters/local/namespaces", object{"projectId": project, "name": team, "labels": object{"tier": "gold"}})
	create(kubernetes+"/api/v1/namespaces/"+team+"/configmaps", object{"metadata": named, "data": object{"colour": "blue"}})
	create(kubernetes+"/api/v1/namespaces/"+team+"/secrets", object{"metadata": named, "data": object{"key": "aGFuZC1tYWRlLXNlY3JldA=="}})
	create("/v3/cloudcredentials", object{"name": team, "digitaloceancredentialConfig": object{"accessToken": "hand-made-token"}})
	create(kubernetes+"/apis/fleet.cattle.io/v1alpha1/namespaces/fleet-default/gitrepos", object{
		"apiVersion": "fleet.cattle.io/v1alpha1", "kind": "GitRepo", "metadata": named,
		"spec": object{"repo": "https://git.example.com/" + team, "branch": "main"},
	})
}

func TestAServerIsImportedInOneCommand(t *testing.T) {
	server, mark := harness.AnyServer(t), "team-"+strings.ToLower(rand.Text()[:5])
	for i := range teams {
		fill(t, server, fmt.Sprintf("%s-%d", mark, i))
	}

	survey := harness.NewStack(t, server.Env(), "")
	program := harness.ReadFile(t, harness.Path("examples", "import-server", "Pulumi.yaml"))
	survey.WriteFile("Pulumi.yaml", strings.Replace(program, "name: import-server", "name: "+harness.ProjectName, 1))
	survey.Up()
	var file struct {
		Resources []map[string]string `json:"resources"`
	}
	require.NoError(t, json.Unmarshal([]byte(survey.Outputs()["importFile"].(string)), &file))
	if harness.Real() {
		// What others keep on the server may change under the test.
		file.Resources = slices.DeleteFunc(file.Resources, func(r map[string]string) bool { return !strings.Contains(r["name"], mark) })
	}
	require.Len(t, file.Resources, teams*objectsPerTeam)
	text, err := json.Marshal(file)
	require.NoError(t, err)

	stack := harness.NewStack(t, server.Env(), "")
	stack.WriteFile("import.json", string(text))
	stack.Run("import", "--file", "import.json", "--out", "imported.yaml", "--yes", "--skip-preview")
	stack.SetProgram(harness.ReadFile(t, filepath.Join(stack.Dir, "imported.yaml")))

	require.Len(t, stack.Resources(), teams*objectsPerTeam)
	require.Empty(t, stack.Preview("--refresh").Changes())
	require.NotContains(t, stack.Stored(), "hand-made")
}
