package clusters_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var planePath = clusterref.ControlPlane("fleet-default", "edge").ObjectPath()

// slowly tells a story, as each user, on a server whose every step lasts long enough to be seen.
func slowly(t *testing.T, story func(s *Stack)) {
	t.Parallel()
	for name, as := range map[string]func(*Stack) *Stack{"admin": func(s *Stack) *Stack { return s }, "standard user": (*Stack).AsStandardUser} {
		t.Run(name, func(t *testing.T) {
			providertest.InFakeTime(t, sandbox.Options{Settle: 3 * time.Second, PlainHTTP: true}, func(s *Stack) { story(as(s)) })
		})
	}
}

func workersOf(s *Stack) []rancher.Object {
	return s.Get("/k8s/clusters/local/apis/cluster.x-k8s.io/v1beta2/namespaces/fleet-default/machines?labelSelector=rke.cattle.io/rke-machine-pool-name=workers").List("items")
}

// mustHaveEnded fails if the server had anything left to do when an operation returned.
func mustHaveEnded(s *Stack, what string) {
	s.T.Helper()
	before := s.Sandbox.Revision()
	s.Sandbox.Settle()
	require.Equal(s.T, before, s.Sandbox.Revision(), "the wait for %s ended early", what)
}

func TestAWaitEndsOnlyWhenTheRolloutHas(t *testing.T) {
	for what, change := range map[string]Props{
		"labels":         {workers + ".machineLabels.zone": "a"},
		"taints":         {workers + ".taints[0]": Props{"key": "a", "value": ""}},
		"roles":          {servers + ".workerRole": true},
		"a template":     {workers + ".machineConfig.name": "other"},
		"a dropped pool": {workers + ".name": "agents"},
		"fewer machines": {workers + ".quantity": 4},
		"certificates":   {"rkeConfig.rotateCertificates.generation": 1},
		"keys":           {"rkeConfig.rotateEncryptionKeys.generation": 1, "rkeConfig.rotateCertificates.generation": 1},
	} {
		t.Run(what, func(t *testing.T) {
			slowly(t, func(s *Stack) {
				cluster := s.Create("ClusterV2", withPools(s, nil))
				s.Sandbox.Settle()
				time.Sleep(time.Minute)
				cluster.MustUp(withPools(s, change))
				mustHaveEnded(s, what)
			})
		})
	}
}

func TestAnEditOfAMachineConfigWaitsForItsPoolsIfAsked(t *testing.T) {
	slowly(t, func(s *Stack) {
		inputs, config := realPools(s, nil)
		s.Create("ClusterV2", inputs.With(Props{"waitFor": nil}))
		old := rancher.Pluck(workersOf(s), "metadata", "name")
		config.MustUp(Props{"generateName": "edge", "digitaloceanConfig": Props{"size": "s-8vcpu-16gb"}, "waitFor": "ready"})
		now := rancher.Pluck(workersOf(s), "metadata", "name")
		require.Len(s.T, now, 5)
		for _, name := range old {
			require.NotContains(s.T, now, name)
		}

		config.MustUp(Props{"generateName": "edge", "digitaloceanConfig": Props{"size": "s-16vcpu-32gb"}})
		require.Subset(s.T, rancher.Pluck(workersOf(s), "metadata", "name"), now, "nothing was waited for")
	})
}

func TestAnUpdateThatDropsAPoolWaitsUntilItsMachinesAreGone(t *testing.T) {
	all := pool("servers", "small", 3, "etcdRole", "controlPlaneRole", "workerRole")
	for name, left := range map[string]any{"one": []Props{all}, "all": nil} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *Stack) {
				cluster, dropped := s.Create("ClusterV2", withPools(s, Props{servers: all})), withPools(s, Props{"rkeConfig.machinePools": left})
				s.Sandbox.HoldFinalizer("edge-workers")
				cluster.Timeout = time.Minute
				for range 2 {
					require.ErrorContains(s.T, cluster.Up(dropped), "workers: 5 machines of a dropped pool still to be removed")
					cluster.MustRefresh()
				}
				s.Sandbox.ReleaseFinalizer("edge-workers")
				cluster.MustUp(dropped)
				require.Empty(s.T, workersOf(s))
			})
		})
	}
}

func TestMachinesThatKeepFailingEndTheWaitWithTheirOwnError(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		s.Sandbox.FailProvisioning("edge", "the droplet limit is reached")
		cluster, started := s.Resource("ClusterV2", "edge"), time.Now()
		err := cluster.Up(withPools(s, nil))
		require.ErrorContains(s.T, err, `provisioning failed: machines of the pool "servers" have failed 3 times`)
		require.ErrorContains(s.T, err, "the droplet limit is reached")
		require.Contains(s.T, s.Log.All(), "the droplet limit is reached", "the status shows the first failure")
		require.Less(s.T, time.Since(started), time.Minute)

		s.Sandbox.ReleaseCluster("edge")
		cluster.MustUp(withPools(s, nil))
	})
}

