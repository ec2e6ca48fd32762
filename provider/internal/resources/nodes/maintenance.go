package nodes

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// maxDrainTimeout is Rancher's limit, in seconds.
const maxDrainTimeout = 10800

// NodeMaintenanceArgs takes a node out of service.
type NodeMaintenanceArgs struct {
	// ClusterID is the cluster: any cluster's ID in Rancher, or a ClusterV2's own ID.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	// NodeName is the node's name in Kubernetes, as `getMachines` gives it.
	NodeName string `pulumi:"nodeName" provider:"replaceOnChanges" wire:"-"`
	// Drain evicts the node's pods, apart from those of DaemonSets. Without it the node is only cordoned.
	Drain bool `pulumi:"drain,optional" wire:"-" default:"true"`
	// GracePeriod is how many seconds each pod has to end. -1 gives each pod its own period, and 0 kills it at once.
	GracePeriod int `pulumi:"gracePeriod,optional" wire:"-" default:"-1"`
	// Timeout is how many seconds the drain may take, from 1 to 10800. Beyond half an hour, raise `customTimeouts` too.
	Timeout int `pulumi:"timeout,optional" wire:"-" default:"600"`
	// Force also deletes the pods that no controller will make again.
	Force bool `pulumi:"force,optional" wire:"-"`
	// DeleteEmptyDirData also evicts the pods that have an `emptyDir` volume, whose data is lost.
	DeleteEmptyDirData bool `pulumi:"deleteEmptyDirData,optional" wire:"-"`
	engine.Disruptive
}

// NodeMaintenanceState is a node that is out of service.
type NodeMaintenanceState struct {
	NodeMaintenanceArgs
	// NodeID is the node's ID in Rancher.
	NodeID string `pulumi:"nodeId" wire:"-"`
	// WasCordoned is true of a node that was cordoned already, and so stays cordoned after a delete.
	WasCordoned bool `pulumi:"wasCordoned" wire:"-"`
	// Cordoned is true while the node takes no new pods.
	Cordoned bool `pulumi:"cordoned" wire:"-"`
	// Drained is true while the node is cordoned after this resource has drained it.
	Drained bool `pulumi:"drained" wire:"-"`
}

type (
	maintenanceView = engine.View[NodeMaintenanceArgs, NodeMaintenanceState]
	maintenanceOp   = engine.Op[NodeMaintenanceArgs, NodeMaintenanceState]
	maintenancePlan = engine.Plan[NodeMaintenanceArgs, NodeMaintenanceState]
)

// NodeMaintenance cordons and drains a node, and keeps it so. Deleting the resource uncordons the node, unless it
// was cordoned before.
//
// A drain counts as a disruption. One that fails leaves the node cordoned, and the next up tries again.
// When `nodeName` changes, the old node returns to service before the new one leaves it.
var NodeMaintenance = engine.Resource[NodeMaintenanceArgs, NodeMaintenanceState]{
	Name:             "NodeMaintenance",
	Import:           engine.NoImport("it has to know whether the node was cordoned before, which a create finds out"),
	Unique:           []string{},
	TakesClusterV2ID: true,
	Timeout:          35 * time.Minute,
	// Only Kubernetes' form of Rancher's node shows whether a request is still under way.
	API: func(_ string, state NodeMaintenanceState) engine.API {
		cluster, name, _ := strings.Cut(state.NodeID, ":")
		return engine.Kube{APIVersion: "management.cattle.io/v3", Kind: "Node", Namespace: cluster, Name: name}
	},
	Validate: validateMaintenance,
	Plan: func(plan *maintenancePlan) {
		plan.DeleteFirst = true
		if plan.Resumes || plan.Changed("drain") || !plan.State.Cordoned || plan.Args.Drain && !plan.State.Drained {
			plan.Renew("cordoned", "drained")
		}
	},
	Disrupts: func(_ context.Context, plan *maintenancePlan) ([]engine.Disruption, error) {
		if !plan.Args.Drain || plan.State.Drained && (plan.Live == nil || isDrained(plan.Live)) {
			return nil, nil
		}
		return []engine.Disruption{eviction("drain", plan.Args.NodeName, plan.Known("drain"))}, nil
	},
	Create: findNode,
	Update: func(ctx context.Context, op *maintenanceOp) error { return op.Wait(ctx, await.Success(op.Fetch)) },
	Read: engine.FetchAnd(func(_ context.Context, v *maintenanceView) error {
		v.State.Cordoned, v.State.Drained = isCordoned(v.Live), v.State.Drained && isDrained(v.Live)
		return nil
	}),
	Finish: takeOutOfService,
	Delete: returnToService,
}

func eviction(path, node string, isCertain bool) engine.Disruption {
	return engine.Disruption{Kind: engine.Restarts, Path: path, Effect: "evict the pods of " + called("node", node), Uncertain: !isCertain}
}

// called names something whose name may not be known yet.
func called(noun, name string) string {
	if name == "" {
		return "a " + noun
	}
	return fmt.Sprintf("the %s %q", noun, name)
}

func validateMaintenance(ctx context.Context, check *engine.Check[NodeMaintenanceArgs]) {
	args := check.Args
	if check.Known("timeout") && (args.Timeout < 1 || args.Timeout > maxDrainTimeout) {
		check.Fail("timeout", "must be from 1 to %d seconds", maxDrainTimeout)
	}
	if args.GracePeriod < -1 {
		check.Fail("gracePeriod", "must be a number of seconds, or -1 for each pod's own period")
	}
	if !check.IsNew() {
		return // Pulumi checks a replacement again, as a new resource.
	}
	if args.Drain {
		check.Disrupt(eviction("nodeName", args.NodeName, check.Known("drain")))
	}
	if client, asks := check.Server("clusterId", "nodeName"); asks {
		if id, missing, err := nodeID(ctx, client, args); id == "" && err == nil {
			check.Note("nodeName", "%s", missing)
		}
	}
}

// nodeID returns the node's ID in Rancher, or else says that there is none.
func nodeID(ctx context.Context, client rancher.Reader, args NodeMaintenanceArgs) (id, missing string, err error) {
	cluster, err := clusterref.GetManagementCluster(ctx, client, args.ClusterID)
	if err != nil {
		return "", "", fmt.Errorf("clusterId: %w", err)
	}
	nodes, err := listNodes(ctx, client, cluster.String("id"))
	name := strings.TrimSpace(args.NodeName)
	if node := rancher.Find(nodes, name, "nodeName"); err != nil || node != nil && name != "" {
		return node.String("id"), "", err
	}
	return "", fmt.Sprintf("the cluster has no node %q%s", name, shape.DidYouMean(name, rancher.Pluck(nodes, "nodeName"))), nil
}

// findNode writes nothing, so that state knows how the node was before any request is sent.
func findNode(ctx context.Context, op *maintenanceOp) error {
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		id, missing, err := nodeID(ctx, op.Client, op.Args)
		if err != nil {
			return err
		}
		if id == "" {
			return fmt.Errorf("nodeName: %s", missing)
		}
		op.State.NodeID = id
		node, err := op.Client.Get(ctx, op.API().ObjectPath())
		if err == nil {
			op.ID, op.State.WasCordoned = id, isCordoned(node) || requestOf(node) == cordoning || requestOf(node) == draining
			op.SetLive(node)
		}
		return err
	}))
}
