package clusters_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

const (
	cronPath   = "rkeConfig.etcd.snapshotScheduleCron"
	expression = "rkeConfig.machineSelectorFiles[0].machineLabelSelector.matchExpressions[0]"
	servers    = stories.Servers
	workers    = stories.Workers
)

// mistake is a wrong value at a path, a right one, and what the preview says of the wrong one.
type mistake struct {
	path         string
	wrong, right any
	says         string
}

func (m mistake) mustBeCaught(t *testing.T, s *Stack, cluster *Resource, inputs Props) {
	t.Run(m.says, func(t *testing.T) {
		s.Log.Reset()
		_, err := cluster.Preview(edited(inputs, Props{m.path: m.wrong}))
		if warning, isWarning := strings.CutPrefix(m.says, "warning: "); isWarning {
			require.NoError(t, err)
			require.Contains(t, s.Log.Warnings(), warning)
		} else {
			require.ErrorContains(t, err, m.says)
		}
		s.Log.Reset()
		_, err = cluster.Preview(edited(inputs, Props{m.path: m.right}))
		require.NoError(t, err)
		require.Empty(t, s.Log.Warnings())
	})
}

func TestMistakesInANewCluster(t *testing.T) {
	s := onSandbox(t)
	playPrime(s)
	setAutoscaler(s, true, "oci://charts.example.com/autoscaler")
	s.Sandbox.ResetRequests()
	autoscaled := func(least, most any) Props {
		return pool("servers", "small", 3, "etcdRole", "controlPlaneRole").With(Props{"autoscalingMinSize": least, "autoscalingMaxSize": most})
	}
	for _, m := range []mistake{
		{"kubernetesVersion", "v1.34.99+rke2r1", version, `warning: kubernetesVersion: Rancher does not list "v1.34.99+rke2r1"`},
		{"kubernetesVersion", "v1.34+rke2r1", version, `is not a release of RKE2 or K3s`},
		{"kubernetesVersion", "v1.33.2", "v1.33.2+rke2r1", `did you mean "v1.33.2+rke2r1"?`},
		{"kubernetesVersion", "1.33", "v1.33.7+rke2r1", `did you mean "v1.33.7+rke2r1"?`},
		{"kubernetesVersion", "v1.34.3+k3s9", "v1.34.3+k3s1", `warning: did you mean "v1.34.3+k3s1"?`},
		{"kubernetesVersion", "v1.21.4+rke2r2", "v1.30.14+rke2r1", `warning: did you mean "v1.30.14+rke2r1"?`},
		{"kubernetesVersion", "latest", "v1.35.2+rke2r1", `did you mean "v1.35.2+rke2r1"?`},
		{"name", "local", "locale", `name: "local" is not a valid name`},
		{"name", "c-abcde", "c-abcdef", `name: "c-abcde" is not a valid name`},
		{"name", "Edge_1", "edge-1", `name: "Edge_1" is not a valid name`},

		{servers + ".etcdRole", false, true, "rkeConfig.machinePools: no pool has etcdRole, and a cluster is never ready without it: set `etcdRole: true` on one, such as \"servers\""},
		{servers + ".controlPlaneRole", nil, true, "no pool has controlPlaneRole"},
		{workers, pool("more", "small", 2, "etcdRole"), pool("more", "small", 2, "etcdRole", "workerRole"), "set `workerRole: true` on one, such as \"more\""},
		{workers, pool("idle", "small", 1), pool("idle", "small", 1, "workerRole"), workers + `: the pool "idle" has no role`},
		{servers + ".quantity", 0, 1, "warning: every pool with etcdRole has a quantity of 0"},
		{workers + ".quantity", -1, 1, workers + ".quantity: cannot be negative"},
		{workers + ".name", "servers", "agents", workers + `.name: "servers" is already the name of element 0`},
		{workers + ".name", "My Workers", "my-workers", workers + `.name: "My Workers" is not a valid name`},
		{workers + ".hostnameLengthLimit", 8, 10, "must be from 10 to 63; did you mean 10?"},
		{workers + ".taints[0]", Props{"key": "a", "value": "b", "effect": "noschedule"}, Props{"key": "a", "value": "b"}, `did you mean "NoSchedule"?`},
		{servers, autoscaled(3, nil), autoscaled(3, 5), servers + ".autoscalingMaxSize: is required with autoscalingMinSize"},
		{servers, autoscaled(nil, 5), autoscaled(3, 5), servers + ".autoscalingMinSize: is required with autoscalingMaxSize"},
		{servers, autoscaled(7, 5), autoscaled(5, 5), "must be at most autoscalingMaxSize, which is 5"},
		{servers, autoscaled(0, 5), autoscaled(1, 5), "must be at least 1 in a pool that runs etcd"},

		{cronPath, "0 */6 * *", "0 */6 * * *", `did you mean "0 */6 * * *"?`},
		{cronPath, "0 30 2 * * *", "30 2 * * *", `did you mean "30 2 * * *"?`},
		{cronPath, "daily", "@daily", `did you mean "@daily"?`},
		{cronPath, "0 2 * * 7", "0 2 * * SUN", `did you mean "0 2 * * 0"?`},
		{cronPath, "0 25 * * *", "0 23 * * *", cronPath + `: "0 25 * * *" is not a cron schedule`},
		{cronPath, "TZ=UTC", "TZ=UTC 0 2 * * *", "nothing follows the time zone"},

		{"clusterAgentDeploymentCustomizations[0].overrideResourceRequirements[0].memoryLimit", "4GB", "4Gi", `memoryLimit: "4GB" is not a quantity`},
		{"agentEnvVars[0]", Props{"name": "no_proxy", "value": "a, b"}, Props{"name": "no_proxy", "value": "a,b"}, "agentEnvVars[0].value: Rancher refuses spaces in no_proxy"},
		{"agentEnvVars[0]", Props{"name": "CATTLE_AGENT_VAR_DIR", "value": "/a"}, Props{"name": "CATTLE_DEBUG", "value": "true"}, "set rkeConfig.dataDirectories[0].systemAgent"},
		{"rkeConfig.dataDirectories[0].k8sDistro", "data/rke2/", "/data/rke2", `must be a plain absolute path; did you mean "/data/rke2"?`},
		{"localAuthEndpoint", Props{"enabled": true, "caCerts": authority}, Props{"enabled": true}, "localAuthEndpoint.fqdn: is required with caCerts"},
		{"rkeConfig.etcdSnapshotRestore", Props{"name": "a", "generation": 1, "restoreRkeConfig": "version"}, nil, "is not one of none, kubernetesVersion, all"},
		{"rkeConfig.etcdSnapshotRestore", Props{"name": "a", "generation": 1, "fromFile": true}, nil, "a new cluster has nothing to restore into"},
		{"rkeConfig.rotateEncryptionKeys.generation", 0, 1, "rkeConfig.rotateEncryptionKeys.generation: must be 1 or more"},
		{"rkeConfig.machineGlobalConfig", "cni: Calico", "cni: calico", `warning: it has calico, canal, cilium, flannel, none; did you mean "calico"?`},
		{"rkeConfig.machineGlobalConfig", "cni: [cilium, multus]", "cni: [multus, cilium]", `warning: does not start with the cni "cilium,multus"`},
		{"rkeConfig.machineGlobalConfig", "cni: multus", "cni: multus,canal", `warning: does not start with the cni "multus"`},

		{"rkeConfig.upgradeStrategy.workerConcurrency", "all", "100%", `workerConcurrency: "all" is not a whole number, or a percentage`},
		{"rkeConfig.upgradeStrategy.controlPlaneConcurrency", "0%", "0", `controlPlaneConcurrency: "0%" is not`},
		{"webhookDeploymentCustomization.podDisruptionBudget.minAvailable", "all", "1", `minAvailable: "all" is not`},
		{"webhookDeploymentCustomization.podDisruptionBudget.maxUnavailable", "101%", "50%", `maxUnavailable: "101%" is not`},
		{"webhookDeploymentCustomization.replicaCount", -1, 1, "replicaCount: must be from 1 to"},
		{"rkeConfig.etcd.s3Config", Props{"bucket": "a", "endpoint": "b", "retention": -1}, Props{"bucket": "a", "endpoint": "b", "retention": 0}, "retention: must be from 0 to"},
		{"rkeConfig.machinePoolDefaults[0].hostnameLengthLimit", 90, 63, "did you mean 63?"},
		{"fleetAgentDeploymentCustomizations[0].schedulingCustomizations[0].priorityClasses[0].value", 2000000000, 1000000000, "did you mean 1000000000?"},
		{expression, Props{"operator": "Exists"}, Props{"key": "a", "operator": "Exists"}, expression + ".key: is required"},
		{expression, Props{"key": "a"}, Props{"key": "a", "operator": "Exists"}, expression + ".operator: is required"},
		{expression, Props{"key": "a", "operator": "exists"}, Props{"key": "a", "operator": "Exists"}, `warning: did you mean "Exists"?`},
		{"rkeConfig.machineGlobalConfig", "kube-apiserver-args: [v=2]", "kube-apiserver-arg: [v=2]", `warning: did you mean "kube-apiserver-arg"?`},
		{"rkeConfig.machineSelectorConfigs[0].configObject.write-kubeconfig-mode", 600, "0600",
			`warning: rkeConfig.machineSelectorConfigs[0].configObject: Rancher ignores "write-kubeconfig-mode", since it passes on only strings`},
	} {
		m.mustBeCaught(t, s, s.Resource("ClusterV2", "edge"), withPools(s, nil))
	}
	require.Empty(t, s.Changes())
	require.Len(t, s.Sandbox.Requests(), 6, "the server's version, each distribution's releases and the autoscaler's three conditions are read once")
}

