package nodes_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	Props = stories.Props
	Stack = stories.Stack
)

const (
	cluster = "fleet-default/edge"
	worker  = "edge-workers-1"
)

// inCluster tells a story about three servers and five workers.
func inCluster(t *testing.T, changes Props, story func(s *Stack)) {
	stories.InFakeTime(t, func(s *Stack) {
		s.Create("ClusterV2", stories.WithPools(s, changes))
		s.Sandbox.Settle()
		story(s)
	})
}

func machines(s *Stack, filter Props) (found []rancher.Object) {
	for _, machine := range s.MustInvoke("getMachines", filter.With(Props{"clusterId": cluster})).Plain("machines").([]any) {
		found = append(found, machine.(map[string]any))
	}
	return found
}

func names(s *Stack, filter Props) []string { return rancher.Pluck(machines(s, filter), "name") }

func isCordoned(s *Stack, name string) bool {
	return rancher.Find(machines(s, Props{}), name, "name").Bool("cordoned")
}

// nodeOf returns a node's ID, and its path in Kubernetes.
func nodeOf(s *Stack, name string) (id, path string) {
	nodes, err := s.Admin.List(s.T.Context(), "/v3/nodes")
	require.NoError(s.T, err)
	id = rancher.Find(nodes, name, "nodeName").String("id")
	return id, "/k8s/clusters/local/apis/management.cattle.io/v3/namespaces/" + strings.Replace(id, ":", "/nodes/", 1)
}

func actInTheUI(s *Stack, name, action string) {
	id, _ := nodeOf(s, name)
	_, err := s.Admin.Post(s.T.Context(), "/v3/nodes/"+id+"?action="+action, Props{})
	require.NoError(s.T, err)
	s.Sandbox.Settle()
}

func sicken(s *Stack, name string) {
	_, path := nodeOf(s, name)
	s.Edit(path, Props{"status": Props{"conditions": []Props{{"type": "Ready", "status": "Unknown", "message": "Kubelet stopped posting node status."}}}})
}

func TestGetMachines(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		sicken(s, "edge-servers-2")
		servers := machines(s, Props{"role": "etcd"})
		require.Equal(s.T, []string{"edge-servers-1", "edge-servers-2", "edge-servers-3"}, rancher.Pluck(servers, "nodeName"))
		require.Subset(s.T, servers[0], rancher.Object{
			"pool": "servers", "roles": []any{"etcd", "controlPlane"}, "kubernetesVersion": stories.Version, "phase": "Running", "healthy": true, "message": "",
		})
		require.Contains(s.T, servers[0].String("ipAddress"), "192.0.2.")
		require.Subset(s.T, servers[1], rancher.Object{"healthy": false, "message": "the node is not ready: Kubelet stopped posting node status."})
		require.Len(s.T, machines(s, Props{"pool": "workers"}), 5)
		_, err := s.Invoke("getMachines", Props{"clusterId": cluster, "pool": "worker"})
		require.ErrorContains(s.T, err, `did you mean "workers"?`)
		_, err = s.Invoke("getMachines", Props{"clusterId": "local"})
		require.ErrorContains(s.T, err, "imported or hosted")
	})
}

func TestANodeIsDrainedWhileTheResourceExists(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		inputs := Props{"clusterId": cluster, "nodeName": worker}
		maintenance := s.Create("NodeMaintenance", inputs)
		_, path := nodeOf(s, worker)
		require.Equal(s.T, "True", s.Get(path).Condition("Drained").String("status"))
		require.EqualValues(s.T, -1, s.Get(path).Int("spec", "nodeDrainInput", "gracePeriod"))

		s.Sandbox.ResetRequests()
		maintenance.MustUp(inputs.With(Props{"timeout": 30}))
		require.Empty(s.T, s.Changes(), "a drained node is not drained again")

		actInTheUI(s, worker, "uncordon")
		require.Equal(s.T, true, maintenance.MustRefresh().MustUp(inputs).Out().Plain("drained"))
		require.True(s.T, isCordoned(s, worker))

		const next = "edge-workers-2"
		actInTheUI(s, next, "cordon")
		s.Sandbox.ResetRequests()
		maintenance.MustUp(inputs.With(Props{"nodeName": next}))
		require.Contains(s.T, s.Changes()[0].Path, "uncordon", "the old node returns first")
		require.NoError(s.T, maintenance.Destroy())
		require.False(s.T, isCordoned(s, worker))
		require.True(s.T, isCordoned(s, next), "it was cordoned before")
	})
}

func TestADrainThatFailsIsTriedAgain(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		inputs, maintenance := Props{"clusterId": cluster, "nodeName": worker}, s.Resource("NodeMaintenance", "patching")
		maintenance.Timeout = time.Minute
		s.Sandbox.FailDrains(worker, "cannot delete Pods with local storage (use --delete-emptydir-data to override): shop/cache")
		require.ErrorContains(s.T, maintenance.Up(inputs), "shop/cache\nTo go on, set deleteEmptyDirData")
		s.Sandbox.FailDrains(worker, "the server is unable to handle the request")
		require.ErrorContains(s.T, maintenance.Up(inputs), "unable to handle the request")
		s.Sandbox.FailDrains(worker, "")
		emptying := inputs.With(Props{"deleteEmptyDirData": true})
		maintenance.MustUp(emptying).MustBeClean(emptying)
		_, path := nodeOf(s, worker)
		require.True(s.T, s.Get(path).Bool("spec", "nodeDrainInput", "deleteLocalData"))
		require.NoError(s.T, maintenance.Destroy())
		require.False(s.T, isCordoned(s, worker))

		s.Sandbox.FailDrains(worker, "the server is unable to handle the request")
		stuck := s.Resource("NodeMaintenance", "stuck")
		stuck.Timeout = time.Minute
		require.Error(s.T, stuck.Up(inputs))
		require.NoError(s.T, stuck.Destroy())
		require.False(s.T, isCordoned(s, worker))
	})
}

