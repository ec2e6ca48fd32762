package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/rollout"
)

// hideAutoscaling reads the size that the autoscaler chose as the declared one, so that it is no drift.
func hideAutoscaling(live rancher.Object, declared []clusterspec.MachinePool) {
	for _, pool := range declared {
		if found := rancher.Find(rollout.Pools(live), pool.Name, "name"); rollout.IsAutoscaled(found) {
			found.Set(pool.Quantity, "quantity")
		}
	}
}

// writePools names new pools for the UI, and leaves the size of an autoscaled pool to the autoscaler.
func writePools(live, desired rancher.Object) {
	for _, pool := range rollout.Pools(desired) {
		existing := rancher.Find(rollout.Pools(live), pool.String("name"), "name")
		if existing == nil {
			pool["displayName"] = pool["name"]
		}
		switch {
		case !rollout.IsAutoscaled(pool):
		case existing == nil:
			pool["quantity"] = min(max(pool.Int("quantity"), pool.Int("autoscalingMinSize")), pool.Int("autoscalingMaxSize"))
		case existing["quantity"] != nil:
			pool["quantity"] = existing["quantity"]
		}
	}
}
