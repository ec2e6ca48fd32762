package clusters_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestFirstPreviewKeepsUnknownsAndSecretsAtAnyDepth(t *testing.T) {
	s := onSandbox(t)
	for _, path := range []string{
		"name", "kubernetesVersion", "cloudCredentialSecretName", "rkeConfig", "rkeConfig.machineGlobalConfig",
		"rkeConfig.machineGlobalConfigObject.cni", "rkeConfig.machinePools", "rkeConfig.machinePools[0]",
		"rkeConfig.machinePools[0].name", "rkeConfig.machinePools[0].etcdRole", "rkeConfig.machinePools[1].workerRole",
		"rkeConfig.machinePools[1].quantity", "rkeConfig.machinePools[1].cloudCredentialSecretName",
		"rkeConfig.machinePools[1].machineConfig.name", "rkeConfig.machinePools[1].machineLabels.zone",
		"rkeConfig.machinePools[1].autoscalingMaxSize", "rkeConfig.etcd.snapshotScheduleCron", "rkeConfig.registries.mirrors",
	} {
		const hidden = "clusterAgentDeploymentCustomizations[0].overrideAffinityObject.nodeAffinity"
		plan := s.Resource("ClusterV2", "edge").MustPreview(withPools(s, Props{path: unknown, hidden: providertest.Secret(Props{})}))
		require.True(t, plan.Outputs.At(path).IsComputed(), path)
		require.True(t, plan.Outputs.At(hidden).Secret(), path)
		require.True(t, plan.Outputs.At("kubeConfig").Secret(), path)
	}
	require.Empty(t, s.Changes())
	require.Empty(t, s.Log.Warnings())
}

func TestACredentialMayBeOnTheClusterOnAPoolOrOnBoth(t *testing.T) {
	const onCluster, onPool = "cloudCredentialSecretName", workers + ".cloudCredentialSecretName"
	for name, paths := range map[string][]string{"cluster": {onCluster}, "pool": {onPool}, "both": {onCluster, onPool}} {
		t.Run(name, func(t *testing.T) {
			s := anywhere(t)
			with := func(id any) Props {
				changes := Props{}
				for _, path := range paths {
					changes[path] = id
				}
				return changes
			}
			cluster := s.Resource("ClusterV2", "edge")
			require.Equal(t, "create", cluster.MustPreview(withPools(s, with(unknown).With(Props{workers + ".machineConfig.name": unknown}))).Step)

			credential := s.Create("CloudCredential", Props{"name": s.Name("edge"), "digitaloceanCredentialConfig": Props{"accessToken": "made-up-secret"}})
			inputs, _ := realPools(s, with(credential.ID))
			cluster = s.Create("ClusterV2", inputs)
			mustStayClean(s, cluster, inputs)
			require.Equal(t, name != "pool", specOf(s, cluster).String(onCluster) == credential.ID)
			require.Equal(t, name != "cluster", livePools(s, cluster)[1].String(onCluster) == credential.ID)
		})
	}
}

func TestAnAnnotationOfRanchersThatTheProgramDeclaresIsThePrograms(t *testing.T) {
	s := anywhere(t)
	const key = "ui.rancher.io/badge-text"
	inputs := custom(s, Props{"annotations": Props{key: "production"}})
	cluster := s.Create("ClusterV2", inputs)
	s.Edit(pathOf(cluster), Props{"metadata": Props{"annotations": Props{key: "staging", "ui.cattle.io/theirs": "kept"}}})
	require.Equal(t, []string{`annotations["` + key + `"]`}, cluster.MustRefresh().MustPreview(inputs).Paths())

	annotations := s.Get(pathOf(cluster.MustUp(custom(s, nil)))).Map("metadata", "annotations")
	require.NotContains(t, annotations, key)
	require.Equal(t, "kept", annotations["ui.cattle.io/theirs"])
}

func TestAWrongImportIDGivesTheForm(t *testing.T) {
	_, err := anywhere(t).Import("ClusterV2", "c-m-abcdefgh")
	require.ErrorContains(t, err, "<fleetNamespace>/<name>")
}

