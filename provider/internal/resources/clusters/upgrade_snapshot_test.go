package clusters_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// beforeUpgrade returns a cluster that runs, and the inputs that upgrade it.
func beforeUpgrade(s *Stack) (cluster *Resource, upgrade Props) {
	inputs := withPools(s, Props{"snapshotBeforeUpgrade": true})
	return s.Create("ClusterV2", inputs), inputs.With(Props{"kubernetesVersion": newer})
}

func snapshotsAskedOf(s *Stack, cluster *Resource) int {
	return int(specOf(s, cluster).Int("rkeConfig", "etcdSnapshotCreate", "generation"))
}

func TestAnUpgradeComesAfterItsSnapshot(t *testing.T) {
	slowly(t, func(s *Stack) {
		cluster, upgrade := beforeUpgrade(s)
		require.True(s.T, cluster.MustPreview(upgrade).Outputs.At("upgradeSnapshot").IsComputed())
		require.Zero(s.T, snapshotsAskedOf(s, cluster))

		name := cluster.MustUp(upgrade).Out().String("upgradeSnapshot")
		require.Contains(s.T, name, "edge-local-on-demand")
		mustStayClean(s, cluster, upgrade)
		cluster.MustUp(edited(upgrade, Props{"labels.team": "blue"}))
		require.Equal(s.T, name, cluster.MustRefresh().Out().String("upgradeSnapshot"))
		require.NotContains(s.T, fmt.Sprint(cluster.Out().Plain("annotations")), "upgrade-snapshot")

		back := restoring(upgrade.With(Props{"kubernetesVersion": version}), name, Props{"restoreRkeConfig": "kubernetesVersion"})
		cluster.MustUp(back)
		require.Equal(s.T, 1, snapshotsAskedOf(s, cluster), "neither a label nor a restore takes one")
		require.NotEqual(s.T, name, cluster.MustUp(back.With(Props{"kubernetesVersion": newer})).Out().String("upgradeSnapshot"))
		require.Equal(s.T, 2, snapshotsAskedOf(s, cluster))
	})
}

func TestAFailedSnapshotStopsTheUpgrade(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster, upgrade := beforeUpgrade(s)
		s.Sandbox.FailSnapshots("edge", "no space left")
		require.ErrorContains(s.T, cluster.Up(upgrade), "snapshotBeforeUpgrade: the cluster stays on "+version+": the snapshot failed: no space left")
		require.Equal(s.T, version, specOf(s, cluster).String("kubernetesVersion"))

		s.Sandbox.Settle()
		s.Sandbox.FailSnapshots("edge", "")
		require.NotEmpty(s.T, cluster.MustUp(upgrade).Out().String("upgradeSnapshot"))
		require.Equal(s.T, newer, specOf(s, cluster).String("kubernetesVersion"))
	})
}

func TestAnInterruptedUpgradeTakesOneSnapshot(t *testing.T) {
	refuse := func(skip int) func(*Stack, *Resource) {
		return func(s *Stack, _ *Resource) {
			s.Sandbox.Inject(sandbox.Fault{Method: "PATCH", Path: "clusters/edge", Skip: skip, Status: http.StatusBadRequest})
		}
	}
	for name, c := range map[string]struct {
		interrupt func(*Stack, *Resource)
		meanwhile func(*Stack, *Resource)
		snapshots int
	}{
		"during the snapshot":       {interrupt: func(s *Stack, _ *Resource) { s.Sandbox.HoldCluster("edge") }, snapshots: 1},
		"before its name is stored": {interrupt: refuse(1), snapshots: 1},
		"before the version":        {interrupt: refuse(2), snapshots: 1},
		"during the upgrade":        {interrupt: func(s *Stack, _ *Resource) { s.Sandbox.Inject(sandbox.Fault{Path: "machinedeployments", Status: 400}) }, snapshots: 1},
		"unless a day has passed":   {refuse(2), func(*Stack, *Resource) { time.Sleep(25 * time.Hour) }, 2},
		"unless it has been deleted": {refuse(2), func(s *Stack, cluster *Resource) {
			path := "/k8s/clusters/local/apis/rke.cattle.io/v1/namespaces/fleet-default/etcdsnapshots/"
			s.Edit(path+cluster.MustRefresh().Out().String("upgradeSnapshot")+"/status", Props{"status": Props{"missing": true}})
		}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *Stack) {
				cluster, upgrade := beforeUpgrade(s)
				cluster.Timeout = time.Minute
				c.interrupt(s, cluster)
				require.Error(s.T, cluster.Up(upgrade))
				require.Equal(s.T, name == "during the upgrade", specOf(s, cluster).String("kubernetesVersion") == newer)
				s.Sandbox.ReleaseCluster("edge")
				if c.meanwhile != nil {
					c.meanwhile(s, cluster)
				}
				require.NotEmpty(s.T, cluster.MustUp(upgrade).Out().String("upgradeSnapshot"))
				require.Equal(s.T, c.snapshots, snapshotsAskedOf(s, cluster))
			})
		})
	}
}

func TestNoSnapshotIsTakenUnaskedOrOfAClusterThatNeverRan(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster, upgrade := beforeUpgrade(s)
		cluster.MustUp(upgrade.With(Props{"snapshotBeforeUpgrade": nil}))
		require.Zero(s.T, snapshotsAskedOf(s, cluster))

		inputs := custom(s, Props{"name": "empty", "snapshotBeforeUpgrade": true})
		empty := s.Resource("ClusterV2", "empty").MustUp(inputs).MustUp(inputs.With(Props{"kubernetesVersion": newer}))
		require.Zero(s.T, snapshotsAskedOf(s, empty))
		require.Contains(s.T, s.Log.Warnings(), "the cluster has never been up")
	})
}
