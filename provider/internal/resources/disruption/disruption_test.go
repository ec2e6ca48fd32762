package disruption_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type disruption struct {
	change  Props
	warning string
}

// disruptionsIn leaves out the warnings about what the sandbox lacks: an autoscaler, and the objects that a story only names.
func disruptionsIn(s *Stack) string {
	return strings.Join(slices.DeleteFunc(strings.Split(s.Log.Warnings(), "\n"), func(warning string) bool {
		return strings.Contains(warning, "no pool will scale") || strings.Contains(warning, "does not exist")
	}), "\n")
}

func mustWarn(t *testing.T, s *Stack, cluster *Resource, inputs Props, table map[string]disruption) {
	for name, c := range table {
		t.Run(name, func(t *testing.T) {
			s.Log.Reset()
			plan, err := cluster.Preview(edited(inputs, c.change))
			require.NoError(t, err)
			require.NotEqual(t, "same", plan.Step)
			require.Equal(t, c.warning, strings.ReplaceAll(disruptionsIn(s), ": this change will ", " will "))
		})
	}
}

func selected(labels Props, config string) Props {
	return Props{"machineLabelSelector": Props{"matchLabels": labels}, "config": config}
}

func filesFor(role string, dynamic bool) []Props {
	return []Props{{
		"machineLabelSelector": Props{"matchExpressions": []Props{{"key": "rke.cattle.io/" + role + "-role", "operator": "Exists"}}},
		"fileSources":          []Props{{"configmap": Props{"name": "audit", "items": []Props{{"key": "a", "path": "/etc/a", "dynamic": dynamic}}}}},
	}}
}

