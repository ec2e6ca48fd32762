// Package disruption says what a change does to running machines, for the provider's disruptionPolicy.
package disruption

import (
	"context"
	"fmt"
	"reflect"
	"regexp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// ClusterPlan is an update of a cluster that Rancher provisions.
type ClusterPlan struct {
	*engine.Edits
	Namespace, Name string
	// Live is the spec that the cluster has, and Old and Next are what the program declared and declares.
	Live, Old, Next clusterspec.ClusterV2Spec
}

var wholePool = regexp.MustCompile(`^rkeConfig\.machinePools\[\d+\]$`)

// OfCluster says which machines an update removes, replaces or restarts.
func OfCluster(ctx context.Context, plan ClusterPlan) ([]engine.Disruption, error) {
	if len(plan.Changes) == 0 {
		return nil, nil
	}
	live := plan.Live.RKE().MachinePools
	if len(live) == 0 {
		return restarts(ctx, plan, joinedNodes()), nil
	}
	// A pool that goes has its old index in the diff, which is now that of another.
	plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
		return change.Edit == shape.Removed && wholePool.MatchString(shape.PathText(change.Path))
	})
	var disruptions []engine.Disruption
	var staying []nodes
	for _, pool := range live {
		if pool.Quantity == 0 {
			continue
		}
		found, stays := poolDisruptions(ctx, plan, pool)
		if disruptions = append(disruptions, found...); stays {
			staying = append(staying, nodesOf(plan.Name, pool))
		}
	}
	return append(disruptions, restarts(ctx, plan, staying)...), nil
}

// poolDisruptions covers the properties of one pool, and reports whether any of its machines stay.
func poolDisruptions(ctx context.Context, plan ClusterPlan, live clusterspec.MachinePool) (found []engine.Disruption, stays bool) {
	add := func(path string, known bool, format string, args ...any) {
		found = append(found, engine.Disruption{Path: path, Effect: fmt.Sprintf(format, args...), Uncertain: !known})
	}
	named := func(pool clusterspec.MachinePool) bool { return pool.Name == live.Name }
	oldPools, pools := plan.Old.RKE().MachinePools, plan.Next.RKE().MachinePools
	was, i := slices.IndexFunc(oldPools, named), slices.IndexFunc(pools, named)
	if i < 0 {
		known := plan.Known(clusterspec.PoolsPath + "[*].name")
		if was >= 0 {
			add(clusterspec.PoolsPath, known, "remove the pool %q and its %s", live.Name, machines(live.Quantity))
		}
		return found, was < 0 || !known
	}
	pool, at := pools[i], clusterspec.PoolPath(i)
	if was < 0 {
		oldPools, was = []clusterspec.MachinePool{live}, 0
	}

	if !makeSameMachines(ctx, plan, live.MachineConfig, pool.MachineConfig) {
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
	before, after := settingsOf(oldPools[was]), settingsOf(pool)
	for _, name := range nodeSettings {
		path := at + "." + name
		if known := plan.Known(path); plan.Changed(path) && (!known || !reflect.DeepEqual(before[name], after[name])) {
			add(path, known, "restart the pool %q", live.Name)
		}
	}
	return found, true
}

// makeSameMachines reports whether a pool keeps its machines when it goes from one config to another. Rancher
// goes by their options, and not by their names. A name is unknown only when the config is new.
func makeSameMachines(ctx context.Context, plan ClusterPlan, from, to clusterspec.MachineConfigRef) bool {
	switch {
	case from.Kind != to.Kind || to.Name == "":
		return false
	case from.Name == to.Name:
		return true
	case plan.Session.Client == nil:
		return false
	}
	var options [2]rancher.Object
	for i, ref := range []clusterspec.MachineConfigRef{from, to} {
		api := engine.Kube{APIVersion: "rke-machine-config.cattle.io/v1", Kind: ref.Kind, Namespace: plan.Namespace, Name: ref.Name}
		config, err := plan.Session.Client.Get(ctx, api.ObjectPath())
		if err != nil {
			return false
		}
		delete(config, "metadata")
		options[i] = config
	}
	return reflect.DeepEqual(options[0], options[1])
}

// nodeSettings are the properties of a pool that end up in its nodes' configuration file. Cluster API
// edits them on the machines that exist, and makes no new ones.
var nodeSettings = []string{"etcdRole", "controlPlaneRole", "workerRole", "machineOs", "machineLabels", "taints"}

func settingsOf(pool clusterspec.MachinePool) map[string]any {
	return map[string]any{
		"etcdRole": pool.EtcdRole, "controlPlaneRole": pool.ControlPlaneRole, "workerRole": pool.WorkerRole,
		"machineOs": pool.MachineOS, "machineLabels": fmt.Sprint(pool.MachineLabels), "taints": fmt.Sprint(pool.Taints),
	}
}

func machines(count int) string {
	if count == 1 {
		return "1 machine"
	}
	return fmt.Sprintf("%d machines", count)
}
