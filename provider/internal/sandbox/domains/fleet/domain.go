// Package fleet plays workspaces, Git repositories and cluster groups.
package fleet

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	fleetWorkspaces = kinds.New(kinds.Management, "FleetWorkspace", 0)
	gitRepos        = kinds.New("fleet.cattle.io/v1alpha1", "GitRepo", kinds.Namespaced|kinds.HasStatus)
	clusterGroups   = kinds.New("fleet.cattle.io/v1alpha1", "ClusterGroup", kinds.Namespaced|kinds.HasStatus)
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			fleetWorkspaces: workspaceController(),
			gitRepos:        gitRepoController(),
			clusterGroups:   clusterGroupController(),
		},
		Seed: seedWorkspaces,
	}
}
