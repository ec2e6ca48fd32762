package provisioning

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
)

// snapshotFailures says why snapshots fail, by cluster name.
var snapshotFailures = core.StateByName[string]()

// Controls decide what becomes of machines and snapshots.
type Controls struct{ Sandbox *core.Server }

// FailSnapshots makes the etcd snapshots of a cluster fail with that reason. An empty reason lets them succeed again.
func (c Controls) FailSnapshots(cluster, reason string) {
	clusters.Steer(c.Sandbox, cluster, func(name string) { snapshotFailures(c.Sandbox)[name] = reason })
}