func TestAPreviewNamesThePoolsThatAChangeDisturbs(t *testing.T) {
	s := anywhere(t)
	inputs, config := realPools(s, Props{
		workers + ".machineLabels.zone": "a", "rkeConfig.machineGlobalConfig": "cni: cilium", "rkeConfig.rotateEncryptionKeys.generation": 1,
	})
	onlyServers := []Props{pool("servers", config.Out().String("name"), 3, "etcdRole", "controlPlaneRole", "workerRole")}
	const both = ` will restart the pools "servers" and "workers"`
	const rejoin = `, and restart the nodes of the pool "workers" that joined through them`
	mustWarn(t, s, s.Create("ClusterV2", inputs), inputs, map[string]disruption{
		"another machine config": {Props{workers + ".machineConfig.name": "other"}, workers + `.machineConfig will replace the 5 machines of the pool "workers"`},
		"a new machine config":   {Props{workers + ".machineConfig.name": unknown}, workers + `.machineConfig will replace the 5 machines of the pool "workers"`},
		"a renamed pool":         {Props{workers + ".name": "agents"}, `rkeConfig.machinePools will remove the pool "workers" and its 5 machines`},
		"an unknown pool name":   {Props{workers + ".name": unknown}, `rkeConfig.machinePools: is not known yet, and may remove the pool "workers" and its 5 machines`},
		"a dropped pool": {Props{"rkeConfig.machinePools": onlyServers},
			servers + ".workerRole will restart the pool \"servers\"\nrkeConfig.machinePools will remove the pool \"workers\" and its 5 machines"},
		"fewer machines": {Props{workers + ".quantity": 3}, workers + `.quantity will remove 2 of the 5 machines of the pool "workers"`},
		"fewer servers": {Props{servers + ".quantity": 1},
			servers + `.quantity will remove 2 of the 3 machines of the pool "servers", and restart the nodes of the pools "servers" and "workers" that joined through them`},
		"a lower limit": {Props{workers + ".autoscalingMinSize": 1, workers + ".autoscalingMaxSize": 4},
			workers + `.autoscalingMaxSize will remove 1 of the 5 machines of the pool "workers"`},
		"a node label": {Props{workers + ".machineLabels.zone": "b"}, workers + `.machineLabels will restart the pool "workers"`},
		"a taint":      {Props{workers + ".taints[0]": Props{"key": "a", "value": "b"}}, workers + `.taints will restart the pool "workers"`},
		"an upgrade":   {Props{"kubernetesVersion": newer}, "kubernetesVersion" + both},
		"an upgrade on new machines": {Props{"kubernetesVersion": newer, servers + ".machineConfig.name": "other"},
			servers + ".machineConfig will replace the 3 machines of the pool \"servers\"" + rejoin + "\nkubernetesVersion will restart the pool \"workers\""},
		"an unknown version":  {Props{"kubernetesVersion": unknown}, `kubernetesVersion: is not known yet, and may restart the pools "servers" and "workers"`},
		"a server's option":   {Props{"rkeConfig.machineGlobalConfig": "cni: canal"}, `rkeConfig.machineGlobalConfig will restart the pool "servers"`},
		"every node's option": {Props{"rkeConfig.machineGlobalConfig": "{cni: cilium, kubelet-arg: [v=2]}"}, "rkeConfig.machineGlobalConfig" + both},
		"a selected option": {Props{"rkeConfig.machineSelectorConfigs[0]": selected(Props{"zone": "a"}, "kubelet-arg: [v=2]")},
			`rkeConfig.machineSelectorConfigs will restart the pool "workers"`},
		"a file":                       {Props{"rkeConfig.machineSelectorFiles": filesFor("control-plane", false)}, `rkeConfig.machineSelectorFiles will restart the pool "servers"`},
		"a registry for the installer": {Props{"rkeConfig.machineGlobalConfig": "{cni: cilium, system-default-registry: a.example.com}"}, "rkeConfig.machineGlobalConfig" + both},
		"a mirror":                     {Props{"rkeConfig.registries.mirrors[0].hostname": "a.example.com"}, "rkeConfig.registries" + both},
		"a proxy":                      {Props{"agentEnvVars[0]": Props{"name": "https_proxy", "value": "http://proxy.example.com"}}, "agentEnvVars" + both},
		"the snapshots":                {Props{"rkeConfig.etcd.snapshotRetention": 9}, `rkeConfig.etcd will restart the pool "servers"`},
		"direct access":                {Props{"localAuthEndpoint.enabled": true}, `localAuthEndpoint.enabled will restart the pool "servers"`},
		"new keys":                     {Props{"rkeConfig.rotateEncryptionKeys.generation": 2}, `rkeConfig.rotateEncryptionKeys will restart the pool "servers"`},
		"certificates":                 {Props{"rkeConfig.rotateCertificates.generation": 1}, "rkeConfig.rotateCertificates" + both},
		"a certificate":                {Props{"rkeConfig.rotateCertificates": Props{"generation": 1, "services": []string{"etcd"}}}, `rkeConfig.rotateCertificates will restart the pool "servers"`},
		"a restore": {Props{"rkeConfig.etcdSnapshotRestore": Props{"generation": 1, "name": "old", "fromFile": true}},
			"rkeConfig.etcdSnapshotRestore.fromFile: Rancher restores a bare file only where there is one etcd machine, and the pools have 3\n" +
				`rkeConfig.etcdSnapshotRestore will restore the snapshot "old", which loses all that was written to the cluster since, and restart the pools "servers" and "workers"`},
		"a new name": {Props{"name": "other"}, `name will replace the cluster "` + s.Name("edge") + `", and remove all its machines and data`},
		"pod security": {Props{"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-restricted"},
			`defaultPodSecurityAdmissionConfigurationTemplateName will restart the pool "servers"`},

		"more machines":           {change: Props{workers + ".quantity": 9}},
		"another credential":      {change: Props{"cloudCredentialSecretName": unknown, workers + ".cloudCredentialSecretName": "other"}},
		"the pace of a rollout":   {change: Props{workers + ".rollingUpdate.maxSurge": "2", "rkeConfig.upgradeStrategy.workerConcurrency": "2"}},
		"labels":                  {change: Props{"labels.tier": "gold", workers + ".labels.tier": "gold"}},
		"charts and manifests":    {change: Props{"rkeConfig.chartValues": "rke2-cilium: {debug: true}", "rkeConfig.additionalManifest": "kind: Namespace"}},
		"a selector of no pool":   {change: Props{"rkeConfig.machineSelectorConfigs[0]": selected(Props{"zone": "b"}, "kubelet-arg: [v=2]")}},
		"an option that moves":    {change: Props{"rkeConfig.machineGlobalConfig": nil, "rkeConfig.machineSelectorConfigs[0].config": "cni: cilium"}},
		"an empty option":         {change: Props{"rkeConfig.machineGlobalConfig": "{cni: cilium, kubelet-arg: [], profile: ''}"}},
		"the IP family":           {change: Props{"rkeConfig.networking.stackPreference": "dual"}},
		"a dynamic file":          {change: Props{"rkeConfig.machineSelectorFiles": filesFor("worker", true)}},
		"the agent's log level":   {change: Props{"agentEnvVars[0]": Props{"name": "CATTLE_DEBUG", "value": "true"}}},
		"a snapshot":              {change: Props{"rkeConfig.etcdSnapshotCreate.generation": 1}},
		"a withdrawn request":     {change: Props{"rkeConfig.rotateEncryptionKeys": nil}},
		"the endpoint's own name": {change: Props{"localAuthEndpoint.fqdn": "kube.example.com"}},
	})
}