func TestAPlanThatFailsShowsItsMachinesError(t *testing.T) {
	slowly(t, func(s *Stack) {
		cluster := s.Create("ClusterV2", withPools(s, nil))
		s.Sandbox.FailProvisioning("edge", "error applying plan")
		cluster.Timeout = 2 * time.Minute
		require.ErrorContains(s.T, cluster.Up(withPools(s, Props{"kubernetesVersion": newer})), "machine edge-servers-1: error applying plan")
	})
}

func TestASecretThatStopsThePlannerIsNamed(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster := s.Create("ClusterV2", withPools(s, nil))
		cluster.Timeout = time.Minute
		login := withPools(s, Props{"rkeConfig.registries.configs[0]": Props{"hostname": "a.example.com", "authConfigSecretName": "login"}})
		require.ErrorContains(s.T, cluster.Up(login), "gives its errors only in Rancher's log")
		require.Contains(s.T, s.Log.Warnings(), "configs[0].authConfigSecretName: the Secret fleet-default/login does not exist")
	})
}

func TestWhatAClusterNamesIsLookedAtBeforeTheWrite(t *testing.T) {
	s := anywhere(t)
	s.Configure(Props{"disruptionPolicy": "allow"})
	cluster := s.Create("ClusterV2", custom(s, nil))
	secret := func(name string, annotations Props) string {
		s.Create("SecretV2", Props{"clusterId": "local", "namespace": "fleet-default", "name": s.Name(name), "data": Props{"a": "abc"}, "annotations": annotations})
		return s.Name(name)
	}
	closed, open := secret("closed", Props{}), secret("open", Props{"rke.cattle.io/object-authorized-for-clusters": "other," + s.Name("edge")})
	file := func(name, hash string) Props {
		return Props{"rkeConfig.machineSelectorFiles[0].fileSources[0].secret": Props{"name": name, "items": []Props{{"key": "a", "path": "/a", "hash": hash}}}}
	}
	for says, change := range map[string]Props{
		"is not of the type kubernetes.io/tls": {"rkeConfig.registries.configs[0]": Props{"hostname": "a.example.com", "tlsSecretName": open}},
		"in its annotation":                    file(closed, ""),
		`has another hash under the key "a"`:   file(open, "bWFkZSB1cA=="),
		"":                                     file(open, "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="),
	} {
		s.Log.Reset()
		cluster.MustUp(custom(s, change))
		require.Contains(t, s.Log.Warnings(), says)
		require.Equal(t, says == "", s.Log.Warnings() == "", s.Log.Warnings())
	}
}

func TestACredentialsNameGetsAWarningWithItsID(t *testing.T) {
	s := anywhere(t)
	name := s.Name("backups")
	id := s.Create("CloudCredential", Props{"name": name, "s3CredentialConfig": Props{"accessKey": "made-up-access", "secretKey": "made-up-secret"}}).ID
	warnings := func(given string) string {
		s.Configure(nil)
		s.Log.Reset()
		s.Resource("ClusterV2", "edge").MustPreview(custom(s, Props{"rkeConfig.etcd.s3Config": Props{"bucket": "a", "endpoint": "b", "cloudCredentialName": given}}))
		return s.Log.Warnings()
	}
	require.Regexp(t, "cloudCredentialName: .* is a credential's name.*"+id, warnings(name))
	require.Empty(t, warnings(id))
	s.Create("SecretV2", Props{"clusterId": "local", "namespace": "fleet-default", "name": name, "data": Props{"accessKey": "made-up-access"}})
	require.Empty(t, warnings(name))
}

func TestADrainGivesPodsTheirOwnGracePeriod(t *testing.T) {
	s := anywhere(t)
	inputs := custom(s, Props{"rkeConfig.upgradeStrategy.workerDrainOptions.enabled": true})
	cluster := s.Create("ClusterV2", inputs)
	mustStayClean(s, cluster, inputs)
	grace := func(role string) any {
		return specOf(s, cluster).Get("rkeConfig", "upgradeStrategy", role+"DrainOptions", "gracePeriod")
	}
	require.EqualValues(t, -1, grace("worker"))

	cluster.MustUp(edited(inputs, Props{
		"rkeConfig.upgradeStrategy.workerDrainOptions.gracePeriod": 0, "rkeConfig.upgradeStrategy.controlPlaneDrainOptions.enabled": true,
	}))
	require.EqualValues(t, 0, grace("worker"))
	require.EqualValues(t, -1, grace("controlPlane"))
}

func TestAZeroBelowTheMinimumIsUnset(t *testing.T) {
	s := anywhere(t)
	inputs := custom(s, Props{"webhookDeploymentCustomization.replicaCount": 0, "rkeConfig.machinePoolDefaults[0].hostnameLengthLimit": 0})
	mustStayClean(s, s.Create("ClusterV2", inputs), inputs)
}
