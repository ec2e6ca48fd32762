package sandbox

import (
	"slices"
	"strings"
)

// local is the ID of the cluster that Rancher runs in.
const local = "local"

// kind is a Kubernetes resource type.
type kind struct {
	group, version, name, plural string
	traits
}

type traits int

const (
	namespaced traits = 1 << iota
	hasStatus         // Status is a subresource: a write to the object leaves it alone.
	everywhere        // Served by every cluster, not by the local one alone.
)

func (t traits) is(want traits) bool { return t&want != 0 }

func newKind(apiVersion, name string, t traits) *kind {
	k := &kind{version: apiVersion, name: name, traits: t}
	if group, version, grouped := strings.Cut(apiVersion, "/"); grouped {
		k.group, k.version = group, version
	}
	switch lower := strings.ToLower(name); {
	case strings.HasSuffix(lower, "s"):
		k.plural = lower + "es"
	case strings.HasSuffix(lower, "y"):
		k.plural = strings.TrimSuffix(lower, "y") + "ies"
	default:
		k.plural = lower + "s"
	}
	return k
}

func (k *kind) apiVersion() string { return strings.TrimPrefix(k.group+"/"+k.version, "/") }
func (k *kind) resource() string   { return strings.TrimSuffix(k.plural+"."+k.group, ".") }

// custom tells a custom resource from one that is built into Kubernetes.
func (k *kind) custom() bool {
	return strings.Contains(k.group, ".") && !strings.HasSuffix(k.group, ".k8s.io")
}

const management = "management.cattle.io/v3"

var (
	namespaces     = newKind("v1", "Namespace", everywhere|hasStatus)
	secrets        = newKind("v1", "Secret", everywhere|namespaced)
	configMaps     = newKind("v1", "ConfigMap", everywhere|namespaced)
	pods           = newKind("v1", "Pod", everywhere|namespaced|hasStatus)
	resourceQuotas = newKind("v1", "ResourceQuota", everywhere|namespaced|hasStatus)
	kubeNodes      = newKind("v1", "Node", everywhere|hasStatus)
	storageClasses = newKind("storage.k8s.io/v1", "StorageClass", everywhere)
	definitions    = newKind("apiextensions.k8s.io/v1", "CustomResourceDefinition", everywhere|hasStatus)

	clusterRepos = newKind("catalog.cattle.io/v1", "ClusterRepo", everywhere|hasStatus)
	apps         = newKind("catalog.cattle.io/v1", "App", everywhere|namespaced|hasStatus)
	operations   = newKind("catalog.cattle.io/v1", "Operation", everywhere|namespaced|hasStatus)

	clustersV2         = newKind("provisioning.cattle.io/v1", "Cluster", namespaced|hasStatus)
	controlPlanes      = newKind("rke.cattle.io/v1", "RKEControlPlane", namespaced|hasStatus)
	etcdSnapshots      = newKind("rke.cattle.io/v1", "ETCDSnapshot", namespaced|hasStatus)
	machineDeployments = newKind("cluster.x-k8s.io/v1beta2", "MachineDeployment", namespaced|hasStatus)

	gitRepos       = newKind("fleet.cattle.io/v1alpha1", "GitRepo", namespaced|hasStatus)
	clusterGroups  = newKind("fleet.cattle.io/v1alpha1", "ClusterGroup", namespaced|hasStatus)
	extKubeconfigs = newKind("ext.cattle.io/v1", "Kubeconfig", 0)

	authConfigs        = newKind(management, "AuthConfig", 0)
	clusterBindings    = newKind(management, "ClusterRoleTemplateBinding", namespaced|hasStatus)
	clusterDrivers     = newKind(management, "KontainerDriver", 0)
	clusters           = newKind(management, "Cluster", 0)
	features           = newKind(management, "Feature", 0)
	fleetWorkspaces    = newKind(management, "FleetWorkspace", 0)
	globalBindings     = newKind(management, "GlobalRoleBinding", hasStatus)
	globalRoles        = newKind(management, "GlobalRole", hasStatus)
	nodeDrivers        = newKind(management, "NodeDriver", 0)
	nodes              = newKind(management, "Node", namespaced)
	oidcClients        = newKind(management, "OIDCClient", 0)
	podSecurity        = newKind(management, "PodSecurityAdmissionConfigurationTemplate", 0)
	projectBindings    = newKind(management, "ProjectRoleTemplateBinding", namespaced)
	projects           = newKind(management, "Project", namespaced)
	proxyConfigs       = newKind(management, "ClusterProxyConfig", namespaced)
	registrationTokens = newKind(management, "ClusterRegistrationToken", namespaced)
	roleTemplates      = newKind(management, "RoleTemplate", 0)
	settings           = newKind(management, "Setting", 0)
	tokens             = newKind(management, "Token", 0)
	users              = newKind(management, "User", 0)
)

