package sandbox

import "sync/atomic"

// seed stores what a new Rancher starts with.
func (s *Server) seed() {
	s.seedStock()
	s.seedServerURL()
	s.seedDrivers()
	s.seedLocalCluster()
	s.Password = random(20)
	s.issued = append(s.issued, s.Password)
	s.Token = s.addUser(adminID, object{
		"username": "admin", "displayName": "Default Admin", "mustChangePassword": s.options.FirstLogin,
		"metadata": object{"labels": object{"authz.management.cattle.io/bootstrapping": "admin-user"}},
	}, s.Password, "admin")
}

// stock is the objects that are the same on all servers that start alike. Nothing changes a stored object in
// place, so those servers share them.
type stock struct {
	birth
	revision int64
	tables   map[tableKey]*table
}

// birth is all that a stock depends on. In fake time, every server starts in the same second.
type birth struct {
	version, timestamp string
	firstLogin         bool
}

var lastStock atomic.Pointer[stock]

func (s *Server) seedStock() {
	ours := birth{s.options.Version, s.timestamp(), s.options.FirstLogin}
	if last := lastStock.Load(); last != nil && last.birth == ours {
		s.revision, s.tables = last.revision, forkTables(last.tables)
		return
	}
	s.seedSettings()
	s.seedFeatures()
	s.seedRoles()
	s.seedAuthConfigs()
	s.seedPodSecurity()
	lastStock.Store(&stock{ours, s.revision, forkTables(s.tables)})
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