func TestAnUpdateKeepsTheOutputsThatItCannotChangeKnown(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, nil))
	before := cluster.Out()
	plan := cluster.MustPreview(custom(s, Props{"kubernetesVersion": newer}))
	cluster.MustUp(custom(s, Props{"kubernetesVersion": newer}))
	for _, output := range []string{"clusterV1Id", "kubeConfig", "clusterRegistrationToken.nodeCommand"} {
		require.NotEmpty(t, before.String(output), output)
		require.Equal(t, before.String(output), plan.Outputs.String(output), output)
		require.Equal(t, before.String(output), cluster.Out().String(output), output)
	}
}

func TestWhatWasSetInTheUIStays(t *testing.T) {
	s := anywhere(t)
	declared := Props{"labels.tier": "silver", "rkeConfig.etcd.snapshotScheduleCron": "@daily"}
	cluster := s.Create("ClusterV2", custom(s, declared))
	s.Edit(pathOf(cluster), Props{
		"metadata": Props{"labels": Props{"audited": "yes"}},
		"spec":     Props{"redeploySystemAgentGeneration": 2, "rkeConfig": Props{"etcd": Props{"snapshotRetention": 20}}},
	})
	mustStayClean(s, cluster, custom(s, declared))

	cluster.MustUp(custom(s, declared.With(Props{"labels.tier": "gold"})))
	live := s.Get(pathOf(cluster))
	require.Equal(t, "gold", live.String("metadata", "labels", "tier"))
	require.Equal(t, "yes", live.String("metadata", "labels", "audited"))
	require.EqualValues(t, 20, live.Int("spec", "rkeConfig", "etcd", "snapshotRetention"))
	require.EqualValues(t, 2, live.Int("spec", "redeploySystemAgentGeneration"))
}

func TestYAMLComparesByMeaning(t *testing.T) {
	s := anywhere(t)
	config := func(text string) Props { return custom(s, Props{"rkeConfig.machineGlobalConfig": text}) }
	cluster := s.Create("ClusterV2", config("tls-san:\n  - a.example.com\ncni: cilium\n"))
	for _, spelling := range []string{
		"# the network\ncni: 'cilium'\ntls-san: [a.example.com]",
		"cni: cilium\r\ntls-san:\r\n- \"a.example.com\"\r\n",
		`{"cni": "cilium", "tls-san": ["a.example.com"]}`,
	} {
		mustStayClean(s, cluster, config(spelling))
	}
	require.Equal(t, []string{"rkeConfig.machineGlobalConfig"}, cluster.MustPreview(config("cni: cilium")).Paths())
}

func TestAnObjectHasADiffForEachKey(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, Props{"rkeConfig.machineGlobalConfig": "cni: cilium\nprofile: cis\n"}))
	settle(s, cluster)
	generation := s.Get(pathOf(cluster)).Int("metadata", "generation")
	objects := custom(s, Props{"rkeConfig.machineGlobalConfigObject": Props{"cni": "cilium", "profile": "cis"}})
	cluster.MustUp(objects)
	require.Equal(t, generation, s.Get(pathOf(cluster)).Int("metadata", "generation"), "another spelling writes nothing")
	require.Empty(t, s.Log.Warnings())

	objects = edited(objects, Props{"rkeConfig.chartValuesObject.cilium": Props{"debug": false, "operator": Props{"replicas": 1}}})
	cluster.MustUp(objects)
	next := edited(objects, Props{"rkeConfig.machineGlobalConfigObject": Props{"cni": "cilium"}, "rkeConfig.chartValuesObject.cilium.operator.replicas": 2})
	require.Equal(t, []string{"rkeConfig.chartValuesObject.cilium.operator.replicas", "rkeConfig.machineGlobalConfigObject.profile"},
		cluster.MustPreview(next).Paths())
	cluster.MustUp(next)
	require.Equal(t, rancher.Object{"cni": "cilium"}, specOf(s, cluster).Map("rkeConfig", "machineGlobalConfig"))

	_, err := cluster.Preview(edited(next, Props{"rkeConfig.machineGlobalConfig": "cni: cilium"}))
	require.ErrorContains(t, err, "rkeConfig.machineGlobalConfigObject: cannot be set together with machineGlobalConfig")
}