func TestMistakesInAnEdit(t *testing.T) {
	s := onSandbox(t)
	s.Configure(Props{"disruptionPolicy": "allow"})
	inputs := withPools(s, Props{"kubernetesVersion": "v1.33.5+rke2r1", "rkeConfig.dataDirectories[0].k8sDistro": "/data/rke2"})
	cluster := s.Create("ClusterV2", inputs)
	for _, m := range []mistake{
		{"kubernetesVersion", "v1.32.11+rke2r1", "v1.33.5+rke2r1", `kubernetesVersion: Kubernetes cannot be downgraded to v1.32.11+rke2r1; did you mean "v1.33.5+rke2r1"`},
		{"kubernetesVersion", "v1.33.4+rke2r1", "v1.33.6+rke2r1", "warning: v1.33.4+rke2r1 is a downgrade from v1.33.5+rke2r1"},
		{"kubernetesVersion", "v1.35.2+rke2r1", version, "warning: upgrade to v1.34.3+rke2r1 first"},
		{"kubernetesVersion", "v1.34.3+k3s1", version, `a cluster cannot change from rke2 to k3s; did you mean "v1.34.3+rke2r1"?`},
		{servers + ".etcdRole", nil, true, "no pool has etcdRole"},
		{"rkeConfig.dataDirectories[0].k8sDistro", "/srv/rke2", "/data/rke2", `rkeConfig.dataDirectories[0].k8sDistro: cannot change once the cluster exists; did you mean "/data/rke2"?`},
		{"rkeConfig.dataDirectories[0].systemAgent", "/data/agent", nil, "warning: systemAgent: cannot change once the cluster exists"},
	} {
		m.mustBeCaught(t, s, cluster, inputs)
	}
	cluster.MustPreview(edited(inputs, Props{
		"kubernetesVersion": "v1.32.11+rke2r1", "rkeConfig.etcdSnapshotRestore": Props{"name": "old", "generation": 1, "fromFile": true},
	}))
	cluster.MustPreview(edited(inputs, Props{"name": "another", "kubernetesVersion": "v1.32.11+k3s1"}))
}

