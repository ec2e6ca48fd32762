package guarantees

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	rancher2 "github.com/pulumi/pulumi-rancher2"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
)

func TestTheWrongClusterIDNamesTheRightOutput(t *testing.T) {
	forCases(t, 24, func(t *testing.T, c cases.Case) {
		inputs := catalog.Resource(c.Kind).Signature().Inputs
		name, given := "clusterId", func(id string) any { return id }
		if inputs.Child(name) == nil {
			name, given = "clusterIds", func(id string) any { return []string{id} }
		}
		if inputs.Child(name) == nil {
			t.Skip("it names no cluster")
		}
		live(t, c, func(l *life) {
			cluster := l.Create("ClusterV2", Props{"name": "mistaken", "kubernetesVersion": "v1.34.3+rke2r1"})
			preview := func(id string) error {
				l.Configure(nil)
				l.Log.Reset()
				l.Sandbox.ResetRequests()
				_, err := l.subject.Preview(l.first.With(Props{name: given(id)}))
				return err
			}
			advice := `^` + name + `(\[0\])?: .*clusterV1Id`

			require.Regexp(l.T, advice, preview("mistaken"), "the cluster's name")
			if err := preview(cluster.ID); err != nil {
				require.Regexp(l.T, advice, err, "its own ID")
			} else {
				require.Contains(l.T, inputDescription(c.Kind, name), "own ID", "only a resource that says so takes that")
			}
			if preview("not-made-yet") == nil {
				require.Regexp(l.T, "(?m)"+advice, l.Log.Warnings())
			}
			for _, id := range []string{"local", cluster.Out().String("clusterV1Id")} {
				_ = preview(id) // the resource may have its own reasons against this cluster
				for _, request := range l.Sandbox.Requests() {
					require.NotEqual(l.T, "/v3/clusters", request.Path, "a well-formed ID needs no list")
				}
			}
		})
	})
}

type describedResources map[string]struct {
	InputProperties map[string]struct{ Description string }
}

var described = sync.OnceValue(func() describedResources {
	var schema struct{ Resources describedResources }
	must(schema, json.Unmarshal([]byte(rancher2.Schema), &schema))
	return schema.Resources
})

func inputDescription(kind, name string) string {
	return strings.ReplaceAll(described()[string(engine.Token(kind))].InputProperties[name].Description, "\n", " ")
}
