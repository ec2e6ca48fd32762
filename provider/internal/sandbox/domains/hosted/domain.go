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
	controllers := map[*kinds.Kind]core.Controller{kinds.ClusterDrivers: clusterDriverController(), kinds.Clusters: clusterController()}
	for _, v := range services {
		if v.configs != nil {
			controllers[v.configs] = v.configController()
		}
	}
	return core.Domain{
		Kinds: controllers,
		Types: []*core.NormanType{clusterDriverType()},
		Seed:  seedClusterDrivers,
	}
}
