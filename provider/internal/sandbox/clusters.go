package sandbox

import (
	"cmp"
	"slices"
	"strings"
)

func clusterType() *normanType {
	return &normanType{
		name: "cluster", kind: clusters, prefix: "c-", root: "spec.", stateful: true,
		paths: map[string]string{"name": "spec.displayName", "internal": "spec.internal"},
		read: func(c *call, o, v object) {
			v["nodeCount"] = len(c.table(nodes.all()).objects[nameOf(o)])
			// Rancher shows null for a field that an update has cleared. Here this one stands for them all.
			if affinity := child(v, "clusterAgentDeploymentCustomization.overrideAffinity"); affinity != nil && affinity["nodeAffinity"] == nil {
				affinity["nodeAffinity"] = nil
			}
			set(v, "okeEngineConfig.privateKeyContents", nil)
			set(v, "okeEngineConfig.privateKeyPassphrase", nil)
		},
		write:   (*call).writeCluster,
		actions: map[string]func(*call, ref) (reply, error){"generateKubeconfig": (*call).generateKubeconfig},
	}
}

func (c *call) writeCluster(in object, w *write) error {
	name := str(in, "name")
	if name == "" {
		return badField("MissingRequired", "Cluster name", "")
	}
	if name != displayName(w.old) && len(c.where(clusters.all(), has("spec.displayName", name))) > 0 {
		return badField("NotUnique", "Cluster name", "")
	}
	if !flag(c.get(clusterDrivers.named("oraclecontainerengine")), "spec.active") {
		set(w.obj, "spec.okeEngineConfig", get(w.old, "spec.okeEngineConfig")) // The field exists only while its driver is active.
	}
	if upgradable := in["rke2Config"] != nil || in["k3sConfig"] != nil; upgradable && w.old == nil {
		set(w.obj, "spec.enableNetworkPolicy", false)
	} else if upgradable && flag(in, "enableNetworkPolicy") {
		return badField("InvalidOption", "enableNetworkPolicy", "enableNetworkPolicy should be false for k3s or rke2 clusters")
	}
	if !c.since(15) {
		set(w.obj, "spec.webhookDeploymentCustomization", nil)
	}
	return cmp.Or(checkAuthorizedEndpoint(in, w.old), checkUpgrade(in, w.old), c.checkScheduling(w))
}

// checkScheduling lets an agent's priority class and disruption budget be set only while their feature is on.
func (s *Server) checkScheduling(w *write) error {
	for _, agent := range []string{"cluster", "fleet"} {
		path := "spec." + agent + "AgentDeploymentCustomization.schedulingCustomization"
		if len(child(w.obj, path)) > 0 && get(w.old, path) == nil && !s.feature(SchedulingFeature) {
			return denied(w.kind, "the '%s' feature must be enabled in order to configure a Priority Class or Pod Disruption Budget", SchedulingFeature)
		}
	}
	return nil
}

// checkAuthorizedEndpoint allows one only on a cluster that exists and is not hosted.
func checkAuthorizedEndpoint(in, old object) error {
	switch endpoint := child(in, "localClusterAuthEndpoint"); {
	case !flag(endpoint, "enabled"):
	case old == nil || !slices.Contains([]string{"", "imported", "k3s", "rke2"}, str(old, "status.driver")):
		return badField("InvalidState", "LocalClusterAuthEndpoint.Enabled", "Can only enable LocalClusterAuthEndpoint with RKE2, or K3s")
	case str(endpoint, "caCerts") != "" && str(endpoint, "fqdn") == "":
		return badField("MissingRequired", "LocalClusterAuthEndpoint.FQDN", "CACerts defined but FQDN is not defined")
	}
	return nil
}

// checkUpgrade refuses an update that carries rke2Config or k3sConfig without a version, or before the cluster has reported its own.
func checkUpgrade(in, old object) error {
	for _, key := range []string{"rke2Config", "k3sConfig"} {
		switch {
		case old == nil || in[key] == nil:
		case key == "k3sConfig" && get(old, "spec.k3sConfig") == nil:
			return refuse(422, "InvalidBodyContent", "k3sConfig cannot be changed from nil")
		case str(in, key+".kubernetesVersion") == "" || get(old, "status.version") == nil:
			return refuse(409, "Conflict", "k3s version upgrade is not ready, try again later")
		}
	}
	return nil
}

func clusterController() controller {
	return controller{
		finalizer: "controller.cattle.io/cluster-scoped-gc",
		changed: func(s *Server, w *write) {
			if w.old == nil {
				s.grantCreator(w)
				s.install(namespaces.named(w.name), recordsNamespace(w.name))
			}
			s.later(func() { s.reconcileCluster(w.ref) })
		},
		protect: func(_ *Server, r ref, _ object) error {
			if r.name == local {
				return denied(clusters, "cannot delete the local cluster")
			}
			return nil
		},
		removed: func(s *Server, r ref, o object) {
			for key, t := range s.tables {
				if key.cluster == r.name {
					t.wake()
					delete(s.tables, key)
				}
			}
			s.erase(namespaces.named(r.name))
			s.remove(provisioner(o))
		},
	}
}

