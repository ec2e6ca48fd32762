package clusters

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const poolsPath = "rkeConfig.machinePools"

// role is one of the three parts that every cluster needs.
type role struct {
	// property turns it on for a pool, flag for a machine that joins, and label marks a machine that has it.
	property, flag, label string
	// nodes is what messages call those that have it.
	nodes string
	of    func(MachinePool) bool
}

var (
	etcdRole         = role{"etcdRole", "etcd", "rke.cattle.io/etcd-role", "etcd", func(p MachinePool) bool { return p.EtcdRole }}
	controlPlaneRole = role{"controlPlaneRole", "controlplane", "rke.cattle.io/control-plane-role", "control-plane", func(p MachinePool) bool { return p.ControlPlaneRole }}
	workerRole       = role{"workerRole", "worker", "rke.cattle.io/worker-role", "worker", func(p MachinePool) bool { return p.WorkerRole }}

	roles        = []role{etcdRole, controlPlaneRole, workerRole}
	taintEffects = []string{"NoSchedule", "PreferNoSchedule", "NoExecute"}
)

func poolPath(i int) string { return fmt.Sprintf("%s[%d]", poolsPath, i) }

func checkPools(check *clusterCheck) {
	pools := check.Args.rke().MachinePools
	if len(pools) == 0 || !check.Changed(poolsPath) {
		return
	}
	for i, pool := range pools {
		if at := poolPath(i); check.Changed(at) {
			checkPool(check, at, pool)
			checkAutoscaling(check, at, pool)
		}
	}
	for _, r := range roles {
		old := check.Old.rke().MachinePools
		// Where no pool had the role before, machines have joined with it by hand.
		if !check.Known(poolsPath+"[*]."+r.property) || !check.IsNew() && !slices.ContainsFunc(old, r.of) {
			continue
		}
		hasMachines := func(pool MachinePool) bool {
			return r.of(pool) && (pool.Quantity > 0 || pool.AutoscalingMaxSize != nil)
		}
		if !slices.ContainsFunc(pools, r.of) {
			check.Fail(poolsPath, "no pool has %s, and a cluster is never ready without it: set `%[1]s: true` on one, such as %q",
				r.property, likeliestPool(pools, r).Name)
		} else if !slices.ContainsFunc(pools, hasMachines) && check.Known(poolsPath+"[*].quantity") {
			check.Warn(poolsPath, "every pool with %s has a quantity of 0, and a cluster is not ready without such a machine", r.property)
		}
	}
}

// likeliestPool is where a missing role would go: etcd and the control plane beside each other, workers last.
func likeliestPool(pools []MachinePool, missing role) MachinePool {
	if i := slices.IndexFunc(pools, MachinePool.isServer); i >= 0 && missing.flag != workerRole.flag {
		return pools[i]
	}
	return pools[len(pools)-1]
}

func (pool MachinePool) isServer() bool { return pool.EtcdRole || pool.ControlPlaneRole }

func checkPool(check *clusterCheck, at string, pool MachinePool) {
	if rules := validation.IsDNS1123Subdomain(pool.Name); edited(check, at+".name") && (len(rules) > 0 || len(pool.Name) > validation.DNS1123LabelMaxLength) {
		check.Fail(at+".name", "%q is not a valid name: it takes up to 63 lower-case letters, digits, hyphens and dots, with a letter or digit at each end", pool.Name)
	}
	if !pool.isServer() && !pool.WorkerRole && check.Known(at+".etcdRole", at+".controlPlaneRole", at+".workerRole") {
		check.Fail(at, "the pool %q has no role: set etcdRole, controlPlaneRole or workerRole", pool.Name)
	}
	if pool.Quantity < 0 {
		check.Fail(at+".quantity", "cannot be negative")
	}
	if limit := pool.HostnameLengthLimit; edited(check, at+".hostnameLengthLimit") && limit != 0 && (limit < 10 || limit > 63) {
		check.Fail(at+".hostnameLengthLimit", "must be from 10 to 63; did you mean %d?", min(max(limit, 10), 63))
	}
	for i, taint := range pool.Taints {
		if path := fmt.Sprintf("%s.taints[%d].effect", at, i); edited(check, path) {
			if err := taint.checkEffect(); err != nil {
				check.Fail(path, "%v", err)
			}
		}
	}
}

func (t Taint) checkEffect() error {
	if slices.Contains(taintEffects, t.Effect) {
		return nil
	}
	return fmt.Errorf("%q is not one of %s%s", t.Effect, strings.Join(taintEffects, ", "), shape.DidYouMean(t.Effect, taintEffects))
}

func checkAutoscaling(check *clusterCheck, at string, pool MachinePool) {
	least, most := at+".autoscalingMinSize", at+".autoscalingMaxSize"
	switch {
	case !check.Known(least, most) || pool.AutoscalingMinSize == nil && pool.AutoscalingMaxSize == nil:
	case pool.AutoscalingMinSize == nil:
		check.Fail(least, "is required with autoscalingMaxSize")
	case pool.AutoscalingMaxSize == nil:
		check.Fail(most, "is required with autoscalingMinSize")
	case *pool.AutoscalingMinSize < 0:
		check.Fail(least, "cannot be negative")
	case *pool.AutoscalingMinSize > *pool.AutoscalingMaxSize:
		check.Fail(least, "must be at most autoscalingMaxSize, which is %d", *pool.AutoscalingMaxSize)
	case *pool.AutoscalingMinSize == 0 && pool.isServer():
		check.Fail(least, "must be at least 1 in a pool that runs etcd or the control plane")
	}
}