func TestMirrorsMatchByHostAndTheirEndpointsKeepTheirOrder(t *testing.T) {
	s := anywhere(t)
	mirrors := func(list ...Props) Props { return custom(s, Props{"rkeConfig.registries.mirrors": list}) }
	first := Props{"hostname": "z.example.com", "endpoints": []string{"https://near.example.com", "https://far.example.com"}}
	second := Props{"hostname": "a.example.com", "endpoints": []string{"https://cache.example.com"}}
	cluster := s.Create("ClusterV2", mirrors(first, second))
	mustStayClean(s, cluster, mirrors(second, first))

	reordered := first.With(Props{"endpoints": []string{"https://far.example.com", "https://near.example.com"}})
	require.Equal(t, []string{"rkeConfig.registries.mirrors[0].endpoints"}, cluster.MustPreview(mirrors(reordered, second)).Paths())
	cluster.MustUp(mirrors(reordered))
	require.Equal(t, rancher.Object{"z.example.com": map[string]any{"endpoint": []any{"https://far.example.com", "https://near.example.com"}}},
		specOf(s, cluster).Map("rkeConfig", "registries", "mirrors"))
}

func TestWhatTheWebhookAddsForPodSecurityIsNoDiff(t *testing.T) {
	const template = "defaultPodSecurityAdmissionConfigurationTemplateName"
	for name, config := range map[string]Props{
		"no configuration": nil,
		"own arguments":    {"rkeConfig.machineGlobalConfig": "kube-apiserver-arg: [audit-log-maxage=7]"},
		"one argument":     {"rkeConfig.machineGlobalConfigObject": Props{"kube-apiserver-arg": "audit-log-maxage=7"}},
		"own files": {"rkeConfig.machineSelectorFiles": []Props{{"fileSources": []Props{
			{"secret": Props{"name": "audit", "items": []Props{{"key": "policy", "path": "/etc/audit.yaml"}}}},
		}}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := anywhere(t)
			inputs := custom(s, config.With(Props{template: "rancher-restricted"}))
			cluster := s.Create("ClusterV2", inputs)
			arguments := func() []string {
				return specOf(s, cluster).Strings("rkeConfig", "machineGlobalConfig", "kube-apiserver-arg")
			}
			const added = "admission-control-config-file=/etc/rancher/rke2/config/rancher-psact.yaml"
			require.Contains(t, arguments(), added)
			mustStayClean(s, cluster, inputs)

			inputs = edited(inputs, Props{"enableNetworkPolicy": true, "rkeConfig.etcd.snapshotRetention": 3})
			mustStayClean(s, cluster.MustUp(inputs), inputs)
			require.Contains(t, arguments(), added)

			inputs = inputs.With(Props{template: nil})
			mustStayClean(s, cluster.MustUp(inputs), inputs)
			require.NotContains(t, arguments(), added)
		})
	}
}

func TestAWebhookWhoseCacheLagsIsAskedAgain(t *testing.T) {
	s := onSandbox(t)
	lag := func(method, message string) {
		s.Sandbox.Inject(sandbox.Fault{Method: method, Path: "provisioning.cattle.io", Status: 500, Body: `{"kind": "Status", "reason": "InternalError",
			"message": "Internal error occurred: [provisioning cluster validator] ` + message + `"}`})
	}
	const stillThere = "the secret edge-admission-configuration-psact still exists in the cluster"
	lag("POST", "failed to get secret: not found")
	lag("PATCH", stillThere)
	lag("DELETE", stillThere)
	cluster := s.Create("ClusterV2", custom(s, Props{"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-restricted"}))
	require.NoError(t, cluster.MustUp(custom(s, nil)).Destroy())
	require.Equal(t, 3, strings.Count(s.Log.All(), "[provisioning cluster validator]"))
}

