package clusters_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// once runs do, and calls then when the provider has shown a message. It fails if do ends before that.
func once(s *Stack, message string, then func(), do func() error) error {
	s.T.Helper()
	done := make(chan error, 1)
	go func() { done <- do() }()
	for tick := time.Tick(5 * time.Millisecond); !strings.Contains(s.Log.All(), message); {
		select {
		case <-tick:
		case err := <-done:
			s.T.Fatalf("ended with %v, and never showed %q:\n%s", err, message, s.Log.All())
		}
	}
	then()
	return <-done
}

func TestACustomClusterGivesItsJoinCommandBeforeItIsActive(t *testing.T) {
	s := anywhere(t)
	out := s.Create("ClusterV2", custom(s, nil)).Out()
	require.NotEqual(t, "active", s.Get("/v3/clusters/"+out.String("clusterV1Id")).String("state"))
	token := out.String("clusterRegistrationToken.token")
	require.NotEmpty(t, token)
	for _, name := range []string{"nodeCommand", "insecureNodeCommand", "windowsNodeCommand", "command", "manifestUrl"} {
		require.Contains(t, out.String("clusterRegistrationToken."+name), token)
		require.True(t, out.At("clusterRegistrationToken."+name).Secret())
	}
}

func TestTheJoinCommandFollowsTheAgentsEnvironment(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	proxied := custom(s, Props{"agentEnvVars": []Props{{"name": "HTTPS_PROXY", "value": "http://proxy.example.com:3128"}}})
	require.True(t, cluster.MustPreview(proxied).Outputs.At("clusterRegistrationToken").IsComputed())
	require.Contains(t, cluster.MustUp(proxied).Out().String("clusterRegistrationToken.nodeCommand"), "proxy.example.com")
	require.NotContains(t, cluster.MustUp(custom(s, nil)).Out().String("clusterRegistrationToken.nodeCommand"), "proxy.example.com")
}

func TestWithoutAServerURLItSaysSo(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{FirstLogin: true})
	cluster := s.Create("ClusterV2", custom(s, nil))
	require.Contains(t, s.Log.Warnings(), "server-url is unset")
	_, err := s.Invoke("getJoinCommand", Props{"clusterId": cluster.ID, "roles": []string{"worker"}})
	require.ErrorContains(t, err, "server-url is unset")
}

func TestAClusterWithPoolsIsWaitedForAndShowsItsProgress(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Resource("ClusterV2", "edge")
	up := func(changes Props, progress string) {
		s.Sandbox.HoldCluster("edge")
		require.NoError(t, once(s, progress, func() { s.Sandbox.ReleaseCluster("edge") }, func() error { return cluster.Up(withPools(s, changes)) }))
		require.Equal(t, "True", s.Get(pathOf(cluster)).Condition("Updated").String("status"))
	}
	up(Props{"rkeConfig.machinePools[1].quantity": 2}, "servers: 0 of 3 machines ready; workers: 0 of 2 machines ready; configuring bootstrap node(s)")
	up(nil, "workers: 2 of 5 machines ready")
}

func TestWaitForChoosesHowFar(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.HoldCluster("edge")
	require.False(t, s.Get(pathOf(s.Create("ClusterV2", withPools(s, unready)))).Bool("status", "ready"))

	joined := s.Resource("ClusterV2", "joined")
	require.NoError(t, once(s, "waiting for at least one control plane, etcd, and worker node", func() { s.Sandbox.Connect("joined") },
		func() error { return joined.Up(custom(s, Props{"name": "joined", "waitFor": "ready"})) }))
	require.True(t, s.Get(pathOf(joined)).Bool("status", "ready"))
}

func TestACreateThatIsCutShortIsResumed(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.HoldCluster("edge")
	cluster := s.Resource("ClusterV2", "edge")
	ctx, interrupt := context.WithCancel(t.Context())
	s.Context = ctx
	err := once(s, "machines ready", interrupt, func() error { return cluster.Up(withPools(s, nil)) })
	require.ErrorContains(t, err, "waiting for agent to check in")
	require.Equal(t, "fleet-default/edge", cluster.ID)
	uid := s.Get(pathOf(cluster)).String("metadata", "uid")

	s.Context = t.Context()
	require.True(t, cluster.MustRefresh().MustPreview(withPools(s, nil)).Outputs.At("kubeConfig").IsComputed())
	s.Sandbox.ReleaseCluster("edge")
	cluster.MustUp(withPools(s, nil))
	require.Equal(t, uid, s.Get(pathOf(cluster)).String("metadata", "uid"))
	require.NotEmpty(t, cluster.Out().String("clusterRegistrationToken.token"))
	require.Len(t, tokensFor(s, "edge"), 1)
	mustStayClean(s, cluster, withPools(s, nil))
}

