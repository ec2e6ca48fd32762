package compat

// leftOut lists the writable fields that are no inputs, with the reasons.
var leftOut = []omission{
	{"*Config", "name type logoutAllSupported", "Rancher fixes them for each sign-on provider"},
	{"*RoleTemplateBinding project", "namespaceId", "It follows from the cluster or project"},
	{"project", "resourceQuota.usedLimit", "Rancher adds it up"},
	{"token", "activityLastSeenAt authProvider current expired expiresAt groupPrincipals isDerived lastUsedAt name providerInfo token userId userPrincipal", "Rancher fills them in"},
	{"token", "enabled", "A token that should not work is deleted"},
	{"user", "principalIds", "Rancher adds one at each first login, and it is an output"},
	{"oidcClient", "name", "Rancher generates it, and an application uses clientId"},
	{"globalRole", "*Rules.nonResourceURLs", "Kubernetes refuses a path in a rule for one namespace"},
	{"nodeDriver", "addCloudCredential", "It matters only while a driver is inactive, and so makes no machines"},
	{"node", "*", "Only its actions are used, to cordon and drain it"},
	{"apps", "spec", "It mirrors a Helm release, which chart actions write"},

	{"clusterrepos", "spec.basicAuthSecretName", "Rancher never reads it"},
	{"clusterrepos", "spec.forceUpdate", "It is a request to download the index now, and no setting"},
	{"clusterrepos", "spec.defaultImagePullSecrets", "Rancher honours it for its own rancher-charts alone"},
	{"clusterrepos", "spec.disableSameOriginCheck", "It sends the repository's login to other hosts"},
	{"gitrepos", "spec.imageScanCommit spec.imageScanInterval", "Fleet's image scans are experimental"},
	{"vmwarevsphereconfigs", "common providerID", "They belong to a machine, whose schema this config shares"},

	{"cluster", "defaultClusterRoleForProjectMembers dockerRootDir windowsPreferedCluster", "They date from RKE1, which Rancher 2.12 dropped"},
	{"cluster", "agentImageOverride", "A fixed agent image falls behind when Rancher is upgraded"},
	{"cluster", "agentEnvVars.valueFrom", "The variables have one type with those of a ClusterV2, which takes only values"},
	{"cluster", "importedConfig.kubeConfig", "A cluster is imported by running its registration command"},
	{"cluster", "aliConfig.nodePools.nodePoolId", "Alibaba gives it, and pools are matched by name"},
	{"cluster", "gkeConfig.nodePools.config.bootDiskKmsKey", "The operator takes the disks' key from customerManagedEncryptionKey"},
	{"cluster clusters", "*.overrideResourceRequirements.claims", "It names a pod's resource claims, which Rancher's deployments do not have"},

	{"clusters", "spec.clusterAPIConfig", "Rancher has deprecated it, and never reads it"},
	{"clusters", "spec.rkeConfig.infrastructureRef *.taints.timeAdded", "Rancher and Kubernetes fill them in"},
	{"clusters", "*.machineConfigRef.fieldPath *.machineConfigRef.namespace *.machineConfigRef.resourceVersion *.machineConfigRef.uid", "A config is found by kind and name"},
	{"clusters", "spec.redeploySystemAgentGeneration spec.rkeConfig.provisionGeneration", "They are one-off requests for repairs, and no settings"},
	{"clusters", "spec.rkeConfig.machinePools.userdata", "Rancher marks it experimental"},
	{"clusters", "*.preDrainHooks *.postDrainHooks", "A drain then waits for a controller that answers the hook, as Harvester's does"},
}
