package clusters

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

func checkPools(check *clusterCheck) {
	pools := check.Args.RKE().MachinePools
	if len(pools) == 0 || !check.Changed(clusterspec.PoolsPath) {
		return
	}
	for i, pool := range pools {
		if at := clusterspec.PoolPath(i); check.Changed(at) {
			checkPool(check, at, pool)
			checkAutoscaling(check, at, pool)
		}
	}
	for _, r := range clusterspec.Roles {
		old := check.OldArgs.RKE().MachinePools
		// Where no pool had the role before, machines have joined with it by hand.
		if !check.Known(clusterspec.PoolsPath+"[*]."+r.Property) || !check.IsNew() && !slices.ContainsFunc(old, r.Of) {
			continue
		}
		hasMachines := func(pool clusterspec.MachinePool) bool {
			return r.Of(pool) && (pool.Quantity > 0 || pool.AutoscalingMaxSize != nil)
		}
		if !slices.ContainsFunc(pools, r.Of) {
			check.Fail(clusterspec.PoolsPath, "no pool has %s, and a cluster is never ready without it: set `%[1]s: true` on one, such as %q",
				r.Property, likeliestPool(pools, r).Name)
		} else if !slices.ContainsFunc(pools, hasMachines) && check.Known(clusterspec.PoolsPath+"[*].quantity") {
			check.Warn(clusterspec.PoolsPath, "every pool with %s has a quantity of 0, and a cluster is not ready without such a machine", r.Property)
		}
	}
}

// likeliestPool is where a missing role would go: etcd and the control plane beside each other, workers last.
func likeliestPool(pools []clusterspec.MachinePool, missing clusterspec.Role) clusterspec.MachinePool {
	if i := slices.IndexFunc(pools, clusterspec.MachinePool.IsServer); i >= 0 && missing.Flag != clusterspec.WorkerRole.Flag {
		return pools[i]
	}
	return pools[len(pools)-1]
}

func checkPool(check *clusterCheck, at string, pool clusterspec.MachinePool) {
	if rules := validation.IsDNS1123Subdomain(pool.Name); edited(check, at+".name") && (len(rules) > 0 || len(pool.Name) > validation.DNS1123LabelMaxLength) {
		check.Fail(at+".name", "%q is not a valid name: it takes up to 63 lower-case letters, digits, hyphens and dots, with a letter or digit at each end", pool.Name)
	}
	if !pool.IsServer() && !pool.WorkerRole && check.Known(at+".etcdRole", at+".controlPlaneRole", at+".workerRole") {
		check.Fail(at, "the pool %q has no role: set etcdRole, controlPlaneRole or workerRole", pool.Name)
	}
	if pool.Quantity < 0 {
		check.Fail(at+".quantity", "cannot be negative")
	}
	for i, taint := range pool.Taints {
		if path := fmt.Sprintf("%s.taints[%d].effect", at, i); edited(check, path) {
			if err := taint.CheckEffect(); err != nil {
				check.Fail(path, "%v", err)
			}
		}
	}
}

func checkAutoscaling(check *clusterCheck, at string, pool clusterspec.MachinePool) {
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
	case *pool.AutoscalingMinSize == 0 && pool.IsServer():
		check.Fail(least, "must be at least 1 in a pool that runs etcd or the control plane")
	}
}
