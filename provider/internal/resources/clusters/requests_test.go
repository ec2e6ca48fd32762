package clusters_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// snapshotted returns a cluster that runs, and the name of its one snapshot.
func snapshotted(s *Stack, name string) (cluster *Resource, inputs Props, snapshot string) {
	s.Sandbox.Connect(name)
	inputs = custom(s, Props{"name": name, "waitFor": "ready", "labels.team": "red", "rkeConfig.etcdSnapshotCreate.generation": 1})
	cluster = s.Resource("ClusterV2", name).MustUp(inputs)
	s.Sandbox.Settle()
	return cluster, inputs, s.MustInvoke("getEtcdSnapshots", Props{"clusterId": cluster.ID}).String("snapshots[0].name")
}

func restoring(inputs Props, name string, more Props) Props {
	return edited(inputs, Props{"rkeConfig.etcdSnapshotRestore": Props{"name": name, "generation": 1}.With(more)})
}

func TestARestoreIsCheckedBeforeItIsWritten(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster, inputs, good := snapshotted(s, "edge")
		_, _, foreign := snapshotted(s, "other")
		path := "/k8s/clusters/local/apis/rke.cattle.io/v1/namespaces/fleet-default/etcdsnapshots/" + good
		refused := func(inputs Props, says string) {
			s.Sandbox.ResetRequests()
			require.ErrorContains(s.T, cluster.Up(inputs), says)
			require.Empty(s.T, s.Changes())
		}
		_, err := cluster.Preview(restoring(inputs, "no-such-snapshot", nil))
		require.ErrorContains(s.T, err, `rkeConfig.etcdSnapshotRestore.name: the cluster "edge" has no snapshot "no-such-snapshot"; its newest are `+good)
		refused(restoring(inputs, foreign, nil), "has no snapshot")
		refused(restoring(inputs, s.Get(path).String("snapshotFile", "name"), nil), `that file is listed as "`+good)
		refused(restoring(inputs, "file", Props{"fromFile": true, "restoreRkeConfig": "all"}), "must be none with fromFile")

		s.Sandbox.Inject(sandbox.Fault{Path: "etcdsnapshots", Times: -1, Status: http.StatusInternalServerError})
		refused(restoring(inputs, good, nil), "cannot check the snapshot")
		s.Sandbox.ClearFaults()
		s.Edit(path, Props{"metadata": Props{"annotations": Props{"etcdsnapshot.rke.io/restore-mode-options": "none"}}})
		refused(restoring(inputs, good, Props{"restoreRkeConfig": "all"}), "can be restored only with: none")
		s.Edit(path, Props{"snapshotFile": Props{"status": "failed", "message": "no space left"}})
		refused(restoring(inputs, good, nil), "failed: no space left")

		cluster.MustUp(restoring(inputs, "file", Props{"fromFile": true}))
		require.Equal(s.T, "Finished", s.Get(planePath).String("status", "etcdSnapshotRestorePhase"))
	})
}

func TestARestoreThatIsLeftInTheProgramNeverRunsAgain(t *testing.T) {
	for name, timesOut := range map[string]bool{"after it has ended": false, "after its wait has timed out": true} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *Stack) {
				cluster, inputs, first := snapshotted(s, "edge")
				inputs, cluster.Timeout = restoring(inputs, first, Props{"restoreRkeConfig": "none"}), time.Minute
				if timesOut {
					s.Sandbox.HoldCluster("edge")
				}
				require.Equal(s.T, timesOut, cluster.Up(inputs) != nil)
				s.Sandbox.ReleaseCluster("edge")
				newer := Props{"name": first, "generation": 2, "restoreRKEConfig": "all"}
				s.Edit(pathOf(cluster), Props{"spec": Props{"rkeConfig": Props{"etcdSnapshotCreate": Props{"generation": 2}, "etcdSnapshotRestore": newer}}})
				s.Sandbox.Settle()
				before := s.Get(planePath)

				cluster.MustUp(edited(inputs, Props{"labels.team": "blue"}))
				s.Sandbox.Settle()
				require.Equal(s.T, before.Map("status"), s.Get(planePath).Map("status"))

				cluster.MustUp(restoring(inputs, first, Props{"generation": 3}))
				require.Empty(s.T, specOf(s, cluster).String("rkeConfig", "etcdSnapshotRestore", "restoreRKEConfig"), "a new request takes nothing from the last")
			})
		})
	}
}

