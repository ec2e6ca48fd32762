package access

// ClusterMemberArgs declares a member of a cluster.
type ClusterMemberArgs struct {
	// ClusterID is the cluster: `local`, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges"`
	Member
}

// ClusterRoleTemplateBinding gives one user or one group a role in a cluster. The rights follow within
// seconds, once the cluster is connected.
//
// Its ID is `<clusterId>:<name>`.
var ClusterRoleTemplateBinding = memberBinding[ClusterMemberArgs](
	"ClusterRoleTemplateBinding", "/v3/clusterRoleTemplateBindings", "clusterId", clusterRoles)

// ProjectMemberArgs declares a member of a project.
type ProjectMemberArgs struct {
	// ProjectID is a Project's `id`, such as `local:p-abcde`.
	ProjectID string `pulumi:"projectId" provider:"replaceOnChanges"`
	Member
}

// ProjectRoleTemplateBinding gives one user or one group a role in a project, and so in each of its namespaces.
//
// Its ID is the project's own namespace and its `name`, as in `local-p-abcde:developers`.
var ProjectRoleTemplateBinding = memberBinding[ProjectMemberArgs](
	"ProjectRoleTemplateBinding", "/v3/projectRoleTemplateBindings", "projectId", projectRoles)
