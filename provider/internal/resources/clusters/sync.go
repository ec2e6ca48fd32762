package clusters

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// confirmationGap is the time between two of stateConfirm's confirmations.
const confirmationGap = 5 * time.Second

// ClusterSyncArgs declares a wait for a cluster.
type ClusterSyncArgs struct {
	// ClusterID is the cluster to wait for: a Cluster's ID, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"id"`
	// StateConfirm is how many times in a row, five seconds apart, the cluster must be found ready.
	StateConfirm int `pulumi:"stateConfirm,optional" wire:"-" default:"1"`
	// WaitCatalogs also waits until the cluster's chart repositories are downloaded.
	WaitCatalogs bool `pulumi:"waitCatalogs,optional" wire:"-" default:"false"`
	// Synced turns false when a refresh finds that the cluster is not active, and the next update then waits
	// again. Setting it to false turns that off.
	Synced bool `pulumi:"synced,optional" default:"true"`
}

// ClusterSyncState is a cluster that has been waited for.
type ClusterSyncState struct {
	ClusterSyncArgs
	tokens.Access
	// DefaultProjectID is the ID of the cluster's Default project.
	DefaultProjectID string `pulumi:"defaultProjectId" wire:"-"`
	// SystemProjectID is the ID of the cluster's System project.
	SystemProjectID string `pulumi:"systemProjectId" wire:"-"`
	// Nodes are the cluster's nodes.
	Nodes []Node `pulumi:"nodes" wire:"-,volatile"`
}

type (
	syncView = engine.View[ClusterSyncArgs, ClusterSyncState]
	syncOp   = engine.Op[ClusterSyncArgs, ClusterSyncState]
)

// ClusterSync waits until a cluster is active and its Kubernetes API answers through Rancher. Resources that
// need a running cluster depend on it, typically after machines have joined a custom or imported one.
//
// Deleting it leaves the cluster alone, and revokes its kubeconfig.
var ClusterSync = engine.Resource[ClusterSyncArgs, ClusterSyncState]{
	Name:   "ClusterSync",
	ID:     "{clusterId}",
	Unique: []string{},
	API: func(_ string, sync ClusterSyncState) engine.API {
		return engine.Norman{Collection: "/v3/clusters", ID: sync.ClusterID, Kube: engine.Management("Cluster", sync.ClusterID)}
	},
	Timeout: provisioningTimeout,
	Validate: func(_ context.Context, check *engine.Check[ClusterSyncArgs]) {
		if check.Known("stateConfirm") && check.Args.StateConfirm < 1 {
			check.Fail("stateConfirm", "must be at least 1")
		}
	},
	Plan: func(plan *engine.Plan[ClusterSyncArgs, ClusterSyncState]) {
		plan.State.Plan(plan.Edits, false)
		if plan.Args.Synced && !plan.State.Synced {
			plan.Renew("synced")
		}
		if plan.Resumes && plan.State.KubeConfig == "" {
			plan.Renew("defaultProjectId", "systemProjectId")
		}
	},
	FromWire: func(v *syncView, cluster rancher.Object) {
		cluster["synced"] = v.Args.Synced && clusterref.IsActive(cluster).Done
	},
	Create: awaitSync,
	Update: awaitSync,
	Read: engine.FetchAnd(func(ctx context.Context, v *syncView) error {
		if err := readContents(ctx, v); err != nil {
			return err
		}
		return v.State.Read(ctx, v.Task, v.Client, tokens.TargetOf(v.Live))
	}),
	Finish: func(ctx context.Context, op *syncOp) error {
		if err := op.Wait(ctx, await.Success(func(ctx context.Context) error { return readContents(ctx, op.View) })); err != nil {
			return err
		}
		return op.State.Renew(ctx, op.Task, op.Client, tokens.TargetOf(op.Live))
	},
	Delete: func(context.Context, *syncOp) error { return nil },
}

func awaitSync(ctx context.Context, op *syncOp) error {
	if err := op.Wait(ctx, op.Shows(func(_ context.Context, v *syncView) (await.Status, error) { return clusterref.IsActive(v.Live), nil })); err != nil {
		return err
	}
	// No event tells that the proxy has begun to answer, so from here on it polls.
	var readySince time.Time
	inHand := true
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := isUsable(ctx, op, inHand)
		inHand = false
		if !status.Done || err != nil {
			readySince = time.Time{}
			return status, err
		}
		if readySince.IsZero() {
			readySince = time.Now()
		}
		confirmed := 1 + int(time.Since(readySince)/confirmationGap)
		return await.Status{
			Done:    confirmed >= op.Args.StateConfirm,
			Message: fmt.Sprintf("the cluster is ready: %d of %d confirmations", confirmed, op.Args.StateConfirm),
		}, nil
	})
}

func isUsable(ctx context.Context, op *syncOp, inHand bool) (await.Status, error) {
	if !inHand {
		if err := op.Fetch(ctx); err != nil {
			return await.Status{}, err
		}
	}
	if status := clusterref.IsActive(op.Live); !status.Done {
		return status, nil
	}
	_, err := op.Client.Get(ctx, rancher.Path("/k8s/clusters/%s/version", op.Args.ClusterID))
	if err != nil || !op.Args.WaitCatalogs {
		return await.Done, err
	}
	repos := engine.Kube{Cluster: op.Args.ClusterID, APIVersion: "catalog.cattle.io/v1", Kind: "ClusterRepo"}
	catalogs, err := op.Client.List(ctx, repos.CollectionPath())
	for _, catalog := range catalogs {
		downloaded := "Downloaded"
		if strings.HasPrefix(catalog.String("spec", "url"), "oci://") {
			downloaded = "OCIDownloaded"
		}
		if condition := catalog.Condition(downloaded); catalog.Get("spec", "enabled") != false && condition.String("status") != "True" {
			return await.Pending("waiting for the catalog %s", catalog.String("metadata", "name")).Because(condition.String("message")), nil
		}
	}
	return await.Done, err
}

func readContents(ctx context.Context, v *syncView) error {
	state := &v.State
	defaultID, systemID, err := clusterref.ProjectIDs(ctx, v.Client, state.ClusterID)
	if err != nil {
		return err
	}
	nodes, err := clusterref.Nodes(ctx, v.Client, state.ClusterID)
	if err == nil {
		state.DefaultProjectID, state.SystemProjectID, state.Nodes = defaultID, systemID, describeNodes(nodes)
	}
	return err
}
