package fleet

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// ClusterGroupArgs declares a group of clusters.
type ClusterGroupArgs struct {
	InWorkspace
	// Selector picks the group's clusters. Without one the group is empty.
	Selector *Selector `pulumi:"selector,optional" wire:"spec.selector,keepempty"`
	// WaitFor is how far an update waits: until the group is `created`, until Fleet has `processed` it,
	// or until everything that is deployed to its clusters is `ready`.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" default:"processed" enum:"created,processed,ready"`
}

// ClusterGroupState is a group of clusters, with what Fleet reported when it was last read.
type ClusterGroupState struct {
	ClusterGroupArgs
	// ClusterCount is the number of clusters in the group.
	ClusterCount int `pulumi:"clusterCount" wire:"status.clusterCount,volatile"`
	// NonReadyClusters names the first few that are not ready.
	NonReadyClusters []string `pulumi:"nonReadyClusters" wire:"status.nonReadyClusters,volatile"`
}

// FleetClusterGroup names the clusters of a workspace that have certain labels, for a FleetGitRepo to target.
var FleetClusterGroup = engine.Resource[ClusterGroupArgs, ClusterGroupState]{
	Name:   "FleetClusterGroup",
	ID:     inWorkspaceID,
	API:    func(_ string, group ClusterGroupState) engine.API { return group.api("ClusterGroup") },
	Lookup: inWorkspaceLookup(),
	Validate: func(_ context.Context, check *engine.Check[ClusterGroupArgs]) {
		validateSelector(check, "selector", check.Args.Selector)
	},
	Finish: engine.Until(isGroupReady),
}

// isGroupReady cannot tell an old status from a new one: a group reports no generation.
func isGroupReady(_ context.Context, v *engine.View[ClusterGroupArgs, ClusterGroupState]) (await.Status, error) {
	processed, ready := v.Live.Condition("Processed"), v.Live.Condition("Ready")
	switch {
	case v.Args.WaitFor == "created":
		return await.Done, nil
	case processed.String("status") == "False" && v.Phase == engine.Creating:
		return await.Status{}, fmt.Errorf("the group cannot be processed: %s", processed.String("message"))
	case processed.String("status") != "True":
		return await.Pending("waiting for Fleet to process the group").Because(processed.String("message")), nil
	case v.Args.WaitFor == "ready" && ready.String("status") != "True":
		return await.Pending("waiting for the group's clusters").Because(ready.String("message")), nil
	}
	return await.Done, nil
}
