package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

func poolsOf(cluster rancher.Object) []rancher.Object {
	return cluster.List("spec", "rkeConfig", "machinePools")
}

func isAutoscaled(pool rancher.Object) bool { return pool.Get("autoscalingMaxSize") != nil }

// hideAutoscaling reads the size that the autoscaler chose as the declared one, so that it is no drift.
func hideAutoscaling(live rancher.Object, declared []clusterspec.MachinePool) {
	for _, pool := range declared {
		if found := rancher.Find(poolsOf(live), pool.Name, "name"); isAutoscaled(found) {
			found.Set(pool.Quantity, "quantity")
		}
	}
}

// writePools names new pools for the UI, and leaves the size of an autoscaled pool to the autoscaler.
func writePools(live, desired rancher.Object) {
	for _, pool := range poolsOf(desired) {
		existing := rancher.Find(poolsOf(live), pool.String("name"), "name")
		if existing == nil {
			pool["displayName"] = pool["name"]
		}
		switch {
		case !isAutoscaled(pool):
		case existing == nil:
			pool["quantity"] = min(max(pool.Int("quantity"), pool.Int("autoscalingMinSize")), pool.Int("autoscalingMaxSize"))
		case existing["quantity"] != nil:
			pool["quantity"] = existing["quantity"]
		}
	}
}