func TestACustomClustersNodesAreNamedByRole(t *testing.T) {
	s := anywhere(t)
	inputs := custom(s, Props{
		"localAuthEndpoint.enabled":           true,
		"rkeConfig.machineSelectorConfigs[0]": selected(Props{"zone": "a", "rke.cattle.io/worker-role": "true"}, "profile: cis"),
	})
	mustWarn(t, s, s.Create("ClusterV2", inputs), inputs, map[string]disruption{
		"an upgrade":    {Props{"kubernetesVersion": newer}, "kubernetesVersion will restart the etcd, control-plane and worker nodes"},
		"the snapshots": {Props{"rkeConfig.etcd.snapshotRetention": 9}, "rkeConfig.etcd will restart the etcd nodes"},
		"a selector": {Props{"rkeConfig.machineSelectorConfigs[0].machineLabelSelector.matchLabels.zone": "b"},
			"rkeConfig.machineSelectorConfigs will restart the worker nodes"},
		"the IP family of the endpoint":  {Props{"rkeConfig.networking.stackPreference": "dual"}, "rkeConfig.networking will restart the etcd and control-plane nodes"},
		"the default network, spelt out": {change: Props{"rkeConfig.machineGlobalConfig": "cni: calico"}},
	})
}

func TestThePolicyDecidesWhatADisruptionDoes(t *testing.T) {
	s := anywhere(t)
	cluster, upgrade := s.Create("ClusterV2", custom(s, nil)), custom(s, Props{"kubernetesVersion": newer})

	s.Configure(Props{"disruptionPolicy": "allow"})
	cluster.MustPreview(upgrade)
	cluster.MustPreview(custom(s, Props{"name": "other"}))
	require.Empty(t, s.Log.Warnings())

	s.Configure(Props{"disruptionPolicy": "deny"})
	_, err := cluster.Preview(upgrade)
	require.ErrorContains(t, err, "kubernetesVersion: this change will restart")
	require.ErrorContains(t, cluster.Up(upgrade), "set allowDisruption")
	require.ErrorContains(t, cluster.Up(custom(s, Props{"name": "other"})), "name: this change will replace the cluster")
	require.Equal(t, version, specOf(s, cluster).String("kubernetesVersion"))
	cluster.MustPreview(custom(s, Props{"kubernetesVersion": unknown}))
	cluster.MustUp(custom(s, Props{"labels.tier": "gold"}))

	s.Log.Reset()
	require.Equal(t, newer, specOf(s, cluster.MustUp(upgrade.With(Props{"allowDisruption": true}))).String("kubernetesVersion"))
	require.Contains(t, s.Log.Warnings(), "kubernetesVersion: this change will restart")
}

func TestAnEditToAMachineConfigNamesThePoolsThatUseIt(t *testing.T) {
	asEachUser(t, namesThePoolsOfAConfig)
}

func namesThePoolsOfAConfig(t *testing.T, s *Stack) {
	inputs, config := realPools(s, Props{servers + ".quantity": 0})
	declared := Props{"generateName": "edge", "digitaloceanConfig": Props{"size": "s-2vcpu-4gb"}}
	bigger := edited(declared, Props{"digitaloceanConfig.size": "s-8vcpu-16gb"})
	s.Configure(Props{"disruptionPolicy": "deny"})
	s.Eventually("the config's creator may read it", func() bool { return config.Refresh() == nil })
	config.MustPreview(bigger)

	s.Create("ClusterV2", inputs)
	path := awaitOwner(s, config)
	config.MustUp(edited(declared, Props{"labels.tier": "gold"}))
	warning := `digitaloceanConfig.size: this change will replace the machines of the pool "workers" in the cluster "` + s.Name("edge") + `"`
	require.ErrorContains(t, config.Up(bigger), warning)
	require.Equal(t, "s-2vcpu-4gb", s.Get(path).String("size"))

	s.Log.Reset()
	config.MustUp(bigger.With(Props{"allowDisruption": true}))
	require.Equal(t, warning, s.Log.Warnings())
	require.Equal(t, "s-8vcpu-16gb", s.Get(path).String("size"))
}

