//go:build real

package realtest

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// What the sandbox then holds is tried too, which reaches the kinds that are written through Norman.
func TestKubernetesStoresEveryBodyOfEveryCase(t *testing.T) {
	t.Parallel()
	defined, bodies := rancherDefinitions(t), map[string]int{}
	for _, c := range cases.All() {
		s, replay := providertest.OnSandbox(t, sandbox.Options{}), newReplay(defined)
		first, second := c.Declare(s)
		r := s.Resource(c.Kind, "subject")
		for step, inputs := range []Props{first, first, second} {
			before := s.Sandbox.Revision()
			if step == 1 && c.Drift != nil {
				c.Drift(s, r)
				r.MustRefresh()
			}
			r.MustUp(inputs)
			s.Sandbox.Settle()
			for _, stored := range s.Sandbox.Stored() {
				if stored.Revision > before {
					assert.Empty(t, replay.misfitsOf(stored.Resource, stored.Object), "%s: the sandbox's %s", c.Name(), stored.Resource)
				}
			}
		}
		require.NoError(t, s.Destroy(), c.Name())
		for _, request := range s.Sandbox.Writes() {
			assert.Empty(t, replay.misfits(request), "%s: %+v", c.Name(), request)
		}
		for resource, count := range replay.bodies {
			bodies[resource] += count
		}
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(defined)), slices.Collect(maps.Keys(bodies)), "the kinds that were checked")
}

func TestEachKindOfMisfitIsFound(t *testing.T) {
	t.Parallel()
	const clusters = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"
	defined := rancherDefinitions(t)
	for body, want := range map[string]string{
		`{"spec": {"rkeConfig": {"etcd": {"snapshotRetension": 1}}}}`:                                                 `unknown field "spec.rkeConfig.etcd.snapshotRetension"`,
		`{"spec": {"enableNetworkPolicy": "yes"}}`:                                                                    "must be of type boolean",
		`{"spec": {"rkeConfig": {"machinePools": [{"name": "a", "machineConfigRef": {}, "autoscalingMinSize": 1}]}}}`: "AutoscalingMinSize",
		`{"metadata": {"selfLink": "/a"}}`:                                                                            "dropped: .metadata.selfLink",
	} {
		misfits := newReplay(defined).misfits(sandbox.Request{Method: http.MethodPatch, Path: clusters + "/a", Body: body})
		assert.Contains(t, strings.Join(misfits, "\n"), want)
	}
}
