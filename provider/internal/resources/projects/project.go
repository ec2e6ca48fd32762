package projects

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ProjectArgs declares a project.
type ProjectArgs struct {
	// ClusterID is the cluster that the project belongs to: `local`, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges"`
	// Name is the name shown in Rancher. It need not be unique.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Description says what the project is for.
	Description string `pulumi:"description,optional"`
	// ResourceQuota caps what the project's namespaces may use.
	ResourceQuota *ProjectQuota `pulumi:"resourceQuota,optional" wire:"."`
	// ContainerResourceLimit holds the requests and limits that new namespaces give to containers that state none.
	ContainerResourceLimit *ContainerLimits `pulumi:"containerResourceLimit,optional" wire:"containerDefaultResourceLimit"`
	// WaitForCluster waits until the cluster is active before the project is created.
	WaitForCluster bool `pulumi:"waitForCluster,optional" wire:"-" default:"false"`
	engine.Metadata
}

// ProjectQuota is a project's quota, and the share of it that a namespace gets.
type ProjectQuota struct {
	// ProjectLimit is the cap on all the project's namespaces together.
	ProjectLimit Limits `pulumi:"projectLimit" wire:"resourceQuota.limit"`
	// NamespaceDefaultLimit is the quota of a namespace that has none of its own. It needs the same keys as `projectLimit`.
	NamespaceDefaultLimit Limits `pulumi:"namespaceDefaultLimit" wire:"namespaceDefaultResourceQuota.limit"`
}

type projectLookup struct {
	// UUID is the project's Kubernetes UID.
	UUID string `pulumi:"uuid"`
}

type (
	projectView = engine.View[ProjectArgs, ProjectArgs]
	projectOp   = engine.Op[ProjectArgs, ProjectArgs]
)

// Project is a group of namespaces in one cluster that share members, secrets and a quota.
//
// Deleting a project deletes those of its namespaces that were made through Rancher's `/v3` API, as the
// bridged provider's were. Its other namespaces stay, outside any project.
//
// Its ID looks like `local:p-abcde`.
var Project = engine.Resource[ProjectArgs, ProjectArgs]{
	Name: "Project",
	API: func(id string, _ ProjectArgs) engine.API {
		// Rancher validates the two quotas together, so an update sends both.
		return engine.Norman{Collection: "/v3/projects", ID: id, Kube: engine.Management("Project", id), SendWhole: true}
	},
	Lookup:   &engine.Lookup{By: []string{"clusterId", "name"}, Extra: projectLookup{}},
	Validate: validateQuota,
	ToWire: func(v *projectView, project rancher.Object) error {
		if v.OldArgs.ResourceQuota != nil && v.Args.ResourceQuota == nil {
			// Rancher takes the two quotas only together, and an emptied one still counts as set.
			project.Delete("resourceQuota")
			project.Delete("namespaceDefaultResourceQuota")
		}
		return nil
	},
	Needs: []engine.Need[ProjectArgs, ProjectArgs]{{Met: func(ctx context.Context, op *projectOp) (await.Status, error) {
		return clusterIsActive(ctx, op.Client, op.Args.ClusterID, op.Args.WaitForCluster)
	}}},
}
