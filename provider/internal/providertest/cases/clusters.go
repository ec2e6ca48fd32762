package cases

import (
	"strings"

	"github.com/stretchr/testify/require"
)

const (
	kubernetesVersion = "v1.34.3+rke2r1"
	clusterAuthority  = "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n"
	needsMachines     = "only machines make a cluster ready"
)

var clusters = []Case{
	clusterCase("custom", declareCustomCluster),
	clusterCase("objects", declareClusterOfObjects),
	clusterCase("pools", declareClusterOfPools),
	{
		Kind: "ClusterSync", Stays: true, StandardUser: true,
		Declare: func(*Stack) (Props, Props) {
			return Props{"clusterId": "local", "stateConfirm": 1, "synced": true, "waitCatalogs": false}, Props{"clusterId": "local", "synced": false}
		},
	},
	{
		Kind: "Kubeconfig", Replaces: true, StandardUser: true,
		Declare: func(s *Stack) (Props, Props) {
			return Props{"clusterIds": []string{"local"}, "description": s.Name("deploys"), "ttl": 7200, "renewBefore": 600},
				Props{"clusterIds": []string{"local"}}
		},
	},
	{
		Kind: "Kubeconfig", Variant: "several",
		Declare: func(s *Stack) (Props, Props) {
			cluster := s.Create("ClusterV2", Props{
				"name": s.Name("direct"), "kubernetesVersion": kubernetesVersion, "localAuthEndpoint": Props{"enabled": true, "fqdn": "kube.example.com"},
			})
			both := Props{"clusterIds": []string{cluster.Out().String("clusterV1Id"), "local"}}
			return both, both.With(Props{"renewBefore": 3600})
		},
		Drift: func(s *Stack, r *Resource) {
			_, err := s.Admin.Delete(s.T.Context(), "/v3/tokens/"+r.Out().String("tokenIds[1]"))
			require.NoError(s.T, err)
		},
	},
	{
		Kind: "HarvesterKubeconfig", Replaces: true, SandboxOnly: "it needs a Harvester cluster",
		Declare: func(s *Stack) (Props, Props) {
			account := Props{"clusterId": runningCluster(s, Props{"provider.cattle.io": "harvester"}), "namespace": "default", "serviceAccountName": "guest"}
			return account, account.With(Props{"serviceAccountName": "other-guest"})
		},
	},
	{
		Kind: "EtcdSnapshot", Replaces: true, Stays: true, SandboxOnly: needsMachines,
		Declare: func(s *Stack) (Props, Props) {
			snapshot := Props{"clusterId": runningCluster(s, Props{}), "triggers": Props{"before": "v1.34"}}
			return snapshot, snapshot.With(Props{"triggers": Props{"before": "v1.35"}})
		},
	},
}

// runningCluster returns the ID of a custom cluster that the sandbox has given a node.
func runningCluster(s *Stack, labels Props) string {
	s.Sandbox.Connect("running")
	cluster := s.Create("ClusterV2", Props{"name": "running", "kubernetesVersion": kubernetesVersion, "labels": labels, "waitFor": "ready"})
	return cluster.Out().String("clusterV1Id")
}

func clusterCase(variant string, declare func(*Stack) (Props, Props)) Case {
	return Case{
		Kind: "ClusterV2", Variant: variant, Declare: declare, StandardUser: true,
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/"+strings.Replace(r.ID, "/", "/clusters/", 1),
				Props{"spec": Props{"rkeConfig": Props{"machineGlobalConfig": Props{"cni": "canal"}}}})
		},
		Lookup: func(r *Resource) Props { return Props{"name": r.Out().String("name")} },
	}
}

