//go:build real

package realtest

import (
	"net/http"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

const definitionsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// definitions are CRDs by "<plural>.<group>".
type definitions map[string]rancher.Object

var installed struct {
	sync.Mutex
	definitions
}

// rancherDefinitions gives the real cluster the CRDs of Rancher, and those of Fleet that the provider writes.
func rancherDefinitions(t *testing.T) definitions {
	installed.Lock()
	defer installed.Unlock()
	if installed.definitions != nil {
		return installed.definitions
	}
	all := readDefinitions(t)
	for name, definition := range all {
		status, answer := kube.Do(http.MethodPost, definitionsPath, definition)
		require.Equal(t, http.StatusCreated, status, "%s: %v", name, answer["message"])
	}
	for name := range all {
		require.Eventually(t, func() bool {
			_, definition := kube.Do(http.MethodGet, definitionsPath+"/"+name, nil)
			return rancher.Object(definition).Condition("Established").String("status") == "True"
		}, time.Minute, 10*time.Millisecond, name)
	}
	installed.definitions = all
	return all
}

func readDefinitions(t *testing.T) definitions {
	files, err := os.ReadDir(recorded.DefinitionsPath(t, "rancher", "crds"))
	require.NoError(t, err)
	all := definitions{}
	for _, file := range files {
		kind := recorded.ReadDefinition[struct {
			Group, Version, Kind, Plural, Scope string
			Subresources                        []string
			OpenAPIV3Schema                     object
		}](t, "rancher", "crds", file.Name())
		name, subresources := kind.Plural+"."+kind.Group, object{}
		for _, subresource := range kind.Subresources {
			subresources[subresource] = object{}
		}
		all[name] = object{"metadata": object{"name": name}, "spec": object{
			"group": kind.Group, "scope": kind.Scope, "names": object{"kind": kind.Kind, "plural": kind.Plural},
			"versions": []any{object{
				"name": kind.Version, "served": true, "storage": true, "subresources": subresources,
				"schema": object{"openAPIV3Schema": kind.OpenAPIV3Schema},
			}},
		}}
	}
	for _, definition := range recorded.ReadDefinition[struct{ Items []rancher.Object }](t, "lab", "crds", "fleet.cattle.io.json").Items {
		if name := definition.String("metadata", "name"); slices.Contains([]string{"gitrepos.fleet.cattle.io", "clustergroups.fleet.cattle.io"}, name) {
			all[name] = definition
		}
	}
	require.Len(t, all, 17)
	return all
}
