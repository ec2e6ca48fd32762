package snapshots_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

var declared = Props{"name": "edge", "kubernetesVersion": "v1.34.3+rke2r1", "waitFor": "ready"}

// running returns a stack with a cluster that has a node.
func running(t *testing.T, changes Props) (*providertest.Stack, *providertest.Resource) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Sandbox.Connect("edge")
	return s, s.Create("ClusterV2", declared.With(changes))
}

func names(list providertest.Values) (names []string) {
	for _, snapshot := range list.Plain("snapshots").([]any) {
		names = append(names, snapshot.(map[string]any)["name"].(string))
	}
	return names
}

func snapshotPath(name string) string {
	return engine.Kube{APIVersion: "rke.cattle.io/v1", Kind: "ETCDSnapshot", Namespace: "fleet-default", Name: name}.ObjectPath()
}

func TestASnapshotIsTakenListedAndRestored(t *testing.T) {
	s, cluster := running(t, nil)
	inputs := Props{"clusterId": cluster.Out().String("clusterV1Id"), "triggers": Props{"before": "v1.34"}}
	snapshot := s.Create("EtcdSnapshot", inputs)
	first := snapshot.Out().String("name")
	require.Equal(t, 8, snapshot.Out().Plain("snapshots[0].sizeMib"))
	cluster.MustRefresh().MustBeClean(declared)

	second := snapshot.MustUp(inputs.With(Props{"triggers": Props{"before": "v1.35"}})).Out().String("name")
	require.Equal(t, []string{second}, names(snapshot.Out()))
	require.NoError(t, snapshot.Destroy())
	require.Equal(t, []string{second, first}, names(s.MustInvoke("getEtcdSnapshots", Props{"clusterId": cluster.ID})))

	cluster.MustUp(declared.With(Props{"rkeConfig": Props{"etcdSnapshotRestore": Props{"name": first, "generation": 1, "restoreRkeConfig": "all"}}}))
	require.Equal(t, "Finished", s.Get(clusterref.ControlPlane("fleet-default", "edge").ObjectPath()).String("status", "etcdSnapshotRestorePhase"))
}

func TestTheCopyInS3IsTheOneToRestore(t *testing.T) {
	s, cluster := running(t, Props{"rkeConfig": Props{"etcd": Props{"s3Config": Props{"bucket": "backups", "endpoint": "s3.example.com"}}}})
	taken := s.Create("EtcdSnapshot", Props{"clusterId": cluster.ID}).Out()
	require.Len(t, names(taken), 2)
	require.Equal(t, []string{taken.String("name")}, names(s.MustInvoke("getEtcdSnapshots", Props{"clusterId": cluster.ID, "storage": "s3"})))
}

func TestASnapshotThatIsGoneIsNotOfferedOrTakenAgain(t *testing.T) {
	s, cluster := running(t, nil)
	inputs := Props{"clusterId": cluster.ID}
	snapshot := s.Create("EtcdSnapshot", inputs)
	s.Edit(snapshotPath(snapshot.Out().String("name"))+"/status", Props{"status": Props{"missing": true}})
	snapshot.MustRefresh().MustBeClean(inputs)
	require.Empty(t, names(snapshot.Out()))
	require.Empty(t, names(s.MustInvoke("getEtcdSnapshots", inputs)))

	require.NoError(t, cluster.Destroy())
	require.Empty(t, snapshot.MustRefresh().ID, "it goes with its cluster")
}

func TestALostReplyTakesOneSnapshot(t *testing.T) {
	s, cluster := running(t, nil)
	s.Sandbox.Inject(sandbox.Fault{Method: "PATCH", Kind: sandbox.DropAfter})
	s.Create("EtcdSnapshot", Props{"clusterId": cluster.ID})
	s.Sandbox.Settle()
	require.Len(t, names(s.MustInvoke("getEtcdSnapshots", Props{"clusterId": cluster.ID})), 1)
}

func TestAFailedSnapshotGivesItsReasonAndIsAskedForAgain(t *testing.T) {
	s, cluster := running(t, nil)
	s.Sandbox.FailSnapshots("edge", "no space left on device")
	snapshot, inputs := s.Resource("EtcdSnapshot", "nightly"), Props{"clusterId": cluster.ID}
	require.ErrorContains(t, snapshot.Up(inputs), "the snapshot failed: no space left on device")
	require.Empty(t, names(s.MustInvoke("getEtcdSnapshots", inputs)))
	require.ErrorContains(t, cluster.Up(declared.With(Props{"rkeConfig": Props{"etcdSnapshotCreate": Props{"generation": 7}}})), "rkeConfig.etcdSnapshotCreate failed")

	s.Sandbox.FailSnapshots("edge", "")
	require.Len(t, names(snapshot.MustUp(inputs).Out()), 1)
}

