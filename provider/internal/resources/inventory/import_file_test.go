package inventory_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type entry struct{ Type, Name, ID string }

func (e entry) kind() string { return e.Type[strings.LastIndex(e.Type, ":")+1:] }

func importFile(s *providertest.Stack, args props) (entries []entry, names []string) {
	s.T.Helper()
	result := s.MustInvoke("getImportFile", args)
	var file struct{ Resources []entry }
	require.NoError(s.T, json.Unmarshal([]byte(result.String("json")), &file))
	require.Equal(s.T, len(file.Resources), result.Plain("count"))
	for _, e := range file.Resources {
		names = append(names, e.Name)
	}
	return file.Resources, names
}

func TestANewServerHasNothingToImportButItsAddress(t *testing.T) {
	_, names := importFile(providertest.OnSandbox(t, sandbox.Options{}), props{})
	require.Equal(t, []string{"server-url-setting"}, names)
}

func TestEveryListedKindReachesTheFileAndImportsClean(t *testing.T) {
	listed := map[string]bool{}
	for _, listing := range resources.Catalog().Listings {
		listed[listing.Of.Named()] = true
	}
	for _, c := range cases.All() {
		if !listed[c.Kind] {
			continue
		}
		t.Run(c.Name(), func(t *testing.T) {
			t.Parallel()
			s := providertest.OnSandbox(t, sandbox.Options{})
			inputs, _ := c.Declare(s)
			made := s.Create(c.Kind, inputs)
			s.Sandbox.Settle()
			s.Sandbox.ResetRequests()

			entries, _ := importFile(s, props{})
			var ids []string
			for _, e := range entries {
				imported, err := s.Import(e.kind(), e.ID)
				require.NoError(t, err, e)
				imported.MustBeClean(providertest.PropsOf(imported.Inputs))
				ids = append(ids, imported.ID)
			}
			require.Empty(t, s.Changes())
			ids = append(ids, inOneNamespace(ids)...)
			shipped, disabled := c.Stays && strings.HasSuffix(c.Kind, "Driver"), inputs["enabled"] == false && strings.HasPrefix(c.Kind, "Auth")
			leftOut := shipped || disabled || inputs["namespace"] == "kube-public"
			require.Equal(t, !leftOut, slices.Contains(ids, made.ID), "whether %s is among %v", made.ID, ids)
		})
	}
}

// inOneNamespace gives the IDs that SecretV2s have as secrets of a project.
func inOneNamespace(secretIDs []string) (ids []string) {
	for _, id := range secretIDs {
		ids = append(ids, strings.Replace(strings.TrimPrefix(id, "local."), "/", ":", 1))
	}
	return ids
}

func TestNamesAreReadableAndDistinct(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := s.Create("Project", props{"clusterId": "local", "name": "Card Payments!"})
	s.Create("Project", props{"clusterId": "local", "name": "2nd line"})
	user := s.Create("User", props{"username": "deploy-bot", "password": "correct-horse-battery"})
	s.Create("ProjectRoleTemplateBinding", props{"projectId": project.ID, "userId": user.ID, "roleTemplateId": "project-member"})
	for _, namespace := range []string{"blue", "green"} {
		s.Create("Namespace", props{"projectId": project.ID, "name": namespace})
		s.Create("ConfigMapV2", props{"clusterId": "local", "namespace": namespace, "name": "app", "data": props{"a": "1"}})
	}

	_, names := importFile(s, props{"exclude": []string{"Setting"}})
	require.ElementsMatch(t, []string{
		"deploy-bot-user", "card-payments-project", "project-2nd-line", "deploy-bot-project-member-binding",
		"blue-namespace", "green-namespace", "app-config-map", "green-app-config-map",
	}, names)
}