func TestAClusterThatRunsAnUnofferedVersionStaysManageable(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	s.Edit(pathOf(cluster), Props{"spec": Props{"kubernetesVersion": "v1.99.0+rke2r1"}})
	cluster.MustRefresh().MustUp(custom(s, Props{"kubernetesVersion": "v1.99.0+rke2r1", "labels.tier": "gold"}))
	require.Equal(t, version, specOf(s, cluster.MustUp(custom(s, nil))).String("kubernetesVersion"))
}

func TestTheVersionIsCheckedAgainstWhatTheServerOffers(t *testing.T) {
	s := anywhere(t)
	offered := s.MustInvoke("getKubernetesVersions", Props{"range": "1.34"})
	require.Equal(t, version, offered.String("latest"))
	cluster := s.Create("ClusterV2", custom(s, Props{"kubernetesVersion": "v1.34.4+rke2r1", "rkeConfig.machineGlobalConfig": "kubelet-args: [v=2]"}))
	require.Equal(t, "v1.34.4+rke2r1", specOf(s, cluster).String("kubernetesVersion"))
	require.Contains(t, s.Log.Warnings(), `did you mean "v1.34.3+rke2r1"?`)
	require.Contains(t, s.Log.Warnings(), `Rancher ignores "kubelet-args"`)
}

func TestWithoutTheServersListOnlyTheFormOfAVersionIsChecked(t *testing.T) {
	s := onSandbox(t)
	s.Sandbox.Inject(sandbox.Fault{Path: "-release/", Times: -1, Status: http.StatusInternalServerError})
	cluster := s.Resource("ClusterV2", "edge")
	cluster.MustPreview(custom(s, Props{"kubernetesVersion": "v1.99.0+rke2r1"}))
	_, err := cluster.Preview(custom(s, Props{"kubernetesVersion": "1.34"}))
	require.ErrorContains(t, err, `"1.34" is not a release of RKE2 or K3s`)
}

func TestGetKubernetesVersions(t *testing.T) {
	s := onSandbox(t)
	for _, c := range []struct {
		args Props
		want []any
	}{
		{Props{"range": " >=1.35 "}, []any{"v1.35.2+rke2r1", "v1.35.1+rke2r1", "v1.35.0+rke2r1"}},
		{Props{"range": "~v1.32.9", "distribution": "k3s"}, []any{"v1.32.11+k3s1", "v1.32.10+k3s1", "v1.32.9+k3s1"}},
	} {
		found := s.MustInvoke("getKubernetesVersions", c.args)
		require.Equal(t, c.want, found.Plain("versions"))
		require.Equal(t, c.want[0], found.String("latest"))
	}
	require.Equal(t, "v1.35.2+rke2r1", s.MustInvoke("getKubernetesVersions", nil).String("latest"))
	for says, args := range map[string]Props{
		"they run from v1.30.0+rke2r1 to v1.35.2+rke2r1": {"range": "1.12"},
		`range: "newest" is not a range`:                 {"range": "newest"},
		`did you mean "rke2"?`:                           {"distribution": "rke"},
	} {
		_, err := s.Invoke("getKubernetesVersions", args)
		require.ErrorContains(t, err, says)
	}
}
