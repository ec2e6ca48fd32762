package kinds

import "strings"

const (
	// Local is the ID of the cluster that Rancher runs in.
	Local = "local"
	// GlobalData is the namespace of cloud credentials, and of Rancher's own secrets.
	GlobalData = "cattle-global-data"
	// Management is the API version of Rancher's own kinds.
	Management = "management.cattle.io/v3"
	// MachineConfigGroup holds a kind for each active node driver.
	MachineConfigGroup = "rke-machine-config.cattle.io"
)

// The kinds that several domains use. Any other is declared in its own domain.
var (
	Namespaces = New("v1", "Namespace", Everywhere|HasStatus)
	Secrets    = New("v1", "Secret", Everywhere|Namespaced)
	Pods       = New("v1", "Pod", Everywhere|Namespaced|HasStatus)
	KubeNodes  = New("v1", "Node", Everywhere|HasStatus)

	ClustersV2 = New("provisioning.cattle.io/v1", "Cluster", Namespaced|HasStatus)

	ClusterBindings    = New(Management, "ClusterRoleTemplateBinding", Namespaced|HasStatus)
	ClusterDrivers     = New(Management, "KontainerDriver", 0)
	Clusters           = New(Management, "Cluster", 0)
	Features           = New(Management, "Feature", 0)
	GlobalBindings     = New(Management, "GlobalRoleBinding", HasStatus)
	NodeDrivers        = New(Management, "NodeDriver", 0)
	Nodes              = New(Management, "Node", Namespaced)
	PodSecurity        = New(Management, "PodSecurityAdmissionConfigurationTemplate", 0)
	ProjectBindings    = New(Management, "ProjectRoleTemplateBinding", Namespaced)
	Projects           = New(Management, "Project", Namespaced)
	ProxyConfigs       = New(Management, "ClusterProxyConfig", Namespaced)
	RegistrationTokens = New(Management, "ClusterRegistrationToken", Namespaced)
	Settings           = New(Management, "Setting", 0)
	Tokens             = New(Management, "Token", 0)
	Users              = New(Management, "User", 0)
)

// Project locates a project by its ID, "<cluster>:<name>".
func Project(id string) Ref {
	cluster, name, _ := strings.Cut(id, ":")
	return Projects.At(cluster, name)
}
