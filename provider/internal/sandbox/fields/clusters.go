package fields

// clusters holds the Norman types for clusters and their nodes.
var clusters = map[string]string{
	"affinity": `nodeAffinity:nodeAffinity podAffinity:podAffinity podAntiAffinity:podAntiAffinity`,
	"agentDeploymentCustomization": `appendTolerations:[]toleration overrideAffinity:affinity
		overrideResourceRequirements:resourceRequirements
		schedulingCustomization:agentSchedulingCustomization`,
	"agentSchedulingCustomization": `podDisruptionBudget:podDisruptionBudgetSpec priorityClass:priorityClassSpec`,
	"aksClusterConfigSpec": `authBaseUrl authorizedIpRanges:[]string azureCredentialSecret baseUrl clusterName^ dnsPrefix
		dnsServiceIp dockerBridgeCidr httpApplicationRouting:bool imported^:bool=false kubernetesVersion
		linuxAdminUsername loadBalancerSku logAnalyticsWorkspaceGroup logAnalyticsWorkspaceName
		managedIdentity:bool monitoring:bool networkPlugin networkPolicy nodePools:[]aksNodePool
		nodeResourceGroup outboundType podCidr privateCluster:bool privateDnsZone resourceGroup^
		resourceLocation^ serviceCidr sshPublicKey subnet tags:{}string userAssignedIdentity virtualNetwork
		virtualNetworkResourceGroup`,
	"aksNodePool": `availabilityZones:[]string count:int enableAutoScaling:bool maxCount:int maxPods:int maxSurge
		minCount:int mode name nodeLabels:{}string nodeTaints:[]string orchestratorVersion osDiskSizeGB:int
		osDiskType osType vmSize vnetSubnetID`,
	"aliAddon": `config^ name^`,
	"aliClusterConfigSpec": `addons^:[]aliAddon alibabaCredentialSecret clusterId^ clusterName clusterSpec^ clusterType^
		containerCidr^ endpointPublicAccess:bool imported^:bool=false isEnterpriseSecurityGroup^:bool
		kubernetesVersion nodeCidrMask^:int=0 nodePools:[]aliNodePool podVswitchIds^:[]string proxyMode
		regionId^ resourceGroupId^ securityGroupId^ serviceCidr^ snatEntry:bool vpcId^ vswitchIds^:[]string
		zoneIds^:[]string`,
	"aliDisk": `autoSnapshotPolicyId category encrypted size:int=0`,
	"aliNodePool": `autoRenew^:bool=false autoRenewPeriod^:int=0 dataDisks:[]aliDisk desiredSize:int
		enableAutoScaling:bool imageId imageType instanceChargeType^ instanceTypes:[]string keyPair
		maxInstances:int minInstances:int name nodePoolId period^:int=0 periodUnit^ runtime runtimeVersion
		scalingType systemDiskCategory systemDiskSize:int=0 vswitchIds:[]string`,
	"cluster": `aadClientCertSecret~ aadClientSecret~ agentEnvVars:[]envVar agentFeatures~:{}bool agentImage~
		agentImageOverride aksConfig:aksClusterConfigSpec aksStatus~:any aliConfig:aliClusterConfigSpec
		aliStatus~:any allocatable~:{}string apiEndpoint~ appliedAgentEnvVars~:[]envVar
		appliedClusterAgentDeploymentCustomization~:agentDeploymentCustomization
		appliedClusterAgentImagePullSecretsHash~ appliedEnableNetworkPolicy~:bool=false appliedSpec~:any
		appliedWebhookDeploymentCustomization~:webhookDeploymentCustomization authImage~ caCert~
		capabilities~:any capacity~:{}string certificatesExpiration~:{}any
		clusterAgentDeploymentCustomization:agentDeploymentCustomization clusterSecrets~:any
		componentStatuses~:[]any conditions~:[]any currentCisRunName~
		defaultClusterRoleForProjectMembers:ref defaultPodSecurityAdmissionConfigurationTemplateName
		description desiredAgentImage desiredAuthImage dockerRootDir=/var/lib/docker driver~
		eksConfig:eksClusterConfigSpec eksStatus~:any enableNetworkPolicy:bool=false failedSpec~:any
		fleetAgentDeploymentCustomization:agentDeploymentCustomization fleetWorkspaceName
		gkeConfig:gkeClusterConfigSpec gkeStatus~:any importedConfig:importedConfig info~:any
		internal~:bool=false istioEnabled~:bool=false k3sConfig:k3sConfig limits~:{}string
		linuxWorkerCount~:int=0 localClusterAuthEndpoint:localClusterAuthEndpoint name nodeCount~:int=0
		nodeVersion~:int=0 okeEngineConfig:any openStackSecret~ privateRegistrySecret~ provider~ readyReconciling~:bool=false
		requested~:{}string rke2Config:rke2Config s3CredentialSecret~ serviceAccountTokenSecret~
		version~:any virtualCenterSecret~ vsphereSecret~ weavePasswordSecret~
		webhookDeploymentCustomization:webhookDeploymentCustomization windowsPreferedCluster^:bool=false
		windowsWorkerCount~:int=0`,
	"clusterRegistrationToken": `clusterId!:ref command~ expiresAt~ gracePeriod:int gracePeriodExpiresAt~ insecureCommand~
		insecureNodeCommand~ insecureWindowsNodeCommand~ manifestUrl~ name^ namespaceId^:ref nodeCommand~
		token~ tokenSecretName~ ttl:int windowsNodeCommand~`,
	"clusterUpgradeStrategy": `drainServerNodes:bool=false drainWorkerNodes:bool=false serverConcurrency:int=0
		workerConcurrency:int=0`,
	"cmekConfig": `keyName ringName`,
	"eksClusterConfigSpec": `amazonCredentialSecret displayName^ ebsCSIDriver:bool imported^:bool=false ipFamily^ kmsKey^
		kubernetesVersion loggingTypes:[]string nodeGroups:[]nodeGroup privateAccess:bool publicAccess:bool
		publicAccessSources:[]string region^ secretsEncryption^:bool securityGroups^:[]string serviceRole^
		subnets^:[]string tags:{}string`,
	"envVar":             `name value valueFrom:any`,
	"gkeAutopilotConfig": `enabled:bool=false`,
	"gkeCidrBlock":       `cidrBlock displayName`,
	"gkeClusterAddons":   `horizontalPodAutoscaling:bool=false httpLoadBalancing:bool=false networkPolicyConfig:bool=false`,
	"gkeClusterConfigSpec": `autopilotConfig:gkeAutopilotConfig clusterAddons:gkeClusterAddons clusterIpv4Cidr clusterName
		customerManagedEncryptionKey:cmekConfig description enableKubernetesAlpha:bool
		googleCredentialSecret imported^:bool=false ipAllocationPolicy:gkeipAllocationPolicy
		kubernetesVersion labels:{}string locations:[]string loggingService maintenanceWindow
		masterAuthorizedNetworks:gkeMasterAuthorizedNetworksConfig monitoringService network
		networkPolicyEnabled:bool nodePools:[]gkeNodePoolConfig privateClusterConfig:gkePrivateClusterConfig
		projectID region^ subnetwork zone^`,
	"gkeMasterAuthorizedNetworksConfig": `cidrBlocks:[]gkeCidrBlock enabled:bool=false`,
	"gkeNodeConfig": `bootDiskKmsKey diskSizeGb:int=0 diskType imageType labels:{}string localSsdCount:int=0 machineType
		oauthScopes:[]string preemptible:bool=false serviceAccount tags:[]string taints:[]gkeNodeTaintConfig`,
	"gkeNodePoolAutoscaling": `enabled:bool=false maxNodeCount:int=0 minNodeCount:int=0`,
	"gkeNodePoolConfig": `autoscaling:gkeNodePoolAutoscaling config:gkeNodeConfig initialNodeCount:int
		management:gkeNodePoolManagement maxPodsConstraint:int name version`,
	"gkeNodePoolManagement":   `autoRepair:bool=false autoUpgrade:bool=false`,
	"gkeNodeTaintConfig":      `effect key value`,
	"gkePrivateClusterConfig": `enablePrivateEndpoint:bool=false enablePrivateNodes:bool=false masterIpv4CidrBlock`,
	"gkeipAllocationPolicy": `clusterIpv4CidrBlock clusterSecondaryRangeName createSubnetwork:bool=false nodeIpv4CidrBlock
		servicesIpv4CidrBlock servicesSecondaryRangeName subnetworkName useIpAliases:bool=false`,
	"importedConfig":           `kubeConfig$ privateRegistryPullSecrets:[]string privateRegistryURL`,
	"k3sConfig":                `k3supgradeStrategy:clusterUpgradeStrategy kubernetesVersion`,
	"labelSelector":            `matchExpressions:[]labelSelectorRequirement matchLabels:{}string`,
	"labelSelectorRequirement": `key operator values:[]string`,
	"launchTemplate":           `id name version:int`,
	"localClusterAuthEndpoint": `caCerts enabled:bool=false fqdn`,
	"node": `allocatable~:{}string appliedNodeVersion~:int=0 capacity~:{}string clusterId!^:ref conditions~:[]any
		controlPlane^:bool=false declaredFeatures~:[]string description dockerInfo~:any etcd^:bool=false
		externalIpAddress~ features~:any hostname~ imported:bool=false info~:any ipAddress~ limits~:{}string
		name namespaceId^:ref nodeName~ nodeTaints~:[]taint podCidr~ podCidrs~:[]string providerId~
		publicEndpoints~:[]any requested~:{}string requestedHostname!^ runtimeHandlers~:[]any scaledownTime
		taints:[]taint unschedulable~:bool=false volumesAttached~:{}any volumesInUse~:[]string
		worker^:bool=false`,
	"nodeAffinity": `preferredDuringSchedulingIgnoredDuringExecution:[]preferredSchedulingTerm
		requiredDuringSchedulingIgnoredDuringExecution:nodeSelector`,
	"nodeGroup": `arm:bool desiredSize:int diskSize:int ec2SshKey gpu:bool imageId instanceType labels:{}string
		launchTemplate:launchTemplate maxSize:int minSize:int nodeRole nodegroupName!
		requestSpotInstances:bool resourceTags:{}string spotInstanceTypes:[]string subnets:[]string
		tags:{}string userData version`,
	"nodeSelector":            `nodeSelectorTerms:[]nodeSelectorTerm`,
	"nodeSelectorRequirement": `key operator values:[]string`,
	"nodeSelectorTerm":        `matchExpressions:[]nodeSelectorRequirement matchFields:[]nodeSelectorRequirement`,
	"podAffinity": `preferredDuringSchedulingIgnoredDuringExecution:[]weightedPodAffinityTerm
		requiredDuringSchedulingIgnoredDuringExecution:[]podAffinityTerm`,
	"podAffinityTerm": `labelSelector:labelSelector matchLabelKeys:[]string mismatchLabelKeys:[]string
		namespaceSelector:labelSelector namespaces:[]string topologyKey`,
	"podAntiAffinity": `preferredDuringSchedulingIgnoredDuringExecution:[]weightedPodAffinityTerm
		requiredDuringSchedulingIgnoredDuringExecution:[]podAffinityTerm`,
	"podDisruptionBudgetSpec": `maxUnavailable minAvailable`,
	"preferredSchedulingTerm": `preference:nodeSelectorTerm weight:int=0`,
	"priorityClassSpec":       `preemptionPolicy value:int=0`,
	"resourceClaim":           `name request`,
	"resourceRequirements":    `claims:[]resourceClaim limits:{}string requests:{}string`,
	"rke2Config":              `kubernetesVersion rke2upgradeStrategy:clusterUpgradeStrategy`,
	"taint":                   `effect key timeAdded value`,
	"toleration":              `effect key operator tolerationSeconds:int value`,
	"webhookDeploymentCustomization": `appendTolerations:[]toleration overrideAffinity:affinity
		overrideResourceRequirements:resourceRequirements podDisruptionBudget:podDisruptionBudgetSpec
		replicaCount:int`,
	"weightedPodAffinityTerm": `podAffinityTerm:podAffinityTerm weight:int=0`,
}
