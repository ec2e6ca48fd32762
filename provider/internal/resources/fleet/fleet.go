// Package fleet declares the objects of Fleet, Rancher's continuous delivery.
package fleet

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{}
