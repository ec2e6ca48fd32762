// Package projects declares projects, their namespaces and their quotas.
package projects

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&Project,
	&Namespace,
}
