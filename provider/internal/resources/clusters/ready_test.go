package clusters_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestACustomClusterGivesItsJoinCommandBeforeItIsActive(t *testing.T) {
	asEachUser(t, givesItsJoinCommand)
}

func givesItsJoinCommand(t *testing.T, s *Stack) {
	out := s.Create("ClusterV2", custom(s, nil)).Out()
	require.NotEqual(t, "True", s.Get("/v3/clusters/"+out.String("clusterV1Id")).Condition("Ready").String("status"))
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
	t.Run("admin", func(t *testing.T) { showsProgress(t, onSandbox(t)) })
	t.Run("standard user", func(t *testing.T) { showsProgress(t, onSandbox(t).AsStandardUser()) })
}

func showsProgress(t *testing.T, s *Stack) {
	cluster := s.Resource("ClusterV2", "edge")
	up := func(changes Props, progress string) {
		s.Sandbox.HoldCluster("edge")
		require.NoError(t, s.Meanwhile(func() error { return cluster.Up(withPools(s, changes)) }, progress, func() { s.Sandbox.ReleaseCluster("edge") }))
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
	require.NoError(t, s.Meanwhile(func() error { return joined.Up(custom(s, Props{"name": "joined", "waitFor": "ready"})) },
		"waiting for at least one control plane, etcd, and worker node", func() { s.Sandbox.Connect("joined") }))
	require.True(t, s.Get(pathOf(joined)).Bool("status", "ready"))
}

func TestACreateThatIsCutShortIsResumed(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.HoldCluster("edge")
	cluster := s.Resource("ClusterV2", "edge")
	ctx, interrupt := context.WithCancel(t.Context())
	s.Context = ctx
	err := s.Meanwhile(func() error { return cluster.Up(withPools(s, nil)) }, "machines ready", interrupt)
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

func TestEncryptionKeysAreRotatedAndWaitedFor(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("ClusterV2", withPools(s, nil))
	cluster.MustUp(withPools(s, Props{"rkeConfig.rotateEncryptionKeys.generation": 1}))
	status := s.Get(clusterref.ControlPlane("fleet-default", "edge").ObjectPath()).Map("status")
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

func TestACustomClusterThatTimesOutShowsRanchersWordsAndIsKept(t *testing.T) {
	asEachUser(t, func(t *testing.T, s *Stack) {
		cluster := s.Create("ClusterV2", custom(s, nil))
		const noNodes = "waiting for at least one control plane, etcd, and worker node"
		awaitObject(s, pathOf(cluster), func(live rancher.Object) bool {
			return strings.HasPrefix(live.Condition("Updated").String("message"), noNodes)
		})
		cluster.Timeout = map[bool]time.Duration{true: 5 * time.Second, false: time.Minute}[s.Sandbox != nil]
		err := cluster.Up(custom(s, Props{"waitFor": "ready", "rkeConfig.etcd.snapshotRetention": 4}))
		cluster.Timeout = 0
		require.ErrorContains(t, err, "timed out")
		require.ErrorContains(t, err, noNodes)

		mustStayClean(s, cluster.MustUp(custom(s, nil)), custom(s, nil))
		require.Nil(t, specOf(s, cluster).Get("rkeConfig", "etcd", "snapshotRetention"), "what the failed update wrote is the program's to drop")
	})
}

// The cluster's own conditions still say that it is ready when its control plane has yet to hear of a change.
func TestAnUpdateIsNotDoneOnTheStrengthOfAnOlderStatus(t *testing.T) {
	plane := clusterref.ControlPlane("fleet-default", "edge").ObjectPath()
	for name, change := range map[string]Props{
		"version":        {"kubernetesVersion": newer},
		"configuration":  {"rkeConfig.machineGlobalConfig": "cni: canal"},
		"environment":    {"agentEnvVars[0]": Props{"name": "HTTPS_PROXY", "value": "http://proxy.example.com"}},
		"machine config": {workers + ".machineConfig.name": "other"},
		"pod security":   {"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-restricted"},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *Stack) {
				cluster := s.Create("ClusterV2", withPools(s, nil))
				serve := func(object rancher.Object) {
					body, err := json.Marshal(object)
					require.NoError(s.T, err)
					s.Sandbox.ClearFaults()
					s.Sandbox.Inject(sandbox.Fault{Path: plane, Times: -1, Status: http.StatusOK, Body: string(body)})
				}
				before := s.Get(plane)
				cluster.Timeout = 20 * time.Second
				serve(before)
				require.ErrorContains(s.T, cluster.Up(withPools(s, change)), "waiting for Rancher to take up the change")

				s.Sandbox.ClearFaults()
				if after := s.Get(plane); name != "machine config" {
					after["status"] = before["status"]
					serve(after)
					require.ErrorContains(s.T, cluster.Up(withPools(s, change)), "to reach the nodes")
					s.Sandbox.ClearFaults()
				}
				cluster.MustUp(withPools(s, change))
			})
		})
	}
}

func TestAnotherClustersMachineConfigEndsTheWaitAtOnce(t *testing.T) {
	s := anywhere(t)
	inputs, config := realPools(s, nil)
	s.Create("ClusterV2", inputs)
	awaitOwner(s, config)

	second := s.Resource("ClusterV2", "second")
	s.HelpDelete(s.Name("second"))
	err := second.Up(inputs.With(Props{"name": s.Name("second"), "waitFor": nil}))
	require.ErrorContains(t, err, "provisioning failed: can not use fleet-default/"+config.Out().String("name"))
	require.ErrorContains(t, err, "already owned by cluster "+s.Name("edge"))
	require.NotEmpty(t, second.ID)
}

func TestAnUpdateThatRancherCannotCarryOutFailsThoughTheClusterIsReady(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		inputs, config := realPools(s, nil)
		s.Create("ClusterV2", inputs)
		awaitOwner(s, config)
		second := s.Resource("ClusterV2", "second").MustUp(withPools(s, Props{"name": "second"}))
		err := second.Up(withPools(s, Props{"name": "second", workers + ".machineConfig.name": config.Out().String("name")}))
		require.ErrorContains(s.T, err, "provisioning failed: can not use")
		second.MustUp(withPools(s, Props{"name": "second"}))
	})
}

func TestAMachineConfigThatStaysMissingEndsTheWait(t *testing.T) {
	const missing = `DigitaloceanConfig.rke-machine-config.cattle.io "fleet-default/small" not found`
	story := func(s *Stack) {
		s.HelpDelete(s.Name("edge"))
		cluster := s.Create("ClusterV2", withPools(s, unready))
		if s.Sandbox != nil { // which makes machines without a config
			s.Sandbox.Settle()
			s.Edit(pathOf(cluster)+"/status", Props{"status": Props{"conditions": []Props{{"type": "RKECluster", "status": "False", "message": missing}}}})
		}
		require.ErrorContains(s.T, cluster.Up(withPools(s, nil)), "provisioning failed: "+missing)
	}
	if providertest.OnRealRancher() {
		story(anywhere(t))
	} else {
		inFakeTime(t, story)
	}
}
