package clusters

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

type clusterPlan = engine.Plan[ClusterV2Args, ClusterV2State]

// clusterDisruptions says which machines an update removes, replaces or restarts.
func clusterDisruptions(ctx context.Context, plan *clusterPlan) ([]engine.Disruption, error) {
	if len(plan.Changes) == 0 {
		return nil, nil
	}
	live := plan.State.rke().MachinePools
	if len(live) == 0 {
		return restarts(ctx, plan, joinedNodes()), nil
	}
	var disruptions []engine.Disruption
	var staying []nodes
	for _, pool := range live {
		if pool.Quantity == 0 {
			continue
		}
		found, stays := poolDisruptions(plan, pool)
		if disruptions = append(disruptions, found...); stays {
			staying = append(staying, nodesOf(plan.State.Name, pool))
		}
	}
	return append(disruptions, restarts(ctx, plan, staying)...), nil
}

// poolDisruptions covers the properties of one pool, and reports whether any of its machines stay.
func poolDisruptions(plan *clusterPlan, live MachinePool) (found []engine.Disruption, stays bool) {
	add := func(path string, known bool, format string, args ...any) {
		found = append(found, engine.Disruption{Path: path, Effect: fmt.Sprintf(format, args...), Uncertain: !known})
	}
	named := func(pool MachinePool) bool { return pool.Name == live.Name }
	oldPools, pools := plan.Old.rke().MachinePools, plan.Args.rke().MachinePools
	was, i := slices.IndexFunc(oldPools, named), slices.IndexFunc(pools, named)
	if i < 0 {
		known := plan.Known(poolsPath + "[*].name")
		if was >= 0 {
			add(poolsPath, known, "remove the pool %q and its %s", live.Name, machines(live.Quantity))
		}
		return found, was < 0 || !known
	}
	pool, at := pools[i], poolPath(i)
	if was < 0 {
		oldPools, was = []MachinePool{live}, 0
	}

	// A machine config's name is unknown only when the config is new.
	if config := pool.MachineConfig; config.Name != live.MachineConfig.Name || config.Kind != live.MachineConfig.Kind {
		add(at+".machineConfig", true, "replace the %s of the pool %q", machines(live.Quantity), live.Name)
		return found, false
	}
	path, size := at+".quantity", pool.Quantity
	resized := plan.Changed(path) || live.AutoscalingMaxSize != nil && plan.Changed(at+".autoscalingMaxSize")
	if pool.AutoscalingMaxSize != nil {
		path, size = at+".autoscalingMaxSize", *pool.AutoscalingMaxSize
		resized = plan.Changed(path)
	}
	if !plan.Known(path) {
		add(path, false, "remove machines of the pool %q", live.Name)
	} else if resized && size < live.Quantity {
		add(path, true, "remove %d of the %s of the pool %q", live.Quantity-size, machines(live.Quantity), live.Name)
		if size == 0 {
			return found, false
		}
	}
	before, after := oldPools[was].nodeSettings(), pool.nodeSettings()
	for _, name := range nodeSettings {
		path := at + "." + name
		if known := plan.Known(path); plan.Changed(path) && (!known || !reflect.DeepEqual(before[name], after[name])) {
			add(path, known, "restart the pool %q", live.Name)
		}
	}
	return found, true
}

// nodeSettings are the properties of a pool that end up in its nodes' configuration file. Cluster API
// edits them on the machines that exist, and makes no new ones.
var nodeSettings = []string{"etcdRole", "controlPlaneRole", "workerRole", "machineLabels", "taints"}

func (pool MachinePool) nodeSettings() map[string]any {
	return map[string]any{
		"etcdRole": pool.EtcdRole, "controlPlaneRole": pool.ControlPlaneRole, "workerRole": pool.WorkerRole,
		"machineLabels": fmt.Sprint(pool.MachineLabels), "taints": fmt.Sprint(pool.Taints),
	}
}

func machines(count int) string {
	if count == 1 {
		return "1 machine"
	}
	return fmt.Sprintf("%d machines", count)
}