func declareCustomCluster(s *Stack) (Props, Props) {
	drain := Props{
		"enabled": true, "force": true, "ignoreDaemonSets": false, "ignoreErrors": true, "deleteEmptyDirData": true,
		"disableEviction": true, "gracePeriod": 30, "timeout": 120, "skipWaitForDeleteTimeoutSeconds": 60,
	}
	workers := Props{
		"matchLabels":      Props{"rke.cattle.io/worker-role": "true"},
		"matchExpressions": []Props{{"key": "zone", "operator": "In", "values": []string{"a", "b"}}},
	}
	files := Props{"name": "audit", "defaultPermissions": "0600", "items": []Props{
		{"key": "policy", "path": "/etc/audit.yaml", "permissions": "0640", "hash": "bWFkZSB1cA==", "dynamic": true},
	}}
	rke := Props{
		"machineGlobalConfig":    "cni: cilium\nkube-apiserver-arg: [audit-log-maxage=7]\n",
		"machineSelectorConfigs": []Props{{"machineLabelSelector": workers, "config": "kubelet-arg: [max-pods=200]\n"}},
		"machineSelectorFiles":   []Props{{"machineLabelSelector": workers, "fileSources": []Props{{"secret": files}, {"configmap": files}}}},
		"chartValues":            "rke2-cilium:\n  hubble: {enabled: true}\n",
		"additionalManifest":     "apiVersion: v1\nkind: Namespace\nmetadata: {name: platform}\n",
		"dataDirectories":        []Props{{"k8sDistro": "/data/rke2", "provisioning": "/data/provisioning", "systemAgent": "/data/agent"}},
		"networking":             Props{"stackPreference": "dual"},
		"registries": Props{
			"mirrors": []Props{{
				"hostname": "images.example.com", "endpoints": []string{"https://b.example.com", "https://a.example.com"},
				"rewrites": Props{"^library/(.*)": "cache/$1"},
			}},
			"configs": []Props{{
				"hostname": "a.example.com", "authConfigSecretName": "login", "tlsSecretName": "client", "caBundle": clusterAuthority, "insecure": true,
			}},
		},
		"upgradeStrategy": Props{
			"controlPlaneConcurrency": "1", "controlPlaneDrainOptions": drain, "workerConcurrency": "10%", "workerDrainOptions": drain,
		},
		"etcd": Props{"disableSnapshots": true, "snapshotScheduleCron": "0 */6 * * *", "snapshotRetention": 7, "s3Config": Props{
			"bucket": "backups", "endpoint": "s3.example.com", "endpointCa": clusterAuthority, "folder": "etcd",
			"region": "eu-west-1", "retention": 14, "skipSslVerify": true,
		}},
	}
	agent := placement("overrideAffinity", `{"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms":
		[{"matchExpressions": [{"key": "role", "operator": "In", "values": ["infra"]}]}]}}}`)
	cluster := Props{"name": s.Name("custom"), "fleetNamespace": "fleet-default", "kubernetesVersion": kubernetesVersion}
	return withMetadata(cluster.With(Props{
		"rkeConfig": rke, "enableNetworkPolicy": true, "waitFor": "created", "allowDisruption": true, "snapshotBeforeUpgrade": true,
		"defaultClusterRoleForProjectMembers":                  "cluster-member",
		"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-restricted",
		"localAuthEndpoint":                                    Props{"enabled": true, "fqdn": "kube.example.com:6443", "caCerts": clusterAuthority},
		"agentEnvVars":                                         []Props{{"name": "NO_PROXY", "value": "127.0.0.0/8,.example.com"}},
		"clusterAgentDeploymentCustomizations":                 []Props{agent},
		"fleetAgentDeploymentCustomizations":                   []Props{agent},
		"webhookDeploymentCustomization":                       agent.With(Props{"replicaCount": 2, "podDisruptionBudget": Props{"minAvailable": "1"}}),
	}), cluster.With(Props{"enableNetworkPolicy": false, "rkeConfig": rke.With(Props{
		"machineGlobalConfig": "cni: cilium\n", "registries": nil, "chartValues": nil, "machineSelectorFiles": nil,
		"etcd": Props{"snapshotRetention": 3}, "upgradeStrategy": Props{"workerConcurrency": "2"},
		"etcdSnapshotRestore": Props{"generation": 1, "name": "etcd-snapshot-1767225600", "restoreRkeConfig": "none", "fromFile": true},
	})}))
}

func placement(affinityName string, affinity any) Props {
	return Props{
		affinityName:                   affinity,
		"appendTolerations":            []Props{{"key": "infra", "operator": "Equal", "value": "true", "effect": "NoExecute", "seconds": 300}},
		"overrideResourceRequirements": []Props{{"cpuLimit": "1000m", "cpuRequest": "250m", "memoryLimit": "1Gi", "memoryRequest": "256Mi"}},
	}
}