// plainKinds are stored and served, and nothing acts on them.
var plainKinds = []*kind{
	newKind("v1", "LimitRange", everywhere|namespaced),
	newKind("v1", "PersistentVolume", everywhere|hasStatus),
	newKind("v1", "PersistentVolumeClaim", everywhere|namespaced|hasStatus),
	newKind("v1", "Service", everywhere|namespaced|hasStatus),
	newKind("v1", "ServiceAccount", everywhere|namespaced),
	newKind("apps/v1", "DaemonSet", everywhere|namespaced|hasStatus),
	newKind("apps/v1", "Deployment", everywhere|namespaced|hasStatus),
	newKind("apps/v1", "StatefulSet", everywhere|namespaced|hasStatus),
	newKind("batch/v1", "CronJob", everywhere|namespaced|hasStatus),
	newKind("batch/v1", "Job", everywhere|namespaced|hasStatus),
	newKind("networking.k8s.io/v1", "Ingress", everywhere|namespaced|hasStatus),
	newKind("networking.k8s.io/v1", "NetworkPolicy", everywhere|namespaced),
	newKind("policy/v1", "PodDisruptionBudget", everywhere|namespaced|hasStatus),
	newKind("rbac.authorization.k8s.io/v1", "ClusterRole", everywhere),
	newKind("rbac.authorization.k8s.io/v1", "ClusterRoleBinding", everywhere),
	newKind("rbac.authorization.k8s.io/v1", "Role", everywhere|namespaced),
	newKind("rbac.authorization.k8s.io/v1", "RoleBinding", everywhere|namespaced),
	newKind("scheduling.k8s.io/v1", "PriorityClass", everywhere),
}

func builtinKinds() []*kind {
	return slices.Concat([]*kind{
		namespaces, secrets, configMaps, pods, resourceQuotas, kubeNodes, storageClasses, definitions,
		clusterRepos, apps, operations, clustersV2, controlPlanes, etcdSnapshots, machineDeployments,
		gitRepos, clusterGroups, extKubeconfigs, authConfigs, clusterBindings, clusterDrivers, clusters,
		features, fleetWorkspaces, globalBindings, globalRoles, nodeDrivers, nodes, oidcClients, podSecurity,
		projectBindings, projects, proxyConfigs, registrationTokens, roleTemplates, settings, tokens, users,
	}, plainKinds)
}

// findKind returns the first kind that the cluster serves and that matches.
func (s *Server) findKind(cluster string, matches func(*kind) bool) *kind {
	for _, k := range s.kinds {
		if matches(k) && s.serves(cluster, k) {
			return k
		}
	}
	return nil
}

func (s *Server) serves(cluster string, k *kind) bool {
	served := s.controllers[k].served
	return (cluster == local || k.is(everywhere)) && (served == nil || served(s, cluster))
}

// versions lists the API versions under which a kind answers, the preferred one first.
func (s *Server) versions(k *kind) []string {
	switch {
	case k == machineDeployments && s.since(14):
		return []string{"v1beta2", "v1beta1"}
	case k == machineDeployments:
		return []string{"v1beta1"}
	}
	return []string{k.version}
}
