package inventory_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/bridged"
)

type object = map[string]any

func stateOf(t *testing.T, resources ...object) string {
	text, err := json.Marshal(object{"version": 4, "resources": resources})
	require.NoError(t, err)
	return string(text)
}

func managed(module, terraformType, name string, instances ...object) object {
	return object{"module": module, "mode": "managed", "type": terraformType, "name": name, "instances": instances}
}

func withID(key any, id string) object {
	instance := object{"attributes": object{"id": id}}
	if key != nil {
		instance["index_key"] = key
	}
	return instance
}

func snake(name string) string {
	return strings.ToLower(regexp.MustCompile(`([a-z])([A-Z])`).ReplaceAllString(name, "${1}_$2"))
}

func TestEachResourceOfTheTerraformProviderMovesIn(t *testing.T) {
	surface, kinds := bridged.ReadSurface(t), map[string]bool{}
	for _, c := range cases.All() {
		if _, has := surface.Resources["rancher2:index/"+strings.ToLower(c.Kind[:1])+c.Kind[1:]+":"+c.Kind]; !has {
			continue
		}
		kinds[c.Kind] = true
		t.Run(c.Name(), func(t *testing.T) {
			t.Parallel()
			s := providertest.OnSandbox(t, sandbox.Options{})
			instance, id := withID(nil, "some-id"), ""
			whyNot := resources.Catalog().Resource(c.Kind).Signature().NoImport
			if whyNot == "" {
				inputs, _ := c.Declare(s)
				made := s.Create(c.Kind, inputs)
				s.Sandbox.Settle()
				id = made.ID
				attributes := object{"id": id}
				for name, value := range made.Outputs.All {
					if value.IsString() {
						attributes[snake(name)] = value.AsString()
					}
				}
				instance["attributes"] = attributes
			}
			args := props{"terraformState": stateOf(t, managed("", "rancher2_"+snake(c.Kind), "my_name", instance))}
			entries, names := importFile(s, args)
			if whyNot != "" {
				require.Empty(t, entries)
				require.Contains(t, s.Log.Warnings(), whyNot)
				return
			}
			require.Equal(t, []string{"my_name"}, names, s.Log.Warnings())
			imported, err := s.Import(entries[0].kind(), entries[0].ID)
			require.NoError(t, err)
			require.Equal(t, id, imported.ID)
		})
	}
	require.Len(t, kinds, len(surface.Resources))
}

func TestTerraformsNamesAreKeptAndTheRestIsExplained(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	project := func() string { return s.Create("Project", props{"clusterId": "local"}).ID }
	first, deposed := project(), withID(nil, project())
	deposed["deposed"] = "00000001"
	lookup := managed("", "rancher2_project", "looked_up", withID(nil, project()))
	lookup["mode"] = "data"
	state := stateOf(t,
		managed("", "rancher2_project", "main", withID(nil, first), deposed),
		managed("", "rancher2_setting", "main", withID(nil, "server-url")),
		managed("", "rancher2_project", "counted", withID(0, project()), withID(1, "local:p-gone")),
		managed(`module.team["module.eu"].module.base[0]`, "rancher2_project", "each", withID("a b", project()), withID("a.b", project())),
		managed("", "rancher2_project", "again", withID(nil, first)),
		managed("", "rancher2_node_pool", "old", withID(nil, "c-1:np-1")),
		managed("", "rancher2_user", "blank", object{}),
		managed("", "rancher2_feature", "excluded", withID(nil, "fleet")),
		managed("", "gitlab_project", "other", object{"attributes": object{"id": 7}}),
		lookup,
	)
	args := props{"terraformState": "\ufeff" + state + "\r\n", "exclude": []string{"Feature"}}

	_, names := importFile(s, args)
	require.Equal(t, []string{"main", "main-setting", "counted-0", "team-module-eu-base-0-each-a-b", "team-module-eu-base-0-each-a-b-2"}, names)
	result := s.MustInvoke("getImportFile", args)
	require.Contains(t, result.String("json"), `"logicalName": "main"`)
	require.Len(t, result.Plain("skipped"), 5)
	for path, reason := range map[string]string{
		"skipped[0]": "rancher2_project.main: it is a deposed object",
		"skipped[1]": "rancher2_project.counted[1]: there is no Project",
		"skipped[2]": "rancher2_project.again: it is the same object as rancher2_project.main",
		"skipped[3]": "rancher2_node_pool.old: this provider has no such resource",
		"skipped[4]": "rancher2_user.blank: the state has no ID",
	} {
		assert.Contains(t, result.String(path), reason)
	}
}

func TestABadTerraformStateIsRefusedWithoutAQuote(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	for text, reason := range map[string]string{
		``:                                       "empty",
		`hunter2.tfstate`:                        "is not JSON",
		`{"version": 4, "password": "hunter2`:    "cut short",
		`["hunter2"]`:                            "has no `version`",
		`{"format_version": "hunter2"}`:          "terraform state pull",
		`{"version": 3, "lineage": "hunter2"}`:   "format version 4",
		`{"version": 4, "resources": "hunter2"}`: "`resources` has the wrong type",
	} {
		_, err := s.Invoke("getImportFile", props{"terraformState": text})
		require.ErrorContains(t, err, "terraformState", text)
		assert.ErrorContains(t, err, reason)
		assert.NotContains(t, err.Error(), "hunter2")
	}
	_, err := s.Invoke("getImportFile", props{"terraformState": stateOf(t), "clusterId": "local"})
	require.ErrorContains(t, err, "does not go with terraformState")
}

func TestPartsKeepApartWhatWouldReferInACircle(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	args := props{"exclude": []string{"Setting"}}
	s.Create("ConfigMapV2", props{"clusterId": "local", "name": "app", "data": props{"a": "1"}})
	result := s.MustInvoke("getImportFile", args)
	require.Equal(t, []any{result.String("json")}, result.Plain("parts"))

	s.Create("SecretV2", props{"clusterId": "local", "name": "app", "data": props{"a": "1"}})
	result = s.MustInvoke("getImportFile", args)
	require.Len(t, result.Plain("parts"), 2)
	require.Contains(t, result.String("parts[0]"), "app-secret")
	require.NotContains(t, result.String("parts[0]"), "app-config-map")
	require.Contains(t, result.String("parts[1]"), "app-config-map")
}
