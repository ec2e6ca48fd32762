package sandbox

import "strings"

func controllers() map[*kind]controller {
	return map[*kind]controller{
		authConfigs:        authConfigController(),
		clusterBindings:    bindingController("mgmt-auth-crtb-controller"),
		clusterDrivers:     driverController("controller.cattle.io/mgmt-kontainer-driver-lifecycle"),
		clusterRepos:       repoController(),
		clusters:           clusterController(),
		clustersV2:         clusterV2Controller(),
		configMaps:         {admit: admitData},
		definitions:        definitionController(),
		fleetWorkspaces:    workspaceController(),
		gitRepos:           gitRepoController(),
		clusterGroups:      clusterGroupController(),
		globalBindings:     bindingController("mgmt-auth-grb-controller"),
		globalRoles:        globalRoleController(),
		namespaces:         namespaceController(),
		nodeDrivers:        driverController("controller.cattle.io/node-driver-controller"),
		oidcClients:        oidcClientController(),
		podSecurity:        podSecurityController(),
		projectBindings:    bindingController("mgmt-auth-prtb-controller"),
		projects:           projectController(),
		proxyConfigs:       {admit: admitProxyConfig},
		registrationTokens: registrationTokenController(),
		roleTemplates:      roleTemplateController(),
		secrets:            secretController(),
		settings:           settingController(),
		storageClasses:     {admit: admitStorageClass},
		users:              userController(),
	}
}

// normanTypes keys each type by its collection's name in lower case, after "cluster/" or "project/" if it needs one.
func normanTypes() map[string]*normanType {
	byPath := map[string]*normanType{}
	for scope, types := range map[string][]*normanType{
		"": append(authConfigTypes(),
			clusterBindingType(), clusterDriverType(), clusterType(), credentialType(), featureType(), globalBindingType(),
			globalRoleType(), nodeDriverType(), nodeType(), oidcClientType(), podSecurityType(), projectBindingType(),
			projectType(), registrationTokenType(), roleTemplateType(), settingType(), tokenType(), userType()),
		"cluster/": {namespaceType()},
		"project/": projectSecretTypes(),
	} {
		for _, t := range types {
			byPath[scope+strings.ToLower(t.name)+"s"] = t
		}
	}
	return byPath
}