func TestSnapshotsGoToS3WithoutKeysWithAPrivateCAIntoAFolder(t *testing.T) {
	s := anywhere(t)
	bucket := Props{"bucket": "backups", "endpoint": "s3.example.com", "folder": "edge/etcd", "endpointCa": "  " + authority + "\r\n"}
	inputs := custom(s, Props{"rkeConfig.etcd.s3Config": bucket})
	cluster := s.Create("ClusterV2", inputs)
	mustStayClean(s, cluster, inputs)
	require.Equal(t, rancher.Object{"bucket": "backups", "endpoint": "s3.example.com", "folder": "edge/etcd", "endpointCA": authority},
		specOf(s, cluster).Map("rkeConfig", "etcd", "s3"))
}

func TestComponentArgumentsAndProjectIsolationReachRancher(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, Props{
		"enableNetworkPolicy":              true,
		"rkeConfig.machineGlobalConfig":    "kube-scheduler-arg: [v=2]\nkube-apiserver-arg: [audit-log-maxage=7]",
		"rkeConfig.machineSelectorConfigs": []Props{{"config": "kubelet-arg: [max-pods=200]"}},
	}))
	spec := specOf(s, cluster)
	require.Equal(t, []string{"v=2"}, spec.Strings("rkeConfig", "machineGlobalConfig", "kube-scheduler-arg"))
	require.Equal(t, []string{"audit-log-maxage=7"}, spec.Strings("rkeConfig", "machineGlobalConfig", "kube-apiserver-arg"))
	require.Equal(t, []string{"max-pods=200"}, spec.List("rkeConfig", "machineSelectorConfig")[0].Strings("config", "kubelet-arg"))
	require.True(t, spec.Bool("enableNetworkPolicy"))
}

func TestAnEmptyStringInAListIsKept(t *testing.T) {
	s := anywhere(t)
	blank := []string{""}
	inputs := custom(s, Props{
		"rkeConfig.machineGlobalConfigObject": Props{"tls-san": blank},
		"rkeConfig.registries.mirrors":        []Props{{"hostname": "a.example.com", "endpoints": blank}},
		"rkeConfig.rotateCertificates":        Props{"generation": 1, "services": blank},
		"rkeConfig.machineSelectorConfigs": []Props{{
			"machineLabelSelector": Props{"matchExpressions": []Props{{"key": "zone", "operator": "In", "values": blank}}},
		}},
	})
	cluster := s.Create("ClusterV2", custom(s, nil)).MustUp(inputs)
	mustStayClean(s, cluster, inputs)
	require.Equal(t, blank, specOf(s, cluster).Strings("rkeConfig", "registries", "mirrors", "a.example.com", "endpoint"))

	_, err := cluster.Preview(custom(s, Props{"rkeConfig.machinePools": blank}))
	require.ErrorContains(t, err, "rkeConfig.machinePools[0]: must be an object")
}

func TestAnOlderServerRefusesWhatItWouldDrop(t *testing.T) {
	t.Parallel()
	autoscaled := Props{"rkeConfig.machinePools[1].autoscalingMinSize": 1, "rkeConfig.machinePools[1].autoscalingMaxSize": 9}
	for _, c := range []struct {
		lacks, has string
		inputs     Props
		refusal    string
	}{
		{"v2.12.12", "v2.13.8", autoscaled, "rkeConfig.machinePools[1].autoscalingMinSize needs Rancher 2.13 or later"},
		{"v2.14.4", "v2.15.0", Props{"webhookDeploymentCustomization.replicaCount": 2}, "webhookDeploymentCustomization needs Rancher 2.15 or later"},
	} {
		s := providertest.OnSandbox(t, sandbox.Options{Version: c.lacks})
		_, err := s.Resource("ClusterV2", "edge").Preview(withPools(s, c.inputs))
		require.ErrorContains(t, err, c.refusal)
		require.NotEmpty(t, s.Create("ClusterV2", withPools(s, nil)).Out().String("clusterRegistrationToken.token"))

		s = providertest.OnSandbox(t, sandbox.Options{Version: c.has})
		mustStayClean(s, s.Create("ClusterV2", withPools(s, c.inputs)), withPools(s, c.inputs))
	}
}
