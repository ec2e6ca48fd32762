package schema

import (
	"fmt"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// constant is a name, a value and a description.
type constant [3]string

// enums name the values that Rancher ships with. No property has one as its type, since a server may
// know more values, and programs that pass plain strings must keep compiling.
var enums = []struct {
	name, description string
	constants         []constant
}{
	{"GlobalRoleId", "Built-in global roles, for a GlobalRoleBinding's `globalRoleId`.", []constant{
		{"Admin", "admin", "Full control of Rancher and of every cluster."},
		{"User", "user", "A standard user, who can create clusters and use them."},
		{"UserBase", "user-base", "Can log in, and nothing more."},
		{"CreateClusters", "clusters-create", "Can create clusters, and owns those."},
		{"ManageAuthentication", "authn-manage", "Can change the auth providers."},
		{"ManageClusterDrivers", "kontainerdrivers-manage", "Can change the cluster drivers."},
		{"ManageFeatures", "features-manage", "Can turn features on and off."},
		{"ManageNodeDrivers", "nodedrivers-manage", "Can change the node drivers."},
		{"ManageRoles", "roles-manage", "Can change the role templates."},
		{"ManageSettings", "settings-manage", "Can change the server's settings."},
		{"ManageUsers", "users-manage", "Can change users and their global roles."},
		{"ViewMetrics", "view-rancher-metrics", "Can read the server's metrics."},
	}},
	{"ClusterRoleId", "Built-in cluster roles, for a ClusterRoleTemplateBinding's `roleTemplateId`.", []constant{
		{"Owner", "cluster-owner", "Full control of the cluster and all that is in it."},
		{"Member", "cluster-member", "Can see the cluster and create projects in it."},
		{"CreateProjects", "projects-create", "Can create projects."},
		{"ViewProjects", "projects-view", "Can see every project."},
		{"ManageBackups", "backups-manage", "Can change the cluster's etcd backups."},
		{"ManageMembers", "clusterroletemplatebindings-manage", "Can change the cluster's members."},
		{"ViewMembers", "clusterroletemplatebindings-view", "Can see the cluster's members."},
		{"ManageNodes", "nodes-manage", "Can change nodes."},
		{"ViewNodes", "nodes-view", "Can see nodes."},
		{"ManageStorage", "storage-manage", "Can change volumes and storage classes."},
	}},
	{"ProjectRoleId", "Built-in project roles, for a ProjectRoleTemplateBinding's `roleTemplateId`.", []constant{
		{"Owner", "project-owner", "Full control of the project, including its members."},
		{"Member", "project-member", "Can change the project's namespaces and workloads."},
		{"ReadOnly", "read-only", "Can see what is in the project, apart from secrets."},
		{"CreateNamespaces", "create-ns", "Can create namespaces."},
		{"ManageConfigMaps", "configmaps-manage", "Can change config maps."},
		{"ViewConfigMaps", "configmaps-view", "Can see config maps."},
		{"ManageIngress", "ingress-manage", "Can change ingresses."},
		{"ViewIngress", "ingress-view", "Can see ingresses."},
		{"ManageMembers", "projectroletemplatebindings-manage", "Can change the project's members."},
		{"ViewMembers", "projectroletemplatebindings-view", "Can see the project's members."},
		{"ManageSecrets", "secrets-manage", "Can change secrets."},
		{"ViewSecrets", "secrets-view", "Can read secrets."},
		{"ManageServiceAccounts", "serviceaccounts-manage", "Can change service accounts."},
		{"ViewServiceAccounts", "serviceaccounts-view", "Can see service accounts."},
		{"ManageServices", "services-manage", "Can change services."},
		{"ViewServices", "services-view", "Can see services."},
		{"ManageVolumes", "persistentvolumeclaims-manage", "Can change volume claims."},
		{"ViewVolumes", "persistentvolumeclaims-view", "Can see volume claims."},
		{"ManageWorkloads", "workloads-manage", "Can change workloads."},
		{"ViewWorkloads", "workloads-view", "Can see workloads."},
	}},
	{"NodeDriverId", "Built-in node drivers, for the `driver` of a NodeDriverActivation, a `driverConfig` or a `driverCredentialConfig`.", []constant{
		{"AmazonEc2", "amazonec2", "Amazon EC2."},
		{"Azure", "azure", "Microsoft Azure."},
		{"DigitalOcean", "digitalocean", "DigitalOcean."},
		{"Exoscale", "exoscale", "Exoscale."},
		{"Google", "google", "Google Compute Engine."},
		{"Harvester", "harvester", "Harvester."},
		{"Linode", "linode", "Linode."},
		{"Nutanix", "nutanix", "Nutanix."},
		{"Oci", "oci", "Oracle Cloud Infrastructure."},
		{"OpenStack", "openstack", "OpenStack."},
		{"Vsphere", "vmwarevsphere", "VMware vSphere."},
	}},
	{"PodSecurityTemplateName", "Built-in admission templates, for a cluster's `defaultPodSecurityAdmissionConfigurationTemplateName`.", []constant{
		{"Privileged", "rancher-privileged", "Admits every pod."},
		{"Restricted", "rancher-restricted", "Enforces the restricted standard outside Rancher's own namespaces."},
	}},
	{"AccessMode", "Who may log in through an auth provider, for its `accessMode`.", []constant{
		{"Unrestricted", "unrestricted", "Anyone whom the provider knows."},
		{"Restricted", "restricted", "The allowed principals, and members of any cluster or project."},
		{"Required", "required", "The allowed principals alone."},
	}},
}

func (b *builder) addConstants() {
	for _, enum := range enums {
		spec := pschema.ComplexTypeSpec{ObjectTypeSpec: pschema.ObjectTypeSpec{Type: "string", Description: enum.description}}
		for _, c := range enum.constants {
			spec.Enum = append(spec.Enum, pschema.EnumValueSpec{Name: c[0], Value: c[1], Description: c[2]})
		}
		b.spec.Types[typeToken(enum.name)] = spec
	}
}

func typeToken(name string) string { return fmt.Sprintf("%s:index/%s:%[2]s", engine.Package, name) }
