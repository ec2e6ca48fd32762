package cases

var cloudClusters = []Case{
	managedCluster("eks", func(s *Stack) (Props, Props) {
		spot := Props{
			"name": "spot", "arm": true, "requestSpotInstances": true, "spotInstanceTypes": []string{"m6i.large", "m5.large"},
			"launchTemplates": []Props{{"id": "lt-1", "name": "spot", "version": 2}},
		}
		general := Props{
			"name": "general", "version": "1.33", "instanceType": "m6i.large", "desiredSize": 3, "minSize": 1, "maxSize": 5, "diskSize": 50,
			"gpu": true, "imageId": "ami-0abc", "userData": "#cloud-config", "ec2SshKey": "nodes", "nodeRole": "eks-nodes", "subnets": []string{"subnet-1"},
			"labels": Props{"pool": "general"}, "tags": Props{"pool": "general"}, "resourceTags": Props{"cost": "payments"},
		}
		return inCloud(s, "eksConfigV2", Props{
			"cloudCredentialId": awsCredential(s), "imported": false, "name": s.Name("eks"), "region": "eu-west-1", "kubernetesVersion": "1.33",
			"publicAccess": true, "privateAccess": true, "publicAccessSources": []string{"192.0.2.0/24"}, "ipFamily": "ipv4",
			"subnets": []string{"subnet-2", "subnet-1"}, "securityGroups": []string{"sg-1"}, "serviceRole": "eks-service",
			"secretsEncryption": true, "kmsKey": "alias/eks", "loggingTypes": []string{"audit", "api"}, "tags": Props{"team": "payments"},
			"ebsCsiDriver": true, "nodeGroups": []Props{general, spot},
		}, Props{"kubernetesVersion": "1.34", "loggingTypes": nil, "tags": Props{"cost": "7"}, "nodeGroups": []Props{
			{"name": "batch"}, general.With(Props{"version": "1.34"}),
		}})
	}),
	managedCluster("eks-imported", func(s *Stack) (Props, Props) {
		return inCloud(s, "eksConfigV2", Props{"cloudCredentialId": awsCredential(s), "imported": true, "name": s.Name("existing"), "region": "eu-west-1"},
			Props{"loggingTypes": []string{"api"}})
	}),
	managedCluster("aks", func(s *Stack) (Props, Props) {
		credential := s.Create("CloudCredential", Props{
			"azureCredentialConfig": Props{"clientId": "made-up-client", "clientSecret": "made-up-secret-1", "subscriptionId": "made-up-subscription"},
		})
		pool := Props{
			"name": "system", "mode": "System", "orchestratorVersion": "1.34.1", "vmSize": "Standard_D2s_v5", "count": 2, "enableAutoScaling": true,
			"minCount": 1, "maxCount": 5, "maxSurge": "33%", "maxPods": 60, "osType": "Linux", "osDiskType": "Ephemeral", "osDiskSizeGb": 64,
			"availabilityZones": []string{"1", "2"}, "labels": Props{"pool": "system"}, "taints": []string{"dedicated=system:NoSchedule"},
			"vnetSubnetId": "/subnets/nodes",
		}
		return inCloud(s, "aksConfigV2", Props{
			"cloudCredentialId": credential.ID, "imported": false, "name": s.Name("aks"), "resourceGroup": "aks", "resourceLocation": "westeurope",
			"dnsPrefix": "payments", "kubernetesVersion": "1.34.1", "authBaseUrl": "https://login.example.com", "baseUrl": "https://management.example.com",
			"nodeResourceGroup": "aks-nodes", "linuxAdminUsername": "ops", "linuxSshPublicKey": "ssh-ed25519 MADEUP", "tags": Props{"team": "payments"},
			"monitoring": true, "logAnalyticsWorkspaceGroup": "logs", "logAnalyticsWorkspaceName": "aks-logs", "authorizedIpRanges": []string{"192.0.2.0/24"},
			"privateCluster": true, "httpApplicationRouting": true, "loadBalancerSku": "standard", "outboundType": "userDefinedRouting",
			"networkPlugin": "azure", "networkPolicy": "calico", "networkPodCidr": "10.2.0.0/16", "networkServiceCidr": "10.1.0.0/16",
			"networkDnsServiceIp": "10.1.0.10", "networkDockerBridgeCidr": "172.17.0.1/16",
			"managedIdentity": true, "userAssignedIdentity": "/identities/aks", "privateDnsZone": "/zones/aks",
			"virtualNetwork": "main", "virtualNetworkResourceGroup": "net", "subnet": "nodes", "nodePools": []Props{pool},
		}, Props{"monitoring": nil, "nodePools": []Props{pool.With(Props{"maxCount": 9}), {"name": "apps", "mode": "User", "vmSize": "Standard_D4s_v5"}}})
	}),
	managedCluster("gke", func(s *Stack) (Props, Props) {
		pool := Props{
			"name": "general", "version": "1.34.1-gke.100", "initialNodeCount": 2, "maxPodsConstraint": 60,
			"autoscaling": Props{"enabled": true, "minNodeCount": 1, "maxNodeCount": 5}, "management": Props{"autoRepair": true, "autoUpgrade": true},
			"config": Props{
				"machineType": "n2-standard-2", "imageType": "COS_CONTAINERD", "diskType": "pd-ssd", "diskSizeGb": 80, "localSsdCount": 1, "preemptible": true,
				"serviceAccount": "nodes@example.com", "oauthScopes": []string{"https://scopes.example.com/compute"}, "tags": []string{"payments"},
				"labels": Props{"pool": "general"}, "taints": []Props{{"key": "dedicated", "value": "payments", "effect": "NO_SCHEDULE"}},
			},
		}
		return inCloud(s, "gkeConfigV2", Props{
			"googleCredentialSecret": googleCredential(s), "imported": false, "name": s.Name("gke"), "projectId": "made-up", "zone": "europe-west1-b",
			"kubernetesVersion": "1.34.1-gke.100", "description": "Payments", "labels": Props{"team": "payments"}, "locations": []string{"europe-west1-b"},
			"maintenanceWindow": "03:00", "loggingService": "none", "monitoringService": "none", "enableKubernetesAlpha": true,
			"clusterAddons": Props{"horizontalPodAutoscaling": true, "httpLoadBalancing": true, "networkPolicyConfig": true},
			"network":       "main", "subnetwork": "nodes", "clusterIpv4CidrBlock": "10.2.0.0/16", "networkPolicyEnabled": true,
			"ipAllocationPolicy": Props{
				"useIpAliases": true, "createSubnetwork": true, "subnetworkName": "nodes", "nodeIpv4CidrBlock": "10.0.0.0/24", "clusterIpv4CidrBlock": "10.2.0.0/16",
				"clusterSecondaryRangeName": "pods", "servicesIpv4CidrBlock": "10.1.0.0/16", "servicesSecondaryRangeName": "services",
			},
			"masterAuthorizedNetworksConfig": Props{"enabled": true, "cidrBlocks": []Props{{"cidrBlock": "192.0.2.0/24", "displayName": "office"}}},
			"privateClusterConfig":           Props{"masterIpv4CidrBlock": "172.16.0.0/28", "enablePrivateNodes": true, "enablePrivateEndpoint": true},
			"nodePools":                      []Props{pool},
			"autopilotConfig":                Props{"enabled": false}, "customerManagedEncryptionKey": Props{"ringName": "disks", "keyName": "boot"},
		}, Props{"masterAuthorizedNetworksConfig": nil, "nodePools": []Props{pool, {"name": "batch", "version": "1.34.1-gke.100", "initialNodeCount": 1}}})
	}),
	managedCluster("gke-imported", func(s *Stack) (Props, Props) {
		return inCloud(s, "gkeConfigV2", Props{
			"googleCredentialSecret": googleCredential(s), "imported": true, "name": s.Name("existing"), "projectId": "made-up", "region": "europe-west1",
		}, Props{"labels": Props{"team": "payments"}})
	}),
	managedCluster("ali", func(s *Stack) (Props, Props) {
		pool := Props{
			"name": "general", "imageId": "aliyun_3", "imageType": "AliyunLinux3", "desiredSize": 2, "enableAutoScaling": true, "minInstances": 1,
			"maxInstances": 5, "scalingType": "cpu", "instanceTypes": []string{"ecs.g7.large"}, "keyPair": "nodes", "vswitchIds": []string{"vsw-1"},
			"systemDiskCategory": "cloud_essd", "systemDiskSize": 40, "runtime": "containerd", "runtimeVersion": "2.1.4",
			"dataDisks":          []Props{{"category": "cloud_essd", "size": 80, "encrypted": true, "autoSnapshotPolicyId": "sp-1"}},
			"instanceChargeType": "PrePaid", "period": 1, "periodUnit": "Month", "autoRenew": true, "autoRenewPeriod": 1,
		}
		return inCloud(s, "aliConfig", Props{
			"cloudCredentialId": alibabaCredential(s), "imported": false, "name": s.Name("ack"), "regionId": "eu-central-1",
			"kubernetesVersion": "1.34.1-aliyun.1", "clusterType": "ManagedKubernetes", "clusterSpec": "ack.pro.small", "resourceGroupId": "rg-1",
			"addons": []Props{{"name": "flannel", "config": "{}"}}, "vpcId": "vpc-1", "vswitchIds": []string{"vsw-1"}, "podVswitchIds": []string{"vsw-2"},
			"containerCidr": "10.2.0.0/16", "nodeCidrMask": 25, "serviceCidr": "10.1.0.0/16", "proxyMode": "ipvs", "snatEntry": true,
			"endpointPublicAccess": true, "securityGroupId": "sg-1", "isEnterpriseSecurityGroup": true, "nodePools": []Props{pool},
		}, Props{"nodePools": []Props{pool.With(Props{"maxInstances": 9})}})
	}).withInactiveOperator(),
	managedCluster("ali-imported", func(s *Stack) (Props, Props) {
		return inCloud(s, "aliConfig", Props{
			"cloudCredentialId": alibabaCredential(s), "imported": true, "clusterId": "c0123", "name": s.Name("existing"), "regionId": "eu-central-1",
			"kubernetesVersion": "1.34.1-aliyun.1", "zoneIds": []string{"eu-central-1a"},
		}, nil)
	}).withInactiveOperator(),
	managedCluster("oke", func(s *Stack) (Props, Props) {
		s.Create("ClusterDriver", okeDriver)
		return inCloud(s, "okeConfig", Props{
			"tenancyId": "ocid1.tenancy.a", "compartmentId": "ocid1.compartment.a", "region": "eu-frankfurt-1", "userOcid": "ocid1.user.a", "fingerprint": "aa:bb",
			"privateKeyContents": "made-up-secret-1", "privateKeyPassphrase": "made-up-secret-2", "kubernetesVersion": "v1.33.1", "clusterType": "enhanced",
			"description": "Payments", "enableKubernetesDashboard": true, "kmsKeyId": "ocid1.key.a", "imageVerificationKmsKeyId": "ocid1.key.b",
			"nodeImage": "Oracle-Linux-8", "nodeShape": "VM.Standard.E4.Flex", "flexOcpus": 2, "flexMemoryInGbs": 16, "customBootVolumeSize": 80,
			"nodePublicKeyContents": "ssh-ed25519 MADEUP", "nodeUserDataContents": "bWFkZSB1cA==", "quantityPerSubnet": 2, "limitNodeCount": 5,
			"evictionGraceDuration": "10", "forceDeleteAfterGraceDuration": true, "vcnName": "main", "vcnCompartmentId": "ocid1.compartment.b", "skipVcnDelete": true,
			"enablePrivateControlPlane": true, "controlPlaneSubnetName": "api", "enablePrivateNodes": true, "nodePoolSubnetName": "nodes",
			"nodePoolDnsDomainName": "workers", "quantityOfNodeSubnets": 1, "workerNodeIngressCidr": "192.0.2.0/24", "podNetwork": "flannel",
			"podSubnetName": "pods", "podCidr": "10.2.0.0/16", "serviceCidr": "10.1.0.0/16",
			"loadBalancerSubnetName1": "lb-1", "loadBalancerSubnetName2": "lb-2", "serviceDnsDomainName": "services",
		}, Props{"kubernetesVersion": "v1.34.1", "limitNodeCount": nil})
	}).withDownloadedDriver(),
}

// inCloud declares a hosted cluster before and after an edit of its block. No cloud answers a real test server.
func inCloud(s *Stack, property string, block, edit Props) (Props, Props) {
	cluster := Props{}
	if s.Sandbox == nil {
		cluster["waitFor"] = "created"
	}
	return cluster.With(Props{property: block}), cluster.With(Props{property: block.With(edit)})
}

func awsCredential(s *Stack) string {
	return s.Create("CloudCredential", Props{"amazonec2CredentialConfig": Props{"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret-1"}}).ID
}

func googleCredential(s *Stack) string {
	return s.Create("CloudCredential", Props{"googleCredentialConfig": Props{"authEncodedJson": serviceAccount}}).ID
}

func alibabaCredential(s *Stack) string {
	return s.Create("CloudCredential", Props{"driverCredentialConfig": Props{
		"driver": "alibaba", "values": Props{"accessKeyId": "MADEUPACCESSKEY", "accessKeySecret": "made-up-secret-1"},
	}}).ID
}

func (c Case) withInactiveOperator() Case {
	c.SandboxOnly = "a new Rancher has its Alibaba operator turned off"
	return c
}
