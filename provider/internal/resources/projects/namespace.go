package projects

import (
	"cmp"
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// NamespaceArgs declares a namespace.
type NamespaceArgs struct {
	// ProjectID is the project, as `<cluster>:<project>`, or a cluster's ID alone for no project. A change
	// moves the namespace, or replaces it if the cluster changes too.
	ProjectID string `pulumi:"projectId" wire:",nonempty"`
	// Name is the namespace's name in Kubernetes.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	// Description says what the namespace is for.
	Description string `pulumi:"description,optional" wire:"metadata.annotations[field.cattle.io/description]"`
	// ResourceQuota is the namespace's share of its project's quota, in place of the project's default.
	ResourceQuota *NamespaceQuota `pulumi:"resourceQuota,optional" wire:",computed"`
	// ContainerResourceLimit holds the requests and limits of containers that state none.
	ContainerResourceLimit *ContainerLimits `pulumi:"containerResourceLimit,optional" wire:"containerDefaultResourceLimit"`
	// WaitForCluster waits until the cluster is active before the namespace is created. Without it, the
	// namespace waits only until the cluster answers.
	WaitForCluster  bool `pulumi:"waitForCluster,optional" wire:"-" default:"false"`
	engine.Metadata `wire:"metadata"`

	// project is what readProject found, for the steps after it.
	project rancher.Object
}

// NamespaceQuota is a namespace's own quota.
type NamespaceQuota struct {
	// Limit holds the caps. One that the project's quota lacks has no effect, and one that is left out is the project's default.
	Limit Limits `pulumi:"limit"`
}

type (
	namespaceView = engine.View[NamespaceArgs, NamespaceArgs]
	namespaceOp   = engine.Op[NamespaceArgs, NamespaceArgs]
)

// Namespace is a Kubernetes namespace in a Rancher project. In a project with a quota, it is ready once
// its share is in force.
var Namespace = engine.Resource[NamespaceArgs, NamespaceArgs]{
	Name:   "Namespace",
	ID:     "{name}",
	Import: engine.ImportAs("{projectId}.{name}"),
	// A name is unique in its cluster, so adoptExisting finds the namespace whichever project has it.
	Unique: []string{"name"},
	// Norman can neither move a namespace into a project with a quota, nor update one in a project with extended limits.
	API: func(_ string, namespace NamespaceArgs) engine.API {
		return NamespaceAPI(ClusterOf(namespace.ProjectID), namespace.Name)
	},
	Lookup: engine.By("projectId", "name"),
	Validate: func(ctx context.Context, check *engine.Check[NamespaceArgs]) {
		validateContainerLimits(check, check.Args.ContainerResourceLimit)
		validateShare(ctx, check)
		check.ClusterID(ctx, "projectId", ClusterOf(check.Args.ProjectID))
	},
	Plan: func(plan *engine.Plan[NamespaceArgs, NamespaceArgs]) {
		if plan.Known("projectId") && ClusterOf(plan.Args.ProjectID) != ClusterOf(plan.OldArgs.ProjectID) {
			plan.Replace("projectId")
		}
		if plan.Changed("projectId") {
			plan.Renew("labels", "annotations")
		}
		if plan.Changed("projectId") && plan.Args.ResourceQuota == nil {
			plan.Renew("resourceQuota")
		}
	},
	FromWire: func(v *namespaceView, namespace rancher.Object) {
		namespace["projectId"] = cmp.Or(ProjectOf(namespace), ClusterOf(v.State.ProjectID))
		unpackAnnotations(namespace)
		if v.Phase == engine.Refreshing {
			restoreDroppedLimits(v.Args.declaredLimits(), namespace)
		}
	},
	ToWire: func(v *namespaceView, namespace rancher.Object) error {
		if err := settleShare(v, namespace); err != nil {
			return err
		}
		return packAnnotations(v.Live, namespace)
	},
	Needs: []engine.Need[NamespaceArgs, NamespaceArgs]{
		{Met: func(ctx context.Context, op *namespaceOp) (await.Status, error) {
			return clusterIsActive(ctx, op.Client, ClusterOf(op.Args.ProjectID), op.Args.WaitForCluster)
		}},
		{Property: "projectId", Met: readProject, OnUpdate: true},
	},
	Read:   engine.FetchAnd(restoreIdleShare),
	Finish: engine.Until(shareIsInForce),
}

// NamespaceAPI locates a namespace.
func NamespaceAPI(cluster, name string) engine.Kube {
	return engine.Kube{Cluster: cluster, APIVersion: "v1", Kind: "Namespace", Name: name}
}

func inProject(projectID string) bool { return strings.Contains(projectID, ":") }