func TestAWaitThatTimesOutIsResumedWithoutASecondRequest(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("ClusterV2", declared.With(Props{"name": s.Name("edge"), "waitFor": nil}))
	snapshot, inputs := s.Resource("EtcdSnapshot", "nightly"), Props{"clusterId": cluster.Out().String("clusterV1Id")}
	snapshot.Timeout = 5 * time.Second
	if s.Sandbox == nil {
		snapshot.Timeout = time.Minute
	}
	require.ErrorContains(t, snapshot.Up(inputs), "waiting for the cluster to start the snapshot")
	plane := clusterref.ControlPlane("fleet-default", s.Name("edge")).ObjectPath()
	require.EqualValues(t, 1, s.Get(plane).Int("spec", "etcdSnapshotCreate", "generation"))
	require.Empty(t, names(s.MustInvoke("getEtcdSnapshots", inputs)))
	if s.Sandbox == nil {
		return // no node joins
	}
	s.Sandbox.Connect("edge")
	snapshot.Timeout = 0
	require.Equal(t, 1, snapshot.MustUp(inputs).Out().Plain("generation"))
	require.NotEmpty(t, snapshot.Out().String("name"))
}

func TestAClustersOwnerNeedsNoMoreRights(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{}).AsStandardUser()
	s.Sandbox.Connect("edge")
	inputs := Props{"clusterId": s.Create("ClusterV2", declared).Out().String("clusterV1Id")}
	require.Equal(t, []string{s.Create("EtcdSnapshot", inputs).Out().String("name")}, names(s.MustInvoke("getEtcdSnapshots", inputs)))
}

func TestOnlyAProvisionedClusterHasSnapshots(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	require.ErrorContains(t, s.Resource("EtcdSnapshot", "local").Up(Props{"clusterId": "local"}), "clusterId: the cluster local is imported or hosted")
}

func TestTheListHoldsOnlyTheClustersOwnWholeSnapshots(t *testing.T) {
	t.Parallel()
	admin := providertest.New(t)
	owner := admin.AsStandardUser()
	name := admin.Name("listed")
	cluster := owner.Create("ClusterV2", declared.With(Props{"name": name, "waitFor": nil}))
	record := func(of, file, at, status string) string {
		path := snapshotPath(name + "-" + file)
		_, err := admin.Admin.Post(t.Context(), strings.TrimSuffix(path, "/"+name+"-"+file), Props{
			"apiVersion": "rke.cattle.io/v1", "kind": "ETCDSnapshot", "spec": Props{"clusterName": of},
			"metadata":     Props{"name": name + "-" + file, "labels": Props{"rke.cattle.io/cluster-name": of}},
			"snapshotFile": Props{"name": file, "nodeName": "one", "createdAt": at, "size": 1<<20 + 1, "status": status},
		})
		require.NoError(t, err)
		t.Cleanup(func() { _, _ = admin.Admin.Delete(context.Background(), path) }) // it may have gone with its cluster
		return name + "-" + file
	}
	older, newer := record(name, "b", "2026-01-01T00:00:00Z", "successful"), record(name, "a", "2026-01-02T00:00:00Z", "successful")
	record(name, "c", "2026-01-03T00:00:00Z", "failed")
	record("another", "d", "2026-01-04T00:00:00Z", "successful")

	inputs := Props{"clusterId": cluster.Out().String("clusterV1Id")}
	found := admin.MustInvoke("getEtcdSnapshots", inputs)
	require.Equal(t, []string{newer, older}, names(found))
	require.Equal(t, 2, found.Plain("snapshots[0].sizeMib"))
	owner.Eventually("the cluster's owner sees them", func() bool {
		return slices.Equal(names(found), names(owner.MustInvoke("getEtcdSnapshots", inputs)))
	})
}

func TestALateCopyInS3IsWaitedForAndAFailedOneFails(t *testing.T) {
	t.Parallel()
	providertest.InFakeTime(t, sandbox.Options{Settle: 5 * time.Second}, func(s *providertest.Stack) {
		s.Sandbox.Connect("edge")
		cluster := s.Create("ClusterV2", declared.With(Props{"rkeConfig": Props{"etcd": Props{"s3Config": Props{"bucket": "backups", "endpoint": "s3.example.com"}}}}))
		snapshot, inputs := s.Resource("EtcdSnapshot", "nightly"), Props{"clusterId": cluster.ID}
		s.Sandbox.FailUploads("edge", "access denied")
		require.ErrorContains(s.T, snapshot.Up(inputs), "the snapshot did not reach S3: access denied")

		s.Sandbox.FailUploads("edge", "")
		name := snapshot.MustUp(inputs).Out().String("name")
		require.Equal(s.T, "s3", s.Get(snapshotPath(name)).String("snapshotFile", "nodeName"))
	})
}
