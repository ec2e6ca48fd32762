// Package clusters declares the clusters that Rancher provisions, and what waits for them.
package clusters

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&ClusterV2,
	&ClusterSync,
}