func TestAConfigWithTheSameOptionsReplacesNoMachine(t *testing.T) {
	s := anywhere(t)
	config := func(size string) string {
		return s.Create("MachineConfigV2", Props{"generateName": "other", "digitaloceanConfig": Props{"size": size}}).Out().String("name")
	}
	twin, bigger := config("s-2vcpu-4gb"), config("s-8vcpu-16gb")
	inputs, _ := realPools(s, nil)
	mustWarn(t, s, s.Create("ClusterV2", inputs), inputs, map[string]disruption{
		"the same options": {change: Props{workers + ".machineConfig.name": twin}},
		"other options":    {Props{workers + ".machineConfig.name": bigger}, workers + `.machineConfig will replace the 5 machines of the pool "workers"`},
	})
}

func TestAPoolThatMovesUpInTheListIsNotDisturbed(t *testing.T) {
	s := onSandbox(t)
	first := pool("servers", "small", 3, "etcdRole", "controlPlaneRole")
	unsized := pool("workers", "large", 0, "workerRole").With(Props{"quantity": nil})
	inputs := custom(s, Props{"rkeConfig.machinePools": []Props{first, unsized}})
	cluster := s.Create("ClusterV2", inputs)
	resize(s, cluster, 4)
	inputs = custom(s, Props{"rkeConfig.machinePools": []Props{first, pool("logs", "small", 1, "workerRole"), unsized}})
	mustWarn(t, s, cluster.MustUp(inputs), inputs, map[string]disruption{
		"after a dropped pool": {Props{"rkeConfig.machinePools": []Props{first, unsized}}, `rkeConfig.machinePools will remove the pool "logs" and its 1 machine`},
	})
}

// Every update puts back all that the program declares, whatever the diff shows.
func TestTakingBackAnEditThatNoRefreshHasSeenIsADisruptionToo(t *testing.T) {
	s := anywhere(t)
	inputs, config := realPools(s, nil)
	cluster := s.Create("ClusterV2", inputs)
	resize(s, cluster, 8)
	s.Configure(Props{"disruptionPolicy": "deny"})
	relabelled := edited(inputs, Props{"labels.tier": "gold"})
	const refusal = workers + `.quantity: was changed outside the program, and putting it back will remove 3 of the 8 machines of the pool "workers"`
	_, err := cluster.Preview(relabelled)
	require.ErrorContains(t, err, refusal)
	require.ErrorContains(t, cluster.Up(relabelled), refusal)

	cluster.IgnoreChanges = []string{workers + ".quantity"}
	require.EqualValues(t, 8, livePools(s, cluster.MustUp(relabelled))[1].Int("quantity"))

	s.Edit(awaitOwner(s, config), Props{"size": "s-8vcpu-16gb"})
	require.ErrorContains(t, config.Up(Props{"generateName": "edge", "labels": Props{"tier": "gold"}, "digitaloceanConfig": Props{"size": "s-2vcpu-4gb"}}),
		"digitaloceanConfig.size: was changed outside the program, and putting it back will replace the machines")
}

func TestAPoolThatWasAddedInTheUIIsLeftAlone(t *testing.T) {
	s := anywhere(t)
	inputs, _ := realPools(s, nil)
	cluster := s.Create("ClusterV2", inputs)
	pools := livePools(s, cluster)
	added := pools[1].Clone()
	added["name"] = "added"
	s.Edit(pathOf(cluster), Props{"spec": Props{"rkeConfig": Props{"machinePools": append(pools, added)}}})

	s.Configure(Props{"disruptionPolicy": "deny"})
	inputs = edited(inputs, Props{workers + ".quantity": 6})
	require.Len(t, livePools(s, cluster.MustUp(inputs)), 3)
	require.ErrorContains(t, cluster.MustRefresh().Up(inputs), `will remove the pool "added"`, "a refresh makes it drift")
}

func TestAnUpgradeInTheUIIsNotTakenBackByAnotherEdit(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	s.Edit(pathOf(cluster), Props{"spec": Props{"kubernetesVersion": newer}})
	const refusal = "kubernetesVersion: the cluster has since been upgraded to " + newer
	relabelled := custom(s, Props{"labels.tier": "gold"})
	_, err := cluster.Preview(relabelled)
	require.ErrorContains(t, err, refusal)
	s.Configure(Props{"disruptionPolicy": "allow"})
	require.ErrorContains(t, cluster.Up(relabelled), refusal)
	require.Equal(t, newer, specOf(s, cluster).String("kubernetesVersion"))

	s.Configure(Props{"disruptionPolicy": "deny"})
	cluster.MustUp(relabelled.With(Props{"kubernetesVersion": newer}))
}

