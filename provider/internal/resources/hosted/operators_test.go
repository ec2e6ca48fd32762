package hosted_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func inFakeTime(t *testing.T, story func(*Stack)) {
	providertest.InFakeTime(t, sandbox.Options{}, story)
}

func withGroups(block Props, groups ...Props) Props {
	return Props{"name": "shop", "eksConfigV2": block.With(Props{"nodeGroups": groups})}
}

func gkeBlock(s *Stack) Props {
	return Props{
		"googleCredentialSecret": eksBlock(s)["cloudCredentialId"], "name": "shop", "projectId": "made-up", "zone": "europe-west1-b",
		"kubernetesVersion": "1.34.1-gke.100",
	}
}

func TestADeleteWaitsForTheOperatorOrWarns(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster := s.Create("Cluster", withGroups(eksBlock(s), Props{"name": "a"}))
		id := cluster.ID
		s.Sandbox.HoldFinalizer("cattle-global-data:" + id)
		cluster.Timeout = time.Minute
		require.ErrorContains(s.T, cluster.Destroy(), "eks-controller-remove")
		time.AfterFunc(20*time.Second, func() { s.Sandbox.ReleaseFinalizer("cattle-global-data:" + id) })
		require.NoError(s.T, cluster.Destroy())
		assert.Nil(s.T, s.Sandbox.InCloud(id).Spec)

		user := s.AsStandardUser()
		require.NoError(s.T, user.Create("Cluster", onEKS(user, eksBlock(user))).Destroy())
		assert.Contains(s.T, user.Log.Warnings(), "you may not read its EKSClusterConfig")
	})
}

func TestAnOldFailureDoesNotFailItsFix(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		block, a := eksBlock(s), Props{"name": "a"}
		cluster := s.Create("Cluster", withGroups(block, a))
		s.Sandbox.FailInCloud("shop", "no such role")
		require.ErrorContains(s.T, cluster.Up(withGroups(block, a, Props{"name": "b", "nodeRole": "wrong"})), "no such role")

		s.Sandbox.HoldCluster("shop")
		s.Sandbox.FailInCloud("shop", "")
		time.AfterFunc(4*time.Minute, func() { s.Sandbox.ReleaseCluster("shop") })
		cluster.MustRefresh().MustUp(withGroups(block, a, Props{"name": "b", "nodeRole": "right"}))
		assert.Equal(s.T, "right", rancher.Object(s.Sandbox.InCloud(cluster.ID).Spec).List("nodeGroups")[1]["nodeRole"])
	})
}

func TestACreateWaitsOutANameThatIsBeingDeleted(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		s.Sandbox.FailInCloud("shop", "a cluster in EKS exists with the same name")
		time.AfterFunc(8*time.Minute, func() { s.Sandbox.FailInCloud("shop", ""); s.Sandbox.ReleaseCluster("shop") })
		assert.NotNil(s.T, s.Sandbox.InCloud(s.Create("Cluster", withGroups(eksBlock(s), Props{"name": "a"})).ID).Spec)
	})
}

func TestAClusterThatCannotBecomeReadyByItselfReturnsWithAWarning(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		s.Create("Cluster", Props{"eksConfigV2": eksBlock(s)})
		assert.Contains(s.T, s.Log.Warnings(), "has no nodes")

		s.Sandbox.HideEndpoint("shop")
		cluster := s.Create("Cluster", withGroups(eksBlock(s), Props{"name": "a"}))
		assert.Contains(s.T, s.Log.Warnings(), "private endpoint")
		assert.NotEmpty(s.T, cluster.Out().String("clusterRegistrationToken.command"))
	})
}

func TestAFailedSyncIsNotBlamedOnTheUpdate(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		inputs := withGroups(eksBlock(s), Props{"name": "a"})
		cluster := s.Create("Cluster", inputs)
		s.Sandbox.FailSync("shop", "the group is degraded")
		s.Sandbox.SyncFromClouds()
		cluster.MustUp(inputs.With(Props{"description": "Payments"}))
		assert.Contains(s.T, s.Log.Warnings(), "sync from the cloud reports a problem: [Syncing error] the group is degraded")
	})
}

