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

// seed stores what a new Rancher starts with.
func (s *Server) seed() {
	s.seedSettings()
	s.seedFeatures()
	s.seedDrivers()
	s.seedRoles()
	s.seedAuthConfigs()
	s.seedPodSecurity()
	s.seedLocalCluster()
	s.Password = random(20)
	s.issued = append(s.issued, s.Password)
	s.Token = s.addUser(adminID, object{
		"username": "admin", "displayName": "Default Admin", "mustChangePassword": s.options.FirstLogin,
		"metadata": object{"labels": object{"authz.management.cattle.io/bootstrapping": "admin-user"}},
	}, s.Password, "admin")
}

func (s *Server) seedLocalCluster() {
	for _, name := range []string{local, globalData, oidcSecrets, "fleet-default", "fleet-local"} {
		s.install(namespaces.named(name), activeNamespace(name))
	}
	for _, name := range []string{"fleet-default", "fleet-local"} {
		s.install(fleetWorkspaces.named(name), object{})
	}
	cluster := object{"spec": object{
		"displayName": local, "internal": true, "fleetWorkspaceName": "fleet-local", "dockerRootDir": "/var/lib/docker",
	}}
	s.initCluster(cluster)
	s.install(clusters.named(local), cluster)
	s.activate(local, localKubernetes, true)
	twin := object{"spec": object{}, "status": object{"clusterName": local, "observedGeneration": 1}}
	s.stamp(provisioner(cluster), twin)
	s.reportProgress(twin, "True", "")
	s.save(provisioner(cluster), twin)
	token := registrationTokens.at(local, "default-token")
	s.install(token, object{"spec": object{"clusterName": local}})
	s.fillRegistrationToken(token)
}
