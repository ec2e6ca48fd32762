package projects

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// NamespaceArgs declares a namespace.
type NamespaceArgs struct {
	// ProjectID is the project, as `<cluster>:<project>`, or a cluster's ID alone for no project. A change
	// moves the namespace, or replaces it if the cluster changes too.
	ProjectID string `pulumi:"projectId"`
	// Name is the namespace's name in Kubernetes.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:",autoname,dnslabel"`
	// Description says what the namespace is for.
	Description string `pulumi:"description,optional"`
	// ResourceQuota is the namespace's share of its project's quota, in place of the project's default.
	ResourceQuota *NamespaceQuota `pulumi:"resourceQuota,optional" wire:",computed"`
	// ContainerResourceLimit holds the requests and limits of containers that state none.
	ContainerResourceLimit *ContainerLimits `pulumi:"containerResourceLimit,optional" wire:"containerDefaultResourceLimit"`
	// WaitForCluster waits until the cluster is active before the namespace is created. Without it, the
	// namespace waits only until the cluster answers.
	WaitForCluster bool `pulumi:"waitForCluster,optional" wire:"-" default:"false"`
	engine.Metadata
}

// NamespaceQuota is a namespace's own quota.
type NamespaceQuota struct {
	// Limit holds the caps. Rancher applies only those that the project's quota has too.
	Limit Limits `pulumi:"limit"`
}

type namespaceOp = engine.Op[NamespaceArgs, NamespaceArgs]

// Namespace is a Kubernetes namespace in a Rancher project.
var Namespace = engine.Resource[NamespaceArgs, NamespaceArgs]{
	Name:      "Namespace",
	ID:        "{name}",
	ImportIDs: []string{"{projectId}.{name}"},
	API: func(_ string, namespace NamespaceArgs) engine.API {
		cluster := ClusterOf(namespace.ProjectID)
		return engine.Norman{
			Collection: rancher.Path("/v3/clusters/%s/namespaces", cluster), ID: namespace.Name, Cluster: cluster,
			Twin: &engine.Kube{Cluster: cluster, APIVersion: "v1", Kind: "Namespace", Name: namespace.Name},
			// Rancher validates a quota as a whole, and resets container limits that an update leaves out.
			SendWhole: true,
		}
	},
	Lookup: engine.By("projectId", "name"),
	Validate: func(_ context.Context, check *engine.Check[NamespaceArgs]) {
		validateContainerLimits(check, check.Args.ContainerResourceLimit)
	},
	Plan: func(plan *engine.Plan[NamespaceArgs, NamespaceArgs]) {
		if plan.Known("projectId") && ClusterOf(plan.Args.ProjectID) != ClusterOf(plan.Old.ProjectID) {
			plan.Replace("projectId")
		}
	},
	// Outside any project, Rancher has no projectId and we have the cluster's ID there.
	Observe: func(op *namespaceOp, namespace rancher.Object) {
		if namespace.String("projectId") == "" {
			namespace["projectId"] = ClusterOf(op.State.ProjectID)
		}
	},
	Write: func(op *namespaceOp, namespace rancher.Object) error {
		if op.Phase == engine.Creating && !inProject(op.Args.ProjectID) {
			namespace.Delete("projectId")
		}
		return nil
	},
	Create: createNamespace,
	Update: updateNamespace,
}

func inProject(projectID string) bool { return strings.Contains(projectID, ":") }

func createNamespace(ctx context.Context, op *namespaceOp) error {
	if op.Args.WaitForCluster {
		if err := op.Poll(ctx, clusterIsActive(op.Client, ClusterOf(op.Args.ProjectID))); err != nil {
			return err
		}
	}
	if err := requireProjectQuota(ctx, op); err != nil {
		return err
	}
	return op.Post(ctx)
}

func updateNamespace(ctx context.Context, op *namespaceOp) error {
	if err := requireProjectQuota(ctx, op); err != nil {
		return err
	}
	// Norman ignores projectId in an update.
	if op.Args.ProjectID != op.Old.ProjectID {
		target := rancher.Object{"projectId": ""}
		if inProject(op.Args.ProjectID) {
			target["projectId"] = op.Args.ProjectID
		}
		err := op.Retry(ctx, func(ctx context.Context) error {
			_, err := op.Client.Post(rancher.Repeatable(ctx), op.API().ObjectPath()+"?action=move", target)
			return err
		})
		if err != nil {
			return fmt.Errorf("projectId: %w", err)
		}
	}
	return op.Patch(ctx)
}

// requireProjectQuota refuses limits that Rancher would drop without a word.
func requireProjectQuota(ctx context.Context, op *namespaceOp) error {
	if op.Args.ResourceQuota == nil {
		return nil
	}
	var project rancher.Object
	if inProject(op.Args.ProjectID) {
		err := op.Retry(ctx, func(ctx context.Context) (err error) {
			project, err = op.Client.Get(ctx, rancher.Path("/v3/projects/%s", op.Args.ProjectID))
			return err
		})
		if err != nil {
			return fmt.Errorf("projectId: %s", err.Error()) // a missing project is not a missing namespace
		}
	}
	var errs []error
	for key := range quantities(shape.FromStruct(op.Args.ResourceQuota.Limit)) {
		if project.String("resourceQuota", "limit", key) == "" {
			errs = append(errs, fmt.Errorf("resourceQuota.limit.%s: Rancher would drop it, since %s has no such quota; "+
				"add it to the project's resourceQuota", key, op.Args.ProjectID))
		}
	}
	return errors.Join(errs...)
}