func TestGKEKeepsOnWhatTheProgramLeavesOut(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		pool := Props{"name": "a", "version": "1.34.1-gke.100", "initialNodeCount": 1}
		block := gkeBlock(s).With(Props{"nodePools": []Props{pool}})
		built := rancher.Object(s.Sandbox.InCloud(s.Create("Cluster", Props{"gkeConfigV2": block}).ID).Spec)
		assert.True(s.T, built.Bool("clusterAddons", "httpLoadBalancing") && built.Bool("clusterAddons", "horizontalPodAutoscaling"))
		assert.Equal(s.T, rancher.Object{"autoRepair": true, "autoUpgrade": true}, built.List("nodePools")[0].Map("management"))

		block = block.With(Props{"imported": true, "name": "other"})
		partial := block.With(Props{"clusterAddons": Props{"httpLoadBalancing": true}})
		require.ErrorContains(s.T, s.Resource("Cluster", "partial").Up(Props{"gkeConfigV2": partial}), "clusterAddons.horizontalPodAutoscaling: is required")
		imported := s.Create("Cluster", Props{"waitFor": "ready", "gkeConfigV2": block}) // its pool has no config
		imported.MustUp(Props{"waitFor": "ready", "gkeConfigV2": partial})
		assert.Equal(s.T, false, s.Sandbox.InCloud(imported.ID).Asked["networkPolicyEnabled"])
	})
}

func TestWhatWouldStopAnOperatorIsRefused(t *testing.T) {
	s := onSandbox(t)
	aks := Props{"cloudCredentialId": "a:b", "resourceGroup": "g", "resourceLocation": "l", "dnsPrefix": "d", "kubernetesVersion": "1.34.1"}
	for fails, inputs := range map[string]Props{
		"kubernetesVersion: is required with nodeGroups": withGroups(eksBlock(s).With(Props{"imported": true, "kubernetesVersion": nil}), Props{"name": "a"}),
		"nodeGroups[0].version: must equal":              withGroups(eksBlock(s), Props{"name": "a", "version": "1.32"}),
		"nodePools[0].vmSize: is required":               {"aksConfigV2": aks.With(Props{"nodePools": []Props{{"name": "a"}}})},
		"needs a pool whose mode is System":              {"aksConfigV2": aks.With(Props{"nodePools": []Props{{"name": "a", "vmSize": "s", "mode": "User"}}})},
	} {
		_, err := s.Resource("Cluster", "shop").Preview(inputs)
		assert.ErrorContains(t, err, fails)
	}
}

func TestAuthorizedRangesAreClearedOnlyWhereRancherCan(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		block := Props{
			"cloudCredentialId": eksBlock(s)["cloudCredentialId"], "resourceGroup": "g", "resourceLocation": "l", "dnsPrefix": "d",
			"kubernetesVersion": "1.34.1", "nodePools": []Props{{"name": "a", "vmSize": "s"}}, "authorizedIpRanges": []string{"192.0.2.0/24"},
		}
		built := s.Create("Cluster", Props{"aksConfigV2": block}).MustUp(Props{"aksConfigV2": block.With(Props{"authorizedIpRanges": nil})})
		assert.Empty(s.T, s.Sandbox.InCloud(built.ID).Spec["authorizedIpRanges"])

		block = block.With(Props{"imported": true})
		imported := s.Create("Cluster", Props{"waitFor": "ready", "aksConfigV2": block})
		err := imported.Up(Props{"aksConfigV2": block.With(Props{"authorizedIpRanges": []string{"198.51.100.0/24"}})})
		require.ErrorContains(s.T, err, "Remove 192.0.2.0/24 in Azure first")
	})
}

func TestDenyStopsWhatDisturbsNodes(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		s.Configure(Props{"disruptionPolicy": "deny"})
		block, a := eksBlock(s), Props{"name": "a"}
		cluster := s.Create("Cluster", withGroups(block, a))
		for fails, inputs := range map[string]Props{
			`kubernetesVersion: this change will replace the nodes of the pool "a"`: withGroups(block.With(Props{"kubernetesVersion": "1.34"}), a),
			`nodeGroups: this change will delete the pool "a"`:                      withGroups(block, Props{"name": "b"}),
			`eksConfigV2.region: this change will replace the cluster`:              withGroups(block.With(Props{"region": "us-east-1"}), a),
			`eksConfigV2.serviceRole: this change will replace the cluster`:         withGroups(block.With(Props{"serviceRole": "mine"}), a),
			`eksConfigV2: this change will replace the cluster`:                     {"name": "shop"},
		} {
			require.ErrorContains(s.T, cluster.Up(inputs), fails)
		}
		cluster.MustUp(withGroups(block, Props{"name": "b"}).With(Props{"allowDisruption": true}))
		assert.Equal(s.T, []string{"a"}, s.Sandbox.InCloud(cluster.ID).Disturbed)

		imported := s.Create("Cluster", Props{"rke2Config": Props{"version": "v1.33.7+rke2r1"}})
		s.Sandbox.Connect(imported.ID)
		upgrade := Props{"rke2Config": Props{"version": "v1.33.7+rke2r2"}}
		require.ErrorContains(s.T, imported.Up(upgrade), "rke2Config.version: this change will upgrade the cluster")
		imported.MustUp(upgrade.With(Props{"annotations": Props{"rancher.io/imported-cluster-version-management": "false"}}))
	})
}