func TestOtherServicesAloneStartNoRotation(t *testing.T) {
	s := anywhere(t)
	inputs := custom(s, Props{"rkeConfig.rotateCertificates.generation": 1})
	cluster := s.Create("ClusterV2", inputs)
	s.Edit(pathOf(cluster), Props{"spec": Props{"rkeConfig": Props{"rotateCertificates": Props{"generation": 2}}}})
	cluster.MustUp(edited(inputs, Props{"rkeConfig.rotateCertificates.services": []string{"etcd"}}))
	require.EqualValues(t, 2, specOf(s, cluster).Int("rkeConfig", "rotateCertificates", "generation"))
	require.Contains(t, s.Log.Warnings(), "other services alone start nothing: use generation 3")
}

func TestARequestThatIsNotNewerThanTheClustersIsRefused(t *testing.T) {
	file := func(name string, generation int) Props {
		return Props{"name": name, "generation": generation, "fromFile": true}
	}
	const below, other = "generation 1 is below", "generation 2 has other contents than"
	for _, c := range []struct {
		name        string
		last, stale Props
		says        string
	}{
		{"etcdSnapshotRestore", file("new", 2), file("old", 1), below},
		{"etcdSnapshotRestore", file("new", 2), file("old", 2), other},
		{"etcdSnapshotCreate", Props{"generation": 2}, Props{"generation": 1}, below},
		{"rotateCertificates", Props{"generation": 2}, Props{"generation": 1}, below},
		{"rotateEncryptionKeys", Props{"generation": 2}, Props{"generation": 1}, below},
	} {
		// An earlier release's refresh left the UI's request in state, just as an update that declares it does.
		for _, isInState := range []bool{true, false} {
			t.Run(fmt.Sprint(c.name, "/", c.says, "/in state=", isInState), func(t *testing.T) {
				inFakeTime(t, func(s *Stack) {
					path, inputs := "rkeConfig."+c.name, custom(s, nil)
					cluster := s.Create("ClusterV2", inputs)
					if isInState {
						cluster.MustUp(edited(inputs, Props{path: c.last}))
					} else {
						s.Edit(pathOf(cluster), Props{"spec": Props{"rkeConfig": Props{c.name: c.last.With(Props{"fromFile": nil})}}})
					}
					stale := edited(inputs, Props{path: c.stale})
					says := path + ": " + c.says + " the cluster's last request, of generation 2: use generation 3 to run it now, or drop the block"
					for _, policy := range []string{"warn", "allow"} {
						s.Configure(Props{"disruptionPolicy": policy})
						s.Sandbox.ResetRequests()
						s.Log.Reset()
						if _, err := cluster.Preview(stale); isInState || policy == "warn" {
							require.ErrorContains(s.T, err, says)
						} else {
							require.Contains(s.T, s.Log.Warnings(), says)
						}
						require.ErrorContains(s.T, cluster.Up(stale), says)
						require.Empty(s.T, s.Changes())
					}
					cluster.MustUp(edited(stale, Props{path + ".generation": 3}))
					require.EqualValues(s.T, 3, specOf(s, cluster).Int("rkeConfig", c.name, "generation"))
				})
			})
		}
	}
}

func TestARequestThatEqualsTheClustersStartsNothing(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster, inputs, name := snapshotted(s, "edge")
		inputs = restoring(inputs, name, nil)
		cluster.MustUp(inputs)
		s.Edit(pathOf(cluster), Props{"spec": Props{"rkeConfig": Props{"etcdSnapshotRestore": Props{"generation": 2, "restoreRKEConfig": "none"}}}})
		s.Sandbox.Settle()
		before := specOf(s, cluster)
		s.Log.Reset()
		cluster.MustUp(restoring(inputs, name, Props{"generation": 2}))
		require.Contains(s.T, s.Log.Warnings(), "etcdSnapshotRestore: equals the cluster's last request, so nothing starts: use generation 3")
		require.NotContains(s.T, s.Log.Warnings(), "this change will")
		require.Equal(s.T, before, specOf(s, cluster))
	})
}
