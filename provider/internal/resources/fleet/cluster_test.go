package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/require"
)

const managed = "/k8s/clusters/local/apis/management.cattle.io/v3/clusters/"

func TestAFleetClusterPausesAndLabelsAndLeavesTheClusterAsItWas(t *testing.T) {
	slowly(t, func(s *Stack) {
		id := readyCluster(s, Props{"region": "eu"})
		path := inDefault + "clusters/" + id
		before, inputs := s.Get(path), Props{"clusterId": id, "paused": true, "labels": Props{"wave": "1"}}
		cluster := s.Create("FleetCluster", inputs)
		require.True(t, s.Get(path).Bool("spec", "paused"))
		require.Equal(t, id, cluster.Out().String("name"))
		require.Empty(t, s.Log.Warnings())

		s.Edit(path, Props{"metadata": Props{"annotations": Props{"by": "ui"}}})
		s.Sandbox.Settle()
		cluster.MustRefresh().MustBeClean(inputs)
		s.Create("FleetHelmOp", ingress.With(Props{"targets": []Props{{"clusterSelector": Props{"matchLabels": Props{"wave": "1"}}}}}))
		require.Contains(t, s.Log.Warnings(), "these clusters are paused in Fleet")

		cluster.MustUp(inputs.With(Props{"paused": nil, "labels": Props{"wave": "1", "region": "us"}}))
		require.Nil(t, s.Get(path).Get("spec", "paused"))
		require.Contains(t, s.Log.Warnings(), "the cluster itself has region=eu")

		require.NoError(t, cluster.Destroy())
		require.Equal(t, before.Get("metadata", "labels"), s.Get(path).Get("metadata", "labels"))
		require.Equal(t, before.UID(), s.Get(path).UID())
	})
}

func TestAFleetClusterWaitsForItsClusterAndFollowsIt(t *testing.T) {
	slowly(t, func(s *Stack) {
		id, cluster := s.PendingCluster(), s.Resource("FleetCluster", "edge")
		inputs := Props{"clusterId": id, "paused": true}
		require.NoError(t, s.Meanwhile(func() error { return cluster.Up(inputs) }, "to join Fleet", func() { s.Sandbox.Connect(id) }))

		s.Create("FleetWorkspace", Props{"name": "stores"})
		s.Edit(managed+id, Props{"spec": Props{"fleetWorkspaceName": "stores"}})
		// Rancher makes the object anew in the other workspace.
		s.Sandbox.Do("DELETE", inDefault+"clusters/"+id, nil)
		_, err := s.Admin.Post(s.T.Context(), inFleet+"stores/clusters", Props{
			"apiVersion": "fleet.cattle.io/v1alpha1", "kind": "Cluster", "spec": Props{},
			"metadata": Props{"name": id, "labels": Props{"management.cattle.io/cluster-name": id}},
		})
		require.NoError(s.T, err)
		require.Equal(t, "stores", cluster.MustRefresh().MustUp(inputs).Out().String("workspace"))
		require.True(t, s.Get(inFleet+"stores/clusters/"+id).Bool("spec", "paused"))

		s.Sandbox.Do("DELETE", "/v3/clusters/"+id, nil)
		s.Sandbox.Do("DELETE", inFleet+"stores/clusters/"+id, nil)
		s.Sandbox.Settle()
		require.Empty(t, cluster.MustRefresh().ID)
	})
}
