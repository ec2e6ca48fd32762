package clusters_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func playPrime(s *Stack) {
	s.Sandbox.Inject(sandbox.Fault{Path: "/rancherversion", Times: -1, Status: http.StatusOK, Body: `{"Version":"v2.15.0","RancherPrime":"true"}`})
}

func setAutoscaler(s *Stack, on bool, chart string) {
	const management = "/k8s/clusters/local/apis/management.cattle.io/v3"
	s.Edit(management+"/features/cluster-autoscaling", Props{"spec": Props{"value": on}})
	s.Edit(management+"/settings/cluster-autoscaler-chart-repository", Props{"value": chart})
}

func TestBoundsWarnWhileTheAutoscalerIsOff(t *testing.T) {
	s := onSandbox(t)
	bounded := withPools(s, Props{workers + ".autoscalingMinSize": 1, workers + ".autoscalingMaxSize": 9})
	warnings := func(cluster *Resource, inputs Props) string {
		s.Configure(nil)
		s.Log.Reset()
		cluster.MustPreview(inputs)
		return s.Log.Warnings()
	}
	fresh := s.Resource("ClusterV2", "edge")
	setAutoscaler(s, true, "oci://charts.example.com/autoscaler")
	require.Contains(t, warnings(fresh, bounded), workers+".autoscalingMaxSize: no pool will scale, since the autoscaler needs Rancher Prime")
	playPrime(s)
	require.Empty(t, warnings(fresh, bounded))
	setAutoscaler(s, true, "")
	require.Contains(t, warnings(fresh, bounded), "the setting cluster-autoscaler-chart-repository is empty")
	setAutoscaler(s, false, "")
	require.Contains(t, warnings(fresh, bounded), "the feature cluster-autoscaling is off")
	require.Empty(t, warnings(fresh, withPools(s, nil)))
	require.Empty(t, warnings(s.Create("ClusterV2", bounded), edited(bounded, Props{"labels.tier": "gold"})), "the bounds have not changed")
}

func TestOptionsAreHeldToTheirListedTypesAndChoices(t *testing.T) {
	s := onSandbox(t)
	const global, selected = "rkeConfig.machineGlobalConfig", "rkeConfig.machineSelectorConfigs[0].configObject"
	for _, m := range []mistake{
		{global, "protect-kernel-defaults: enabled", `protect-kernel-defaults: "yes"`, `warning: "protect-kernel-defaults" takes true or false; did you mean true?`},
		{global, "etcd-expose-metrics: 0", "etcd-expose-metrics: false", `warning: "etcd-expose-metrics" takes true or false; did you mean false?`},
		{global, `selinux: "yes"`, `selinux: "true"`, `warning: "selinux" takes true or false; did you mean true?`},
		{global, "kubelet-arg: [max-pods: 200]", "kubelet-arg: max-pods=200", `warning: not a map; did you mean "max-pods=…"?`},
		{global, "etcd-arg: {quota: 2}", "etcd-arg: [quota=2]", `warning: "etcd-arg" takes a list of strings, and not a map`},
		{global, "tls-san: [[a]]", "tls-san: [a]", `warning: and not of lists`},
		{global, "disable: true", "disable: []", `warning: "disable" takes a list of strings`},
		{global, "cluster-domain: [a]", "cluster-domain: a", `warning: "cluster-domain" takes one string`},
		{global, "profile: true", "profile: null", `warning: "profile" takes a string`},
		{global, "profile: CIS", "profile: cis", `warning: "CIS" is not a choice for "profile" in ` + version},
		{global, "disable: [ingress-nginx]", "disable: [rke2-canal, rke2-snapshot-controller]", `warning: did you mean "rke2-ingress-nginx"?`},
		{global, "disable: rke2-corends", "disable: rke2-coredns", `warning: did you mean "rke2-coredns"?`},
		{selected, Props{"cloud-provider-name": "vsphere-rancher-"}, Props{"cloud-provider-name": ""}, `warning: configObject: "vsphere-rancher-" is not a choice`},
		{selected, Props{"cloud-provider-name": "harvestor"}, Props{"cloud-provider-name": unknown, "selinux": unknown}, `warning: did you mean "harvester"?`},
	} {
		m.mustBeCaught(t, s, s.Resource("ClusterV2", "edge"), custom(s, nil))
	}
}

func TestAnUpgradeChecksTheOptionsAgain(t *testing.T) {
	s := onSandbox(t)
	inputs := custom(s, Props{"rkeConfig.machineGlobalConfig": "profile: cis-1.6"})
	cluster := s.Create("ClusterV2", inputs)
	s.Log.Reset()
	cluster.MustPreview(edited(inputs, Props{"labels.tier": "gold"}))
	require.Empty(t, s.Log.Warnings())
	cluster.MustPreview(edited(inputs, Props{"kubernetesVersion": newer}))
	require.Contains(t, s.Log.Warnings(), `is not a choice for "profile" in `+newer)
}

func TestAPreviewLooksForWhatAClusterNames(t *testing.T) {
	s := onSandbox(t)
	id := s.Create("CloudCredential", Props{"name": "backups", "s3CredentialConfig": Props{"accessKey": "made-up-access", "secretKey": "made-up-secret"}}).ID
	for kind, name := range map[string]string{"SecretV2": "shared-login", "ConfigMapV2": "shared-audit"} {
		s.Create(kind, Props{"clusterId": "local", "namespace": "fleet-default", "name": name, "data": Props{"a": "b"}})
	}
	registry := func(secret any) Props { return Props{"hostname": "a.example.com", "authConfigSecretName": secret} }
	const global, cloudConfig = "rkeConfig.machineGlobalConfig", "cloud-provider-config: secret://"
	for _, m := range []mistake{
		{"cloudCredentialSecretName", id + "x", id, `warning: x" does not exist; did you mean "` + id + `"?`},
		{workers + ".cloudCredentialSecretName", "backup", "shared-login", `warning: fleet-default/backup does not exist unless this run makes it; did you mean "` + id + `"?`},
		{"defaultPodSecurityAdmissionConfigurationTemplateName", "restricted", "rancher-restricted", `warning: did you mean "rancher-restricted"?`},
		{"defaultClusterRoleForProjectMembers", "cluster-members", "cluster-member", `warning: did you mean "cluster-member"?`},
		{"rkeConfig.registries.configs[0]", registry("shared-logon"), registry("shared-login"), `warning: did you mean "shared-login"?`},
		{"rkeConfig.registries.configs[0]", registry("other"), registry(unknown), `warning: the Secret fleet-default/other does not exist`},
		{"rkeConfig.machineSelectorFiles[0].fileSources[0].configmap.name", "shared-audits", "shared-audit", `warning: did you mean "shared-audit"?`},
		{global, cloudConfig + "fleet-default:sharedlogin", cloudConfig + "fleet-default:shared-login", `warning: fleet-default/sharedlogin does not exist`},
		{global, cloudConfig + "fleet-default/shared-login", "cloud-provider-config: text", `warning: in the form secret://<namespace>:<name>`},
	} {
		m.mustBeCaught(t, s, s.Resource("ClusterV2", "edge"), withPools(s, nil))
	}
	s.Create("ClusterV2", custom(s, Props{global: cloudConfig + "fleet-default:shared-login"}))
	require.Contains(t, s.Log.Warnings(), `has no key "credential"`)
}
