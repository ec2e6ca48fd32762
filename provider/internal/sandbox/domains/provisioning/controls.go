package provisioning

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
)

// snapshotFailures and uploadFailures say why snapshots and their copies to S3 fail, by cluster name.
var snapshotFailures, uploadFailures = core.StateByName[string](), core.StateByName[string]()

// Controls decide what becomes of machines and snapshots.
type Controls struct{ Sandbox *core.Server }

func httpControls(s *core.Server) map[string]core.Control {
	return map[string]core.Control{"PUT snapshot-failures": core.WithMessage(Controls{s}.FailSnapshots)}
}

// FailSnapshots makes the etcd snapshots of a cluster fail with that reason. An empty reason lets them succeed again.
func (c Controls) FailSnapshots(cluster, reason string) {
	clusters.Steer(c.Sandbox, cluster, func(name string) { snapshotFailures(c.Sandbox)[name] = reason })
}

// FailUploads is [Controls.FailSnapshots] for the copies in S3 alone.
func (c Controls) FailUploads(cluster, reason string) {
	clusters.Steer(c.Sandbox, cluster, func(name string) { uploadFailures(c.Sandbox)[name] = reason })
}
