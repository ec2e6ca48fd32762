package clusters_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

func TestAPoolAddedInTheMiddleLeavesTheOthersAsTheyAre(t *testing.T) {
	s := anywhere(t)
	inputs, config := realPools(s, nil)
	cluster := s.Create("ClusterV2", inputs)
	before := livePools(s, cluster)

	name := config.Out().String("name")
	servers, workers := pool("servers", name, 3, "etcdRole", "controlPlaneRole"), pool("workers", name, 5, "workerRole")
	cluster.MustBeClean(edited(inputs, Props{"rkeConfig.machinePools": []Props{workers, servers}}))
	inputs = edited(inputs, Props{"rkeConfig.machinePools": []Props{servers, pool("logs", name, 0, "workerRole"), workers}})
	plan := cluster.MustPreview(inputs)
	require.Equal(t, []string{"rkeConfig.machinePools[1]"}, plan.Paths())
	require.EqualValues(t, "add", plan.Diff["rkeConfig.machinePools[1]"].Kind)

	after := livePools(s, cluster.MustUp(inputs))
	require.Equal(t, before, []rancher.Object{after[0], after[2]})
	require.Equal(t, int64(0), after[1]["quantity"], "a size of 0 is sent")
	require.Empty(t, s.Log.Warnings())
	mustStayClean(s, cluster, inputs)
}

func TestTheDefaultSizeAppliesOnlyAtCreate(t *testing.T) {
	s := anywhere(t)
	inputs, _ := realPools(s, Props{"rkeConfig.machinePools[1].quantity": nil})
	cluster := s.Create("ClusterV2", inputs)
	require.EqualValues(t, 1, livePools(s, cluster)[1].Int("quantity"))

	resize(s, cluster, 4)
	mustStayClean(s, cluster, inputs)
	cluster.MustUp(edited(inputs, Props{"rkeConfig.machinePools[1].drainBeforeDelete": true}))
	require.EqualValues(t, 4, livePools(s, cluster)[1].Int("quantity"))
	require.Empty(t, s.Log.Warnings())
}

func TestTheAutoscalersSizeIsNoDrift(t *testing.T) {
	s := anywhere(t)
	inputs, _ := realPools(s, Props{"rkeConfig.machinePools[1].autoscalingMinSize": 2, "rkeConfig.machinePools[1].autoscalingMaxSize": 9})
	cluster := s.Create("ClusterV2", inputs)
	resize(s, cluster, 8)
	mustStayClean(s, cluster, inputs)

	inputs = edited(inputs, Props{"rkeConfig.machinePools[1].autoscalingMaxSize": 12})
	require.EqualValues(t, 8, livePools(s, cluster.MustUp(inputs))[1].Int("quantity"))
	require.NotContains(t, s.Log.Warnings(), "will remove")

	inputs = edited(inputs, Props{"rkeConfig.machinePools[1].autoscalingMinSize": nil, "rkeConfig.machinePools[1].autoscalingMaxSize": nil})
	require.EqualValues(t, 5, livePools(s, cluster.MustUp(inputs))[1].Int("quantity"), "without autoscaling, the size is the program's again")
	require.Contains(t, s.Log.Warnings(), `will remove 3 of the 8 machines of the pool "workers"`)
}

func TestAnyOtherSizeIsDrift(t *testing.T) {
	s := anywhere(t)
	inputs, _ := realPools(s, nil)
	cluster := s.Create("ClusterV2", inputs)
	resize(s, cluster, 8)
	require.Equal(t, []string{"rkeConfig.machinePools[1].quantity"}, cluster.MustRefresh().MustPreview(inputs).Paths())
	require.EqualValues(t, 5, livePools(s, cluster.MustUp(inputs))[1].Int("quantity"))
}
