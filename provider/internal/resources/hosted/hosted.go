// Package hosted declares imported clusters, and those that a cloud runs.
package hosted

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{&Cluster}
