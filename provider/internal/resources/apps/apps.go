// Package apps declares chart repositories and the apps installed from them.
package apps

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{}
