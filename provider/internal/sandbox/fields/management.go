package fields

// management holds the Norman types for access, projects and the server itself.
var management = map[string]string{
	"certificate": `algorithm~ certFingerprint~ certs cn~ description expiresAt~ issuedAt~ issuer~ key$ keySize~ name^
		namespaceId^:ref projectId^:ref serialNumber~ subjectAlternativeNames~:[]string version~`,
	"cloudCredential": `description name`,
	"clusterRoleTemplateBinding": `clusterId!^:ref groupId^:ref groupPrincipalId^:ref name^ namespaceId^:ref roleTemplateId!^:ref
		status~:clusterRoleTemplateBindingStatus userId^:ref userPrincipalId^:ref`,
	"clusterRoleTemplateBindingStatus": `lastUpdateTime~ localConditions~:[]any observedGenerationLocal~:int=0
		observedGenerationRemote~:int=0 remoteConditions~:[]any summary~ summaryLocal~ summaryRemote~`,
	"containerResourceLimit":   `limitsCpu limitsMemory requestsCpu requestsMemory`,
	"dockerCredential":         `description name^ namespaceId^:ref projectId^:ref registries:{}registryCredential`,
	"feature":                  `name!^ status~:featureStatus value!:bool`,
	"featureStatus":            `default~:bool=false description~ dynamic~:bool=false lockedValue~:bool prime~:bool=false`,
	"fleetWorkspacePermission": `resourceRules:[]policyRule workspaceVerbs:[]string`,
	"globalRole": `builtin~:bool=false description inheritedClusterRoles:[]string
		inheritedFleetWorkspacePermissions:fleetWorkspacePermission inheritedNamespacedRules:{}[]policyRule
		name! namespacedRules:{}[]policyRule newUserDefault!:bool=false rules:[]policyRule
		status~:globalRoleStatus`,
	"globalRoleBinding": `globalRoleId!^:ref groupPrincipalId^:ref name^ status~:globalRoleBindingStatus userId^:ref
		userPrincipalId^:ref`,
	"globalRoleBindingStatus": `lastUpdateTime~ localConditions~:[]any observedGenerationLocal~:int=0
		observedGenerationRemote~:int=0 remoteConditions~:[]any summary~ summaryLocal~ summaryRemote~`,
	"globalRoleStatus": `conditions~:[]any lastUpdateTime~ observedGeneration~:int=0 summary~`,
	"kontainerDriver": `active:bool=false actualUrl~ builtIn^:bool=false checksum conditions~:[]any executablePath~ name
		uiUrl url! whitelistDomains:[]string`,
	"namespace": `containerDefaultResourceLimit:containerResourceLimit description name^ projectId^:ref
		resourceQuota:namespaceQuota`,
	"namespaceLimit": `configMaps limitsCpu limitsMemory persistentVolumeClaims pods replicationControllers requestsCpu
		requestsMemory requestsStorage secrets services servicesLoadBalancers servicesNodePorts`,
	"namespaceQuota":         `limit:namespaceLimit`,
	"namespaceResourceQuota": `limit:resourceQuotaLimit`,
	"namespacedCertificate": `algorithm~ certFingerprint~ certs cn~ description expiresAt~ issuedAt~ issuer~ key$ keySize~ name^
		namespaceId!^:ref projectId^:ref serialNumber~ subjectAlternativeNames~:[]string version~`,
	"namespacedDockerCredential": `description name^ namespaceId!^:ref projectId^:ref registries:{}registryCredential`,
	"namespacedSecret": `data:{}string description immutable:bool
		kind(Opaque|serviceAccountToken|dockerCredential|basicAuth|sshAuth|certificate) name!^
		namespaceId!^:ref projectId^:ref stringData:{}string`,
	"nodeDriver": `active:bool=false addCloudCredential:bool=false builtin:bool=false checksum description externalId
		name status~:nodeDriverStatus uiUrl url! whitelistDomains:[]string`,
	"nodeDriverStatus": `appliedChecksum~ appliedDockerMachineVersion~ appliedURL~ conditions~:[]any`,
	"oidcClient": `description name^ redirectURIs:[]string refreshTokenExpirationSeconds:int=0 scopes:[]string
		status~:oidcClientStatus tokenExpirationSeconds:int=0`,
	"oidcClientSecretStatus":                              `createdAt lastFiveCharacters lastUsedAt`,
	"oidcClientStatus":                                    `clientID~ clientSecrets~:{}oidcClientSecretStatus`,
	"podSecurityAdmissionConfigurationTemplate":           `configuration:podSecurityAdmissionConfigurationTemplateSpec description name^`,
	"podSecurityAdmissionConfigurationTemplateDefaults":   `audit audit-version enforce enforce-version warn warn-version`,
	"podSecurityAdmissionConfigurationTemplateExemptions": `namespaces:[]string runtimeClasses:[]string usernames:[]string`,
	"podSecurityAdmissionConfigurationTemplateSpec": `defaults:podSecurityAdmissionConfigurationTemplateDefaults
		exemptions:podSecurityAdmissionConfigurationTemplateExemptions`,
	"policyRule": `apiGroups:[]string nonResourceURLs:[]string resourceNames:[]string resources:[]string verbs:[]string`,
	"project": `backingNamespace~ clusterId!:ref conditions~:[]any
		containerDefaultResourceLimit:containerResourceLimit description name!
		namespaceDefaultResourceQuota:namespaceResourceQuota namespaceId^:ref
		resourceQuota:projectResourceQuota`,
	"projectResourceQuota": `limit:resourceQuotaLimit usedLimit:resourceQuotaLimit`,
	"projectRoleTemplateBinding": `groupId^:ref groupPrincipalId^:ref name^ namespaceId^:ref projectId!^:ref roleTemplateId!^:ref
		serviceAccount~ userId^:ref userPrincipalId^:ref`,
	"registryCredential": `auth$ description email password$ username`,
	"resourceQuotaLimit": `configMaps extended:{}string limitsCpu limitsMemory persistentVolumeClaims pods
		replicationControllers requestsCpu requestsMemory requestsStorage secrets services
		servicesLoadBalancers servicesNodePorts`,
	"roleTemplate": `administrative:bool=false builtin~:bool=false clusterCreatorDefault!:bool=false
		context(project|cluster) description external:bool=false externalRules:[]policyRule
		hidden:bool=false locked:bool=false name! projectCreatorDefault!:bool=false roleTemplateIds:[]ref
		rules:[]policyRule`,
	"secret": `data:{}string description immutable:bool
		kind(Opaque|serviceAccountToken|dockerCredential|basicAuth|sshAuth|certificate) name!^
		namespaceId^:ref projectId^:ref stringData:{}string`,
	"setting": `customized~:bool=false default~ name!^ source~(db|default|env) value!`,
	"token": `activityLastSeenAt authProvider clusterId^:ref current:bool=false description enabled:bool=true
		expired:bool=false expiresAt groupPrincipals:[]ref isDerived:bool=false lastUsedAt name^
		providerInfo:{}string token^$ ttl:int=0 userId:ref userPrincipal:ref`,
	"user": `conditions~:[]any description enabled:bool=true me~:bool=false mustChangePassword:bool=false name
		password^$ principalIds:[]ref username`,
}