func TestDenyRefusesADrainAndAReplacement(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		s.Configure(Props{"disruptionPolicy": "deny"})
		node, machine := Props{"clusterId": cluster, "nodeName": worker}, Props{"clusterId": cluster, "machineName": "edge-workers-2"}
		s.Sandbox.ResetRequests()
		require.ErrorContains(s.T, s.Resource("NodeMaintenance", "a").Up(node), `will evict the pods of the node "edge-workers-1"`)
		require.ErrorContains(s.T, s.Resource("MachineReplacement", "a").Up(machine), `will replace the machine "edge-workers-2"`)
		require.Empty(s.T, s.Changes())

		maintenance := s.Create("NodeMaintenance", node.With(Props{"drain": false}))
		maintenance.MustUp(node.With(Props{"allowDisruption": true})).MustUp(node)
		s.Create("MachineReplacement", machine.With(Props{"allowDisruption": true})).MustUp(machine)
		actInTheUI(s, worker, "uncordon")
		require.ErrorContains(s.T, maintenance.Up(node.With(Props{"timeout": 30})), "set allowDisruption")
		require.NoError(s.T, maintenance.Destroy())
	})
}

func TestMistakesInAMaintenance(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		for says, change := range map[string]Props{
			"timeout: must be from 1 to 10800": {"timeout": 0},
			"gracePeriod: must be a number":    {"gracePeriod": -2},
			`did you mean "edge-workers-3"?`:   {"nodeName": "edge-worker-3"},
		} {
			require.ErrorContains(s.T, s.Resource("NodeMaintenance", "a").Up(Props{"clusterId": cluster, "nodeName": worker}.With(change)), says)
		}
	})
}

func TestAMachineIsReplacedOnce(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		inputs, replacement := Props{"clusterId": cluster, "machineName": worker}, s.Resource("MachineReplacement", "broken")
		replacement.Timeout = time.Minute
		s.Sandbox.HoldCluster("edge")
		require.ErrorContains(s.T, replacement.Up(inputs), "waiting for a healthy successor")
		s.Sandbox.ReleaseCluster("edge")
		s.Sandbox.ResetRequests()
		require.Equal(s.T, "edge-workers-6", replacement.MustUp(inputs).Out().String("successorNodeName"))
		replacement.MustRefresh().MustBeClean(inputs)
		require.NoError(s.T, replacement.Destroy())
		require.Empty(s.T, s.Changes())
		require.Equal(s.T, []string{"edge-workers-2", "edge-workers-3", "edge-workers-4", "edge-workers-5", "edge-workers-6"}, names(s, Props{"pool": "workers"}))
	})
}

func TestReplacementsTakeTurns(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		var all sync.WaitGroup
		successors := make([]string, 3)
		for i, name := range names(s, Props{"role": "etcd"}) {
			replacement := s.Resource("MachineReplacement", name)
			all.Go(func() {
				assert.NoError(s.T, replacement.Up(Props{"clusterId": cluster, "machineName": name}))
				successors[i] = replacement.Out().String("successorName")
			})
		}
		all.Wait()
		require.ElementsMatch(s.T, []string{"edge-servers-4", "edge-servers-5", "edge-servers-6"}, successors)
	})
}

func mustRefuse(s *Stack, machine, says string) {
	s.Sandbox.ResetRequests()
	s.Log.Reset()
	inputs, replacement := Props{"clusterId": cluster, "machineName": machine, "allowDisruption": true}, s.Resource("MachineReplacement", "refused")
	replacement.MustPreview(inputs)
	require.Contains(s.T, s.Log.Warnings(), says)
	require.ErrorContains(s.T, replacement.Up(inputs), says)
	require.Empty(s.T, s.Changes())
}

func TestAReplacementKeepsEtcdsQuorum(t *testing.T) {
	inCluster(t, nil, func(s *Stack) {
		sicken(s, "edge-servers-2")
		mustRefuse(s, "edge-servers-1", "it needs 2 of its 3 machines, and 1 of the others are healthy")
		mustRefuse(s, "edge-server-3", `did you mean "edge-servers-3"?`)

		s.Sandbox.Inject(sandbox.Fault{Path: "/v3/nodes", Status: http.StatusForbidden, Times: 2})
		sick := Props{"clusterId": cluster, "machineName": "edge-servers-2"}
		require.Error(s.T, s.Resource("MachineReplacement", "blind").Up(sick), "health that cannot be read is not assumed")
		s.Create("MachineReplacement", sick)
	})
}

func TestAReplacementSparesTheLastOfARole(t *testing.T) {
	inCluster(t, Props{
		stories.Servers: stories.Pool("etcd", "small", 1, "etcdRole"), stories.Workers: stories.Pool("api", "small", 1, "controlPlaneRole", "workerRole"),
	}, func(s *Stack) {
		mustRefuse(s, "edge-etcd-1", "etcd would lose its quorum")
		mustRefuse(s, "edge-api-1", "no healthy control-plane machine other than")
	})
}

func TestAMachineThatJoinedByCommandIsNotReplaced(t *testing.T) {
	stories.InFakeTime(t, func(s *Stack) {
		s.Sandbox.Connect("edge")
		s.Create("ClusterV2", stories.Custom(s, Props{"waitFor": "ready"}))
		mustRefuse(s, names(s, Props{})[0], "no pool would make its successor")
	})
}
