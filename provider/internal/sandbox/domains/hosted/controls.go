package hosted

import (
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Controls decide what a cloud does. HoldCluster holds an operator's pass, and ReleaseCluster runs one.
// HoldFinalizer("cattle-global-data:<cluster ID>") holds the removal of a cluster from its cloud.
type Controls struct{ Sandbox *core.Server }

// trouble is what the controls have asked of a cluster's cloud.
type trouble struct {
	failure, unhealthy string
	unreachable        bool
}

// troubles are kept by the cluster's name in Rancher.
var troubles = core.StateByName[trouble]()

func (c Controls) cause(cluster string, change func(*trouble)) {
	c.Sandbox.Locked(func() {
		t := troubles(c.Sandbox)[cluster]
		change(&t)
		troubles(c.Sandbox)[cluster] = t
	})
}

// FailInCloud makes the operator's next passes over the cluster of that name fail. An empty message ends that.
func (c Controls) FailInCloud(cluster, message string) {
	c.cause(cluster, func(t *trouble) { t.failure = message })
}

// FailSync makes the next syncs of the cluster of that name report a problem. An empty message ends that.
func (c Controls) FailSync(cluster, message string) {
	c.cause(cluster, func(t *trouble) { t.unhealthy = message })
}

// HideEndpoint keeps Rancher from reaching the cluster of that name until its agent connects.
func (c Controls) HideEndpoint(cluster string) {
	c.cause(cluster, func(t *trouble) { t.unreachable = true })
}

// SyncFromClouds does what Rancher does every five minutes, and returns how many clusters' blocks that changed.
func (c Controls) SyncFromClouds() (changed int) {
	c.Sandbox.Locked(func() {
		for _, cluster := range c.Sandbox.List(kinds.Clusters.All()) {
			if syncCluster(c.Sandbox, cluster) {
				changed++
			}
		}
	})
	return changed
}

// InCloud returns the cluster of that ID as its cloud holds it. Its Spec is nil if no cloud does.
func (c Controls) InCloud(id string) (cloud Cloud) {
	c.Sandbox.Locked(func() {
		if held := clouds(c.Sandbox)[id]; held != nil {
			cloud = Cloud{Spec: tree.Clone(held.Spec), Asked: tree.Clone(held.Asked), Disturbed: slices.Clone(held.Disturbed)}
		}
	})
	return cloud
}