func declareClusterOfObjects(s *Stack) (Props, Props) {
	agent := placement("overrideAffinityObject", Props{"podAntiAffinity": Props{
		"requiredDuringSchedulingIgnoredDuringExecution": []Props{{"topologyKey": "kubernetes.io/hostname"}},
	}})
	cluster := Props{"name": s.Name("objects"), "kubernetesVersion": kubernetesVersion}
	return cluster.With(Props{
			"clusterAgentDeploymentCustomizations": []Props{agent},
			"fleetAgentDeploymentCustomizations":   []Props{agent},
			"webhookDeploymentCustomization":       agent.With(Props{"podDisruptionBudget": Props{"maxUnavailable": "50%"}}),
			"localAuthEndpoint":                    Props{"enabled": true, "fqdn": "kube.example.com"},
			"trustClusterCa":                       true,
			"rkeConfig": Props{
				"machineGlobalConfigObject": Props{"cni": "cilium", "disable": []string{"rke2-ingress-nginx"}},
				"chartValuesObject":         Props{"rke2-cilium": Props{"operator": Props{"replicas": 2}, "debug": false}},
				"machineSelectorConfigs":    []Props{{"configObject": Props{"protect-kernel-defaults": true}}},
			},
		}), cluster.With(Props{"rkeConfig": Props{
			"machineGlobalConfigObject": Props{"cni": "cilium"},
			"chartValuesObject":         Props{"rke2-cilium": Props{"operator": Props{"replicas": 3}}},
		}})
}

func declareClusterOfPools(s *Stack) (Props, Props) {
	allowScheduling(s)
	credential := s.Create("CloudCredential", Props{"name": s.Name("pools"), "digitaloceanCredentialConfig": Props{"accessToken": "made-up-secret-1"}})
	config := s.Create("MachineConfigV2", Props{"generateName": "pools", "digitaloceanConfig": Props{"size": "s-4vcpu-8gb"}}).Out()
	machines := Props{"kind": config.String("kind"), "name": config.String("name")}
	servers := Props{"name": "servers", "machineConfig": machines, "etcdRole": true, "controlPlaneRole": true, "quantity": 3}
	workers := Props{"name": "workers", "machineConfig": machines, "workerRole": true}
	scheduling := func(budget Props) []Props {
		return []Props{{"schedulingCustomizations": []Props{{
			"priorityClasses": []Props{{"value": 1000, "preemptionPolicy": "Never"}}, "podDisruptionBudgets": []Props{budget},
		}}}}
	}
	cluster := Props{"name": s.Name("pools"), "kubernetesVersion": kubernetesVersion, "cloudCredentialSecretName": credential.ID}
	if s.Sandbox == nil {
		cluster["waitFor"] = "created" // the credential makes no machines
		s.HelpDelete(s.Name("pools"))
	}
	return withMetadata(cluster.With(Props{
		"clusterAgentDeploymentCustomizations": scheduling(Props{"minAvailable": "1"}),
		"fleetAgentDeploymentCustomizations":   scheduling(Props{"maxUnavailable": "50%"}),
		"rkeConfig": Props{
			"machineGlobalConfig": "cni: cilium\n", "machinePoolDefaults": []Props{{"hostnameLengthLimit": 30}},
			"etcd":               Props{"s3Config": Props{"bucket": "backups", "endpoint": "s3.example.com", "cloudCredentialName": credential.ID}},
			"etcdSnapshotCreate": Props{"generation": 1}, "rotateEncryptionKeys": Props{"generation": 1},
			"rotateCertificates": Props{"generation": 1, "services": []string{"etcd", "api-server"}},
			"machinePools": []Props{servers, workers.With(Props{
				"machineConfig":             machines.With(Props{"apiVersion": "rke-machine-config.cattle.io/v1"}),
				"cloudCredentialSecretName": credential.ID, "quantity": 2, "autoscalingMinSize": 1, "autoscalingMaxSize": 5,
				"paused": true, "machineOs": "windows", "hostnameLengthLimit": 15, "machineLabels": Props{"zone": "a"},
				"labels": Props{"team": "payments"}, "annotations": Props{"example.com/owner": "platform"},
				"taints":        []Props{{"key": "dedicated", "value": "batch", "effect": "NoExecute"}},
				"rollingUpdate": Props{"maxSurge": "2", "maxUnavailable": "10%"}, "drainBeforeDelete": true, "nodeDrainTimeout": 90,
				"unhealthyNodeTimeoutSeconds": 300, "nodeStartupTimeoutSeconds": 900, "maxUnhealthy": "40%", "unhealthyRange": "[1-3]",
			})},
		},
	}), cluster.With(Props{"kubernetesVersion": "v1.35.1+rke2r1", "rkeConfig": Props{
		"machinePools": []Props{servers, workers.With(Props{"name": "logs", "quantity": 0}), workers},
	}}))
}