func TestAFinalFailureEndsTheWaitAndKeepsTheCluster(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.FailProvisioning("edge", "the droplet limit is reached")
	cluster := s.Resource("ClusterV2", "edge")
	require.ErrorContains(t, cluster.Up(withPools(s, nil)), "provisioning failed: the droplet limit is reached")
	require.Equal(t, "fleet-default/edge", cluster.ID)
	require.NoError(t, cluster.Destroy())
}

func TestEncryptionKeysAreRotatedAndWaitedFor(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("ClusterV2", withPools(s, nil))
	cluster.MustUp(withPools(s, Props{"rkeConfig.rotateEncryptionKeys.generation": 1}))
	status := s.Get(clusters.ControlPlane("fleet-default", "edge").ObjectPath()).Map("status")
	require.Equal(t, "Done", status.String("rotateEncryptionKeysPhase"))
	require.EqualValues(t, 1, status.Int("rotateEncryptionKeys", "generation"))
}

func TestAnOfflineClusterCanBeRefreshedEditedAndDestroyed(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("ClusterV2", withPools(s, nil))
	s.Sandbox.Disconnect("edge")
	mustStayClean(s, cluster, withPools(s, nil))

	cluster.MustUp(withPools(s, Props{"rkeConfig.etcd.snapshotRetention": 9}))
	require.EqualValues(t, 9, specOf(s, cluster).Int("rkeConfig", "etcd", "snapshotRetention"))
	require.Contains(t, s.Log.Warnings(), "the cluster's agent is offline")
	require.NoError(t, cluster.Destroy())
}

func TestDeleteWaitsForTheManagementClusterToo(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	id := cluster.Out().String("clusterV1Id")
	s.Sandbox.HoldFinalizer(id)
	cluster.Timeout = time.Second
	require.ErrorContains(t, cluster.Destroy(), "controller.cattle.io/cluster-scoped-gc")
	require.NotEmpty(t, cluster.ID)

	s.Sandbox.ReleaseFinalizer(id)
	cluster.Timeout = 0
	require.NoError(t, cluster.Destroy())
	require.Empty(t, tokensFor(s, "edge"))
}

func TestDestroyGoesThroughAClusterThatIsAlreadyBeingDeleted(t *testing.T) {
	s := anywhere(t)
	credential := s.Create("CloudCredential", Props{"name": s.Name("edge"), "digitaloceanCredentialConfig": Props{"accessToken": "made-up-secret"}})
	inputs, _ := realPools(s, Props{"cloudCredentialSecretName": credential.ID})
	cluster := s.Create("ClusterV2", inputs)
	paths := []string{pathOf(cluster), "/v3/clusters/" + cluster.Out().String("clusterV1Id"), "/v3/cloudcredentials/" + credential.ID}
	if s.Sandbox != nil {
		s.Sandbox.Inject(sandbox.CredentialIndexFault())
	}
	_, err := s.Admin.Delete(t.Context(), paths[0])
	require.NoError(t, err)

	require.NoError(t, s.Destroy())
	for _, path := range paths {
		_, err := s.Admin.Get(t.Context(), path)
		require.Equal(t, http.StatusNotFound, rancher.StatusOf(err), path)
	}
}

func TestSyncWaitsUntilTheClustersOwnAPIAnswers(t *testing.T) {
	s := onSandbox(t)
	id := s.Create("ClusterV2", custom(s, nil)).Out().String("clusterV1Id")
	s.Sandbox.Inject(sandbox.Fault{Path: id + "/version", Times: 2, Body: `{"Code": {"Code": "ClusterUnavailable", "Status": 503}, "Message": "cluster not provisioned"}`})
	sync, inputs := s.Resource("ClusterSync", "edge"), Props{"clusterId": id, "waitCatalogs": true}
	require.NoError(t, once(s, "waiting for at least one control plane", func() {
		require.NoError(t, s.Sandbox.RegisterNodes(id, sandbox.Node{Name: "one", Etcd: true, ControlPlane: true, Worker: true}))
	}, func() error { return sync.Up(inputs) }))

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
