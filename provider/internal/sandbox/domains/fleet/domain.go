// Package fleet plays workspaces, and Fleet from a repository to its clusters. Upstream files are those of
// rancher/fleet v0.16.0, under internal/cmd/controller.
package fleet

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	fleetWorkspaces = kinds.New(kinds.Management, "FleetWorkspace", 0)
	gitRepos        = fleetKind("GitRepo")
	helmOps         = fleetKind("HelmOp")
	bundles         = fleetKind("Bundle")
	fleetClusters   = fleetKind("Cluster")
	clusterGroups   = fleetKind("ClusterGroup")
)

func fleetKind(name string) *kinds.Kind {
	return kinds.New("fleet.cattle.io/v1alpha1", name, kinds.Namespaced|kinds.HasStatus)
}

// steps runs each step a settle time after the one before, until one returns false.
func steps(s *core.Server, all ...func() bool) {
	if len(all) > 0 {
		s.Later(func() {
			if all[0]() {
				steps(s, all[1:]...)
			}
		})
	}
}

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			fleetWorkspaces: workspaceController(),
			gitRepos:        gitRepoController(),
			helmOps:         helmOpController(),
			bundles:         bundleController(),
			fleetClusters:   targetController(),
			clusterGroups:   targetController(),
			kinds.Secrets:   {Changed: retryWithSecret},
		},
		Seed: seedWorkspaces,
	}
}
