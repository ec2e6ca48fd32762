package clusters_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestSyncWaitsUntilTheClustersOwnAPIAnswers(t *testing.T) {
	s := onSandbox(t)
	id := s.Create("ClusterV2", custom(s, nil)).Out().String("clusterV1Id")
	s.Sandbox.Inject(sandbox.Fault{Path: id + "/version", Times: 2, Body: `{"Code": {"Code": "ClusterUnavailable", "Status": 503}, "Message": "cluster not provisioned"}`})
	sync, inputs := s.Resource("ClusterSync", "edge"), Props{"clusterId": id, "waitCatalogs": true}
	require.NoError(t, s.Meanwhile(func() error { return sync.Up(inputs) }, "waiting for at least one control plane", func() {
		require.NoError(t, s.Sandbox.RegisterNodes(id, sandbox.Node{Name: "one", Etcd: true, ControlPlane: true, Worker: true}))
	}))

	out := sync.Out()
	require.Equal(t, "Default", s.Get("/v3/projects/"+out.String("defaultProjectId")).String("name"))
	require.Equal(t, "System", s.Get("/v3/projects/"+out.String("systemProjectId")).String("name"))
	require.Equal(t, []any{"control_plane", "etcd", "worker"}, out.Plain("nodes[0].roles"))
	require.Equal(t, version, out.String("nodes[0].systemInfo.kubelet_version"))

	s.Sandbox.Disconnect(id)
	require.Equal(t, "update", sync.MustRefresh().MustPreview(inputs).Step, "a cluster that has gone offline is waited for again")
	s.Sandbox.Connect(id)
	sync.MustUp(inputs).MustRefresh().MustBeClean(inputs)
}

func TestSyncOnAClusterThatDoesNotExistFails(t *testing.T) {
	s := anywhere(t)
	require.ErrorContains(t, s.Resource("ClusterSync", "none").Up(Props{"clusterId": "c-m-missing"}), "c-m-missing")
}

func TestSyncCountsOnlyConfirmationsInARow(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		id := s.Create("ClusterV2", withPools(s, nil)).Out().String("clusterV1Id")
		start := time.Now()
		time.AfterFunc(7*time.Second, func() { s.Sandbox.Disconnect(id) })
		time.AfterFunc(20*time.Second, func() { s.Sandbox.Connect(id) })
		s.Create("ClusterSync", Props{"clusterId": id, "stateConfirm": 3})
		require.WithinRange(s.T, time.Now(), start.Add(30*time.Second), start.Add(35*time.Second))
		require.Contains(s.T, s.Log.All(), "2 of 3 confirmations")
	})
}

func TestSyncWaitsForACatalogThatIsNotDownloaded(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		s.Create("CatalogV2", Props{"clusterId": "local", "name": "oci", "url": "oci://charts.example.com/platform"})
		sync := s.Create("ClusterSync", Props{"clusterId": "local", "waitCatalogs": true})

		s.Sandbox.Settle()
		s.Edit("/k8s/clusters/local/apis/catalog.cattle.io/v1/clusterrepos/oci/status", Props{"status": Props{"conditions": []Props{
			{"type": "Downloaded", "status": "True"}, {"type": "OCIDownloaded", "status": "False", "message": "too many requests"},
		}}})
		sync.Timeout = time.Minute
		err := sync.Up(Props{"clusterId": "local", "waitCatalogs": true, "stateConfirm": 2})
		require.ErrorContains(s.T, err, "waiting for the catalog oci: too many requests")
	})
}