func TestOneClusterComesWithItsMachinesAndNothingElse(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	credential := s.Create("CloudCredential", props{"digitaloceanCredentialConfig": props{"accessToken": "do-token"}})
	config := s.Create("MachineConfigV2", props{"generateName": "small", "digitaloceanConfig": props{"region": "ams3"}})
	cluster := s.Create("ClusterV2", props{
		"name": "prod", "kubernetesVersion": "v1.34.3+rke2r1", "cloudCredentialSecretName": credential.ID,
		"rkeConfig": props{"machinePools": []props{{
			"name": "all", "etcdRole": true, "controlPlaneRole": true, "workerRole": true,
			"machineConfig": props{"kind": config.Out().String("kind"), "name": config.Out().String("name")},
		}}},
	})
	id := cluster.Out().String("clusterV1Id")
	s.Create("Project", props{"clusterId": id, "name": "inside"})
	s.Create("Project", props{"clusterId": "local", "name": "outside"})
	s.Create("Namespace", props{"projectId": id, "name": "loose"})

	_, names := importFile(s, props{"clusterId": id})
	require.ElementsMatch(t, []string{"prod-cluster", "prod-all-machines", "inside-project", "loose-namespace"}, names)

	s.Sandbox.Disconnect(id)
	s.Sandbox.Settle()
	result := s.MustInvoke("getImportFile", props{})
	require.Contains(t, result.String("json"), "inside-project", "Rancher itself holds the projects")
	require.NotContains(t, result.String("json"), "loose-namespace")
	require.Contains(t, result.String("skipped[0]"), "in prod: cluster "+id+" is unavailable")
	require.Equal(t, "Left out: "+result.String("skipped[0]"), s.Log.Warnings(), "one warning covers the whole cluster")
}

func TestEachCollectionIsListedOnce(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	user := s.Create("User", props{"username": "deploy-bot", "password": "correct-horse-battery"})
	const projects = 6
	for i := range projects {
		project := s.Create("Project", props{"clusterId": "local", "name": fmt.Sprint("team-", i)})
		s.Create("ProjectRoleTemplateBinding", props{"projectId": project.ID, "userId": user.ID, "roleTemplateId": "project-member"})
		s.Create("Namespace", props{"projectId": project.ID})
		s.Create("Secret", props{"projectId": project.ID, "data": props{"key": "dmFsdWU="}})
	}
	for call := range 2 { // the second sees what has changed since the first
		s.Sandbox.Settle()
		s.Sandbox.ResetRequests()
		entries, _ := importFile(s, props{"exclude": []string{"Setting", "User"}})
		require.Len(t, entries, 4*projects+call)

		asked := map[string]int{}
		for _, request := range s.Sandbox.Requests() {
			path, _, _ := strings.Cut(strings.ToLower(request.Path), "?")
			asked[path]++
		}
		require.Subset(t, slices.Collect(maps.Keys(asked)), []string{"/k8s/clusters/local/api/v1/namespaces", "/v3/projectroletemplatebindings", "/v3/users"})
		for path, times := range asked {
			assert.Equal(t, 1, times, path)
		}
		s.Create("Namespace", props{"projectId": "local"})
	}
}

func TestAnImportLeavesOutWhatRancherFillsIn(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	user := s.Create("User", props{"username": "deploy-bot", "password": "correct-horse-battery"})
	for kind, inputs := range map[string]props{
		"Cluster":                    {"name": "edge"},
		"GlobalRoleBinding":          {"name": "bot", "userId": user.ID, "globalRoleId": "user-base"},
		"ClusterRoleTemplateBinding": {"name": "bot", "userId": user.ID, "clusterId": "local", "roleTemplateId": "cluster-member"},
	} {
		made := s.Create(kind, inputs)
		s.Sandbox.Settle()
		imported, err := s.Import(kind, made.ID)
		require.NoError(t, err)
		assert.ElementsMatch(t, slices.Collect(maps.Keys(inputs)), slices.Collect(maps.Keys(imported.Inputs.AsMap())), kind)
	}
}
