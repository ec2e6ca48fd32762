package cases

import "slices"

var hosted = slices.Concat(importedClusters, cloudClusters, []Case{
	{
		Kind: "ClusterDriver",
		Declare: func(s *Stack) (Props, Props) {
			name := s.Name("example")
			driver := Props{"name": name, "active": false, "builtin": false, "url": "https://drivers.example.com/kontainer-engine-driver-" + name}
			return withMetadata(driver.With(Props{
				"checksum": "5d41402abc4b2a76b9719d911017c592", "uiUrl": "https://drivers.example.com/cluster.js", "whitelistDomains": []string{"api.example.com"},
			}), driver.With(Props{"uiUrl": "https://drivers.example.com/cluster-2.js"}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/v3/kontainerdrivers/"+r.ID, Props{"url": r.Out().String("url"), "uiUrl": "https://drivers.example.com/by-hand.js"})
		},
		Lookup: func(r *Resource) Props { return Props{"name": r.Out().String("name"), "url": r.Out().String("url")} },
	},
	{
		Kind: "ClusterDriver", Variant: "shipped", Stays: true, SandboxOnly: needsDownload,
		Declare: func(*Stack) (Props, Props) { return withMetadata(okeDriver, okeDriver) },
	},
	{
		Kind: "ClusterProxyConfigV2",
		Declare: func(s *Stack) (Props, Props) {
			config := Props{"clusterId": s.Create("Cluster", Props{}).ID, "enabled": true}
			return withMetadata(config, config.With(Props{"enabled": false}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/namespaces/"+r.Out().String("clusterId")+"/clusterproxyconfigs/clusterproxyconfig", Props{"enabled": false})
		},
		Lookup: func(r *Resource) Props { return Props{"clusterId": r.Out().String("clusterId")} },
	},
	{
		Kind: "PodSecurityAdmissionConfigurationTemplate",
		Declare: func(s *Stack) (Props, Props) {
			return withMetadata(Props{
				"name": s.Name("hardened"), "description": "For payments",
				"defaults": Props{
					"enforce": "baseline", "enforceVersion": "v1.34", "audit": "restricted", "auditVersion": "v1.33", "warn": "restricted", "warnVersion": "v1.32",
				},
				"exemptions": Props{"namespaces": []string{"kube-system", "cattle-system"}, "runtimeClasses": []string{"gvisor"}, "usernames": []string{"ops"}},
			}, Props{"name": s.Name("hardened"), "defaults": Props{"enforce": "restricted"}, "exemptions": Props{"namespaces": []string{"kube-system"}}})
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/v3/podsecurityadmissionconfigurationtemplates/"+r.ID, Props{"configuration": Props{"defaults": Props{"enforce": "privileged"}}})
		},
		Lookup: func(r *Resource) Props { return Props{"name": r.ID} },
	},
})

var okeDriver = Props{"name": "oraclecontainerengine", "active": true, "builtin": false, "url": "https://drivers.example.com/kontainer-engine-driver-oke"}

// managedCluster completes the case of a Cluster with what all of them share.
func managedCluster(variant string, declare func(s *Stack) (Props, Props)) Case {
	return Case{
		Kind: "Cluster", Variant: variant,
		Declare: func(s *Stack) (Props, Props) {
			first, second := declare(s)
			return withMetadata(first.With(Props{"name": s.Name(variant), "description": "Payments"}), second.With(Props{"name": s.Name(variant + "-renamed")}))
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/v3/clusters/"+r.ID, Props{"name": r.Out().String("name"), "description": "Edited by hand"})
		},
		Lookup: func(r *Resource) Props { return Props{"name": r.Out().String("name")} },
	}
}

var importedClusters = []Case{
	managedCluster("imported", func(s *Stack) (Props, Props) {
		allowScheduling(s)
		affinity := `{"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution":
			{"nodeSelectorTerms": [{"matchExpressions": [{"key": "role", "operator": "In", "values": ["infra"]}]}]}}}`
		agent := Props{
			"appendTolerations":            []Props{{"key": "infra", "operator": "Equal", "value": "true", "effect": "NoExecute", "seconds": 300}},
			"overrideAffinity":             affinity,
			"overrideResourceRequirements": []Props{{"cpuLimit": "1000m", "cpuRequest": "250m", "memoryLimit": "1Gi", "memoryRequest": "256Mi"}},
			"schedulingCustomizations": []Props{{
				"priorityClasses": []Props{{"value": 1000, "preemptionPolicy": "Never"}}, "podDisruptionBudgets": []Props{{"minAvailable": "1"}},
			}},
		}
		edited := []Props{{
			"overrideAffinityObject":       Props{"podAntiAffinity": Props{"requiredDuringSchedulingIgnoredDuringExecution": []Props{{"topologyKey": "zone"}}}},
			"overrideResourceRequirements": []Props{{"memoryLimit": "2Gi"}},
			"schedulingCustomizations":     []Props{{"podDisruptionBudgets": []Props{{"maxUnavailable": "1"}}}},
		}}
		return Props{
				"importedConfig": Props{"privateRegistryUrl": "registry.example.com"}, "fleetWorkspaceName": "fleet-default", "enableNetworkPolicy": true,
				"defaultPodSecurityAdmissionConfigurationTemplateName": "rancher-privileged", "waitFor": "created",
				"desiredAgentImage": "registry.example.com/agent:1", "desiredAuthImage": "registry.example.com/auth:1",
				"agentEnvVars":                         []Props{{"name": "NO_PROXY", "value": ".example.com"}},
				"clusterAgentDeploymentCustomizations": []Props{agent}, "fleetAgentDeploymentCustomizations": []Props{agent},
			}, Props{
				"agentEnvVars":                         []Props{{"name": "LOG_LEVEL", "value": "debug"}},
				"clusterAgentDeploymentCustomizations": edited, "fleetAgentDeploymentCustomizations": edited,
			}
	}),
	managedCluster("minimal", func(*Stack) (Props, Props) { return Props{}, Props{} }).asAnyUser(),
	managedCluster("rke2", func(*Stack) (Props, Props) {
		cluster := Props{"rke2Config": Props{"version": "v1.34.3+rke2r1", "upgradeStrategy": upgradeStrategy}, "enableNetworkPolicy": true}
		return cluster.With(Props{"clusterAuthEndpoint": Props{
			"enabled": true, "fqdn": "kube.example.com", "caCerts": "-----BEGIN CERTIFICATE-----\nbWFkZSB1cA==\n-----END CERTIFICATE-----\n",
		}}), cluster
	}),
	managedCluster("webhook", func(*Stack) (Props, Props) {
		return Props{
				"allowDisruption": true, "importedConfig": Props{"privateRegistryUrl": "registry.example.com", "privateRegistryPullSecrets": []string{"pull"}},
				"webhookDeploymentCustomization": Props{
					"replicaCount": 2, "podDisruptionBudget": Props{"minAvailable": "1"},
					"appendTolerations":            []Props{{"key": "infra", "operator": "Equal", "value": "true", "effect": "NoExecute", "seconds": 300}},
					"overrideAffinity":             `{"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{"topologyKey": "host"}]}}`,
					"overrideResourceRequirements": []Props{{"cpuLimit": "1000m", "cpuRequest": "250m", "memoryLimit": "1Gi", "memoryRequest": "256Mi"}},
				},
			}, Props{"webhookDeploymentCustomization": Props{
				"podDisruptionBudget":    Props{"maxUnavailable": "1"},
				"overrideAffinityObject": Props{"podAntiAffinity": Props{"requiredDuringSchedulingIgnoredDuringExecution": []Props{{"topologyKey": "zone"}}}},
			}}
	}),
	managedCluster("k3s", func(*Stack) (Props, Props) {
		cluster := Props{"k3sConfig": Props{"version": "v1.34.3+k3s1", "upgradeStrategy": upgradeStrategy}}
		return cluster, cluster.With(Props{"clusterAuthEndpoint": Props{}})
	}),
}

var upgradeStrategy = Props{"serverConcurrency": 2, "workerConcurrency": 3, "drainServerNodes": true, "drainWorkerNodes": true}

func (c Case) asAnyUser() Case {
	c.StandardUser = true
	return c
}
