// Package server declares what belongs to the Rancher server as a whole: its first login, settings and features.
package server

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&Bootstrap,
	&Feature,
	&Setting,
}
