package hosted

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/registration"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func finishCluster(ctx context.Context, op *clusterOp) error {
	// Rancher refuses the endpoint in a create, and the isolation in any write that has rke2Config or k3sConfig.
	if op.Phase == engine.Creating && op.Args.ClusterAuthEndpoint != nil || op.Args.EnableNetworkPolicy && !op.Live.Bool("enableNetworkPolicy") {
		if err := op.Patch(ctx); err != nil {
			return err
		}
	}
	// The command comes first: a cluster with a private endpoint is not ready until someone has run it.
	if err := op.State.ClusterRegistrationToken.Await(ctx, op.Task, op.Client, op.ID); err != nil {
		return err
	}
	if _, block := cloudOf(op.Live); op.Args.WaitFor == "ready" || op.Args.WaitFor == "" && block != nil && !block.Bool("imported") {
		if err := op.Wait(ctx, op.Shows(readinessOf(op.View).judge)); err != nil {
			return err
		}
	}
	if err := op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		found, err := readProjects(ctx, op.View)
		return await.Status{Done: found || op.State.KubeConfig != "", Message: "waiting for the cluster's Default and System projects"}, err
	}); err != nil {
		return err
	}
	return op.State.Renew(ctx, op.Task, op.Client, tokens.TargetOf(op.Live))
}

func accessPaths(v *clusterView) []string {
	return append(v.State.ReadPaths(), registration.TokenPath(v.ID))
}

func readAccess(ctx context.Context, v *clusterView) error {
	if err := v.State.ClusterRegistrationToken.Read(ctx, v.Client, v.ID); err != nil {
		return err
	}
	if _, err := readProjects(ctx, v); err != nil {
		return err
	}
	return v.State.Read(ctx, v.Task, v.Client, tokens.TargetOf(v.Live))
}

// readProjects finds the two projects that every cluster has. Rancher lets nobody delete them.
func readProjects(ctx context.Context, v *clusterView) (found bool, err error) {
	state := &v.State
	if state.DefaultProjectID == "" || state.SystemProjectID == "" {
		state.DefaultProjectID, state.SystemProjectID, err = clusterref.ProjectIDs(ctx, v.Client, v.ID)
	}
	return state.DefaultProjectID != "" && state.SystemProjectID != "", err
}

func planCluster(plan *engine.Plan[ClusterArgs, ClusterState]) {
	was, is := shape.FromStruct(plan.State.Clouds), shape.FromStruct(plan.Args.Clouds)
	for _, c := range clouds {
		added := was.Get(c.property).IsNull() && shape.FromStruct(plan.OldArgs.Clouds).Get(c.property).IsNull()
		dropped := is.Get(c.property).IsNull() && plan.Known(c.property)
		if plan.Changed(c.property) && (added || dropped) {
			plan.Replace(c.property)
		}
	}
	// What is fixed at creation stays when the program stops naming it, which is no reason to rebuild a cluster.
	plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
		return change.Replace && change.Edit == shape.Removed
	})

	// Under deny the check has refused each replacement of a built cluster. It saw the live one, and state may be older.
	if plan.Denies(engine.Removes) && isBuilt(was) {
		for i, change := range plan.Changes {
			plan.Changes[i].Replace = change.Replace && change.Edit != shape.Added
		}
	}

	plan.State.Plan(plan.Edits, plan.Changed("name", "clusterAuthEndpoint"))
	isUnmade := plan.Resumes && plan.State.KubeConfig == ""
	if isUnmade || plan.Changed("agentEnvVars") {
		plan.Renew("clusterRegistrationToken")
	}
	if isUnmade {
		plan.Renew("defaultProjectId", "systemProjectId")
	}
	if len(plan.Changes) > 0 && plan.State.CACert == "" {
		plan.Renew("caCert", "driver") // the cluster may have connected since
	}
}

// isBuilt reports whether Rancher made the cluster, and so deletes it in its cloud.
func isBuilt(blocks property.Map) bool {
	return slices.ContainsFunc(clouds, func(c cloud) bool {
		block := part{blocks.Get(c.property)}
		return block.IsMap() && !block.at("imported").isOn()
	})
}