func TestAnEditToAnyDriversConfigIsADisruptionToo(t *testing.T) {
	s := onSandbox(t)
	sized := func(size string) Props {
		return Props{"generateName": "edge", "driverConfig": Props{"driver": "digitalocean", "values": Props{"size": size}}}
	}
	config := s.Create("MachineConfigV2", sized("s-2vcpu-4gb"))
	s.Create("ClusterV2", withPools(s, Props{workers + ".machineConfig.name": config.Out().String("name")}))
	config.MustPreview(sized("s-2vcpu-4gb").With(Props{"labels": Props{"tier": "gold"}}))
	require.Empty(t, s.Log.Warnings())
	config.MustPreview(sized("s-8vcpu-16gb"))
	require.Equal(t, `driverConfig.values.size: this change will replace the machines of the pool "workers" in the cluster "edge"`, s.Log.Warnings())
}

func TestOtherServicesAloneRotateNothing(t *testing.T) {
	s := anywhere(t)
	const rotation = "rkeConfig.rotateCertificates"
	inputs := custom(s, Props{rotation: Props{"generation": 1, "services": []string{"etcd"}}})
	s.Configure(Props{"disruptionPolicy": "deny"})
	cluster := s.Create("ClusterV2", inputs)

	cluster.MustPreview(edited(inputs, Props{rotation + ".services": []string{"etcd", "kubelet"}}))
	require.NotContains(t, s.Log.Warnings(), "restart")
	_, err := cluster.Preview(edited(inputs, Props{rotation + ".generation": 2}))
	require.ErrorContains(t, err, "will restart the etcd nodes")
}

func TestASwapOfAPoolsCredentialWarnsEvenUnderDeny(t *testing.T) {
	s := onSandbox(t)
	credential := func() string {
		return s.Create("CloudCredential", Props{"digitaloceanCredentialConfig": Props{"accessToken": "made-up-token"}}).ID
	}
	first, second := credential(), credential()
	inputs, _ := realPools(s, Props{"cloudCredentialSecretName": first, servers + ".cloudCredentialSecretName": first})
	cluster := s.Create("ClusterV2", inputs)
	s.Configure(Props{"disruptionPolicy": "deny"})
	warning := `cloudCredentialSecretName will leave the 5 machines of the pool "workers" with the credential ` + first + ", without which Rancher cannot remove them"
	mustWarn(t, s, cluster, inputs, map[string]disruption{
		"the cluster's":     {Props{"cloudCredentialSecretName": second}, warning},
		"the pool's":        {Props{workers + ".cloudCredentialSecretName": second}, workers + "." + warning},
		"the same, by pool": {change: Props{workers + ".cloudCredentialSecretName": first}},
	})
}

func TestAllowedDisruptionsLetOnlyTheirKindsPass(t *testing.T) {
	s := anywhere(t)
	inputs, _ := realPools(s, nil)
	cluster := s.Create("ClusterV2", inputs)
	s.Configure(deny)
	kinds := []string{"restart", "replace", "remove", "restore"}
	for _, c := range []struct {
		kind   string
		change Props
	}{
		{"restart", Props{"kubernetesVersion": newer}},
		{"restart", Props{workers + ".machineLabels.zone": "a"}},
		{"replace", Props{workers + ".machineConfig.kind": "LinodeConfig"}},
		{"remove", Props{workers + ".quantity": 1}},
		{"remove", Props{"name": "another"}},
		{"restore", Props{"rkeConfig.etcdSnapshotRestore": Props{"name": "file", "generation": 1, "fromFile": true}}},
	} {
		for _, allowed := range kinds {
			_, err := cluster.Preview(edited(inputs, c.change).With(Props{"allowedDisruptions": []string{allowed}}))
			if allowed == c.kind {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, "add "+c.kind+" to its allowedDisruptions")
			}
		}
	}
	both := edited(inputs, Props{"kubernetesVersion": newer, workers + ".quantity": 1, "allowedDisruptions": []string{"restart"}})
	require.ErrorContains(t, cluster.Up(both), "add remove to its allowedDisruptions")
	cluster.MustUp(both.With(Props{"allowedDisruptions": []string{"remove", "restart"}}))
	require.ErrorContains(t, cluster.Up(both.With(Props{"allowedDisruptions": []string{"reboot"}})), `"reboot" is not one of`)
}
