// Package drivers declares node and cluster drivers, and serves the resources that need one.
package drivers

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{
	&ClusterDriver,
	&NodeDriver,
	&NodeDriverActivation,
}