// reconcileCluster sets up what every cluster has, whether or not it ever connects.
func (s *Server) reconcileCluster(r ref) {
	cluster := s.get(r)
	if cluster == nil || deleting(cluster) {
		return
	}
	if !holds(cluster, "DefaultProjectCreated") {
		cluster = s.edit(r, s.initCluster)
		s.addBuiltinProjects(r.name)
		s.ensure(registrationTokens.at(r.name, "default-token"), object{"spec": object{"clusterName": r.name}})
		s.ensure(provisioner(cluster), object{"spec": object{}, "status": object{"clusterName": r.name}})
		if creator := annotation(cluster, creatorKey); creator != "" {
			s.ensure(clusterBindings.at(r.name, "creator-cluster-owner"), object{
				"clusterName": r.name, "userName": creator, "roleTemplateName": "cluster-owner",
			})
		}
	}
	s.refreshCommands(r.name)
	s.later(func() { s.advance(r.name) })
}

func (s *Server) initCluster(o object) {
	if str(o, "spec.fleetWorkspaceName") == "" {
		set(o, "spec.fleetWorkspaceName", s.setting("fleet-default-workspace-name"))
	}
	fill(o, "spec.localClusterAuthEndpoint", object{"enabled": false})
	fill(o, "spec.description", "")
	fill(o, "status.driver", "")
	fill(o, "status.provider", "")
	annotate(o, "authz.management.cattle.io/creator-role-bindings", `{"created":["cluster-owner"],"required":["cluster-owner"]}`)
	annotate(o, "lifecycle.cattle.io/create.cluster-scoped-gc", "true")
	s.satisfy(o, "BackingNamespaceCreated", "DefaultProjectCreated", "SystemProjectCreated", "CreatorMadeOwner")
	s.setCondition(o, "Connected", "False", "")
	switch provider := hostedProvider(o); {
	case provider != "":
		set(o, "status.driver", strings.ToUpper(provider))
		s.setCondition(o, "Provisioned", "Unknown", "Waiting on "+provider+" crd to be initialized")
	case annotation(o, "provisioning.cattle.io/administrated") == "":
		s.setCondition(o, "Pending", "Unknown", "")
		s.setCondition(o, "Provisioned", "Unknown", "")
		s.setCondition(o, "Waiting", "Unknown", "Waiting for API to be available")
	}
}

// hostedProvider returns eks, aks, gke, ali or okeEngine for a cluster that a cloud runs.
func hostedProvider(cluster object) string {
	for _, provider := range []string{"eks", "aks", "gke", "ali", "okeEngine"} {
		if get(cluster, "spec."+provider+"Config") != nil {
			return provider
		}
	}
	return ""
}

func connected(cluster object) bool { return holds(cluster, "Connected") }

// activate makes a cluster active, with the namespaces that a real one starts with.
func (s *Server) activate(id, version string, online bool) {
	if !holds(s.get(clusters.named(id)), "AgentDeployed") {
		s.addBuiltinProjects(id)
		s.addBuiltinNamespaces(id)
		s.addBuiltinRepos(id)
	}
	s.edit(clusters.named(id), func(o object) {
		status := branch(o, "status")
		status["driver"], status["version"] = "imported", versionInfo(version)
		status["appliedSpec"] = o["spec"]
		status["apiEndpoint"], status["caCert"] = "https://192.0.2.1:6443", encode(s.CACert)
		if provider := hostedProvider(o); provider != "" {
			status["driver"], status["provider"] = strings.ToUpper(provider), provider
			status[provider+"Status"] = object{"upstreamSpec": get(o, "spec."+provider+"Config")}
		}
		for _, name := range []string{"rke2", "k3s"} {
			if config := child(o, "spec."+name+"Config"); config != nil {
				status["driver"], status["provider"] = name, name
				status["version"] = versionInfo(cmp.Or(str(config, "kubernetesVersion"), version))
			}
		}
		s.satisfy(o, "Pending", "Provisioned", "Waiting", "Updated", "AgentDeployed")
		s.reportAgent(o, online)
	})
	for key, t := range s.tables {
		if key.cluster == id {
			t.wake() // A watch ends when the agent goes.
		}
	}
}

// admitProxyConfig allows a cluster one proxy config.
func admitProxyConfig(s *Server, w *write) error {
	if w.obj["enabled"] == nil {
		return invalid(w.ref, "enabled", "Required value")
	}
	if w.old == nil && len(s.list(proxyConfigs.at(w.namespace, ""))) > 0 {
		f := denied(proxyConfigs, "there may only be one clusterproxyconfig object defined per cluster")
		f.status, f.code = 409, "Conflict"
		return f
	}
	return nil
}
