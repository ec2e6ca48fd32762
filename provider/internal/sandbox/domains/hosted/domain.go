// Package hosted plays the clusters that a cloud runs, and cluster drivers.
package hosted

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{kinds.ClusterDrivers: clusterDriverController()},
		Types: []*core.NormanType{clusterDriverType()},
		Seed:  seedClusterDrivers,
	}
}
