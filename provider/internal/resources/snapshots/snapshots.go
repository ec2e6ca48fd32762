// Package snapshots takes and lists the etcd snapshots of the clusters that Rancher provisions.
package snapshots

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&EtcdSnapshot,
	&GetEtcdSnapshots,
}
