// Package data declares secrets, config maps and other objects kept in a cluster.
package data

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&Certificate,
	&ConfigMapV2,
	&Registry,
	&Secret,
	&SecretV2,
	&StorageClassV2,
}
