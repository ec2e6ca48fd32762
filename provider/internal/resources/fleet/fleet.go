// Package fleet declares Fleet's workspaces, repositories, charts, clusters and cluster groups.
package fleet

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&FleetCluster,
	&FleetClusterGroup,
	&FleetGitRepo,
	&FleetHelmOp,
	&FleetWorkspace,
}

const (
	apiGroup      = "fleet.cattle.io"
	inWorkspaceID = "{workspace}/{name}"
)

// InWorkspace places an object in a Fleet workspace.
type InWorkspace struct {
	// Workspace is the workspace, whose clusters are the ones that the object can select.
	Workspace string `pulumi:"workspace,optional" provider:"replaceOnChanges" wire:"metadata.namespace,dnslabel" default:"fleet-default"`
	// Name is the object's name in Kubernetes.
	Name            string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnssubdomain"`
	engine.Metadata `wire:"metadata"`
}

func (in InWorkspace) api(kind string) engine.API {
	return inFleet(kind, in.Workspace, in.Name)
}

func inFleet(kind, workspace, name string) engine.Kube {
	return engine.Kube{APIVersion: apiGroup + "/v1alpha1", Kind: kind, Namespace: workspace, Name: name}
}

func inWorkspaceLookup() *engine.Lookup {
	return &engine.Lookup{By: []string{"name"}, Optional: []string{"workspace"}}
}
