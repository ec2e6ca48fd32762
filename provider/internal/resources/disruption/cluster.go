// Package disruption says what a change does to running machines, for the provider's disruptionPolicy.
package disruption

import (
	"cmp"
	"context"
	"errors"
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
	var disruptions []poolDisruption
	var staying []nodes
	var doubts []error
	for _, pool := range live {
		if pool.Quantity == 0 {
			continue
		}
		found, stays, doubt := poolDisruptions(ctx, plan, pool)
		if disruptions, doubts = append(disruptions, found...), append(doubts, doubt); stays {
			staying = append(staying, nodesOf(plan.Name, pool))
		}
	}
	var found []engine.Disruption
	for _, d := range disruptions {
		d.Effect += rejoining(d.leaving, staying)
		found = append(found, d.Disruption)
	}
	return append(found, restarts(ctx, plan, staying)...), errors.Join(doubts...)
}

// A poolDisruption has the roles of the machines that it takes away, if any.
type poolDisruption struct {
	engine.Disruption
	leaving clusterspec.MachinePool
}

// poolDisruptions covers the properties of one pool, and reports whether any of its machines stay.
func poolDisruptions(ctx context.Context, plan ClusterPlan, live clusterspec.MachinePool) (found []poolDisruption, stays bool, doubt error) {
	takeAway := func(kind engine.DisruptionKind, path string, known bool, format string, args ...any) {
		found = append(found, poolDisruption{engine.Disruption{Kind: kind, Path: path, Effect: fmt.Sprintf(format, args...), Uncertain: !known}, live})
	}
	named := func(pool clusterspec.MachinePool) bool { return pool.Name == live.Name }
	oldPools, pools := plan.Old.RKE().MachinePools, plan.Next.RKE().MachinePools
	was, i := slices.IndexFunc(oldPools, named), slices.IndexFunc(pools, named)
	if i < 0 {
		known := plan.Known(clusterspec.PoolsPath + "[*].name")
		if was >= 0 {
			takeAway(engine.Removes, clusterspec.PoolsPath, known, "remove the pool %q and its %s", live.Name, machines(live.Quantity))
		}
		return found, was < 0 || !known, nil
	}
	pool, at := pools[i], clusterspec.PoolPath(i)
	if was < 0 {
		oldPools, was = []clusterspec.MachinePool{live}, 0
	}

	same, err := makeSameMachines(ctx, plan, live.MachineConfig, pool.MachineConfig)
	if err != nil {
		doubt = fmt.Errorf("%s.machineConfig may replace the %s of the pool %q: %w", at, machines(live.Quantity), live.Name, err)
	} else if !same {
		takeAway(engine.Replaces, at+".machineConfig", true, "replace the %s of the pool %q", machines(live.Quantity), live.Name)
		return slices.Concat(found, credentialSwap(plan, live, pool, at)), false, nil
	}
	path, size := at+".quantity", pool.Quantity
	resized := plan.Changed(path) || live.AutoscalingMaxSize != nil && plan.Changed(at+".autoscalingMaxSize")
	if pool.AutoscalingMaxSize != nil {
		path, size = at+".autoscalingMaxSize", *pool.AutoscalingMaxSize
		resized = plan.Changed(path)
	}
	if !plan.Known(path) {
		takeAway(engine.Removes, path, false, "remove machines of the pool %q", live.Name)
	} else if resized && size < live.Quantity {
		takeAway(engine.Removes, path, true, "remove %d of the %s of the pool %q", live.Quantity-size, machines(live.Quantity), live.Name)
		if size == 0 {
			return found, false, doubt
		}
	}
	return slices.Concat(found, newSettings(plan, oldPools[was], pool, at), credentialSwap(plan, live, pool, at)), true, doubt
}

func newSettings(plan ClusterPlan, old, pool clusterspec.MachinePool, at string) (found []poolDisruption) {
	before, after := settingsOf(old), settingsOf(pool)
	for _, name := range nodeSettings {
		path := at + "." + name
		if known := plan.Known(path); plan.Changed(path) && (!known || !reflect.DeepEqual(before[name], after[name])) {
			found = append(found, poolDisruption{
				engine.Disruption{Kind: engine.Restarts, Path: path, Effect: fmt.Sprintf("restart the pool %q", pool.Name), Uncertain: !known},
				clusterspec.MachinePool{ControlPlaneRole: name == "controlPlaneRole" && old.ControlPlaneRole},
			})
		}
	}
	return found
}

// credentialSwap warns that machines are removed with the credential that made them: a swap neither replaces nor
// edits them (createMachineTemplateHash in pkg/controllers/provisioningv2/provisioningcluster/template.go).
func credentialSwap(plan ClusterPlan, live, pool clusterspec.MachinePool, at string) []poolDisruption {
	const property = "cloudCredentialSecretName"
	path := at + "." + property
	if !plan.Changed(path) && pool.CloudCredentialSecretName == "" {
		path = property
	}
	old := cmp.Or(live.CloudCredentialSecretName, plan.Live.CloudCredentialSecretName)
	next := cmp.Or(pool.CloudCredentialSecretName, plan.Next.CloudCredentialSecretName)
	if old == "" || !plan.Changed(path) || plan.Known(path) && next == old {
		return nil
	}
	effect := fmt.Sprintf("leave the %s of the pool %q with the credential %s, without which Rancher cannot remove them",
		machines(live.Quantity), live.Name, old)
	return []poolDisruption{{Disruption: engine.Disruption{Kind: engine.Removes, Path: path, Effect: effect, Uncertain: !plan.Known(path), Advisory: true}}}
}

// makeSameMachines reports whether a pool keeps its machines when it goes from one config to another. Rancher
// goes by their options, and not by their names. A name is unknown only when the config is new.
func makeSameMachines(ctx context.Context, plan ClusterPlan, from, to clusterspec.MachineConfigRef) (bool, error) {
	switch {
	case from.Kind != to.Kind || to.Name == "":
		return false, nil
	case from.Name == to.Name:
		return true, nil
	case plan.Session.Client == nil:
		return false, plan.Session.Unusable
	}
	var options [2]rancher.Object
	for i, ref := range []clusterspec.MachineConfigRef{from, to} {
		api := engine.Kube{APIVersion: "rke-machine-config.cattle.io/v1", Kind: ref.Kind, Namespace: plan.Namespace, Name: ref.Name}
		config, err := plan.Session.Client.Get(ctx, api.ObjectPath())
		if err != nil {
			return false, unlessGone(err)
		}
		delete(config, "metadata")
		options[i] = config
	}
	return reflect.DeepEqual(options[0], options[1]), nil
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
