package hosted

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func createCluster(ctx context.Context, op *clusterOp) error {
	if op.Args.OKEConfig != nil {
		if err := requireOKEDriver(ctx, op.Client); err != nil {
			return err
		}
	}
	op.State.OweKubeconfig()
	if err := op.Post(ctx); err != nil {
		return err
	}
	// In a create Rancher refuses the first, and drops the second beside rke2Config or k3sConfig.
	if op.Args.ClusterAuthEndpoint != nil || lacksIsolation(op) {
		return op.Patch(ctx)
	}
	return nil
}

// updateCluster takes a second write for the isolation that writeUpgrade has held back.
func updateCluster(ctx context.Context, op *clusterOp) error {
	if err := op.Patch(ctx); err != nil || !lacksIsolation(op) {
		return err
	}
	return op.Patch(ctx)
}

func lacksIsolation(op *clusterOp) bool {
	return op.Args.EnableNetworkPolicy && !op.Live.Bool("enableNetworkPolicy")
}

func completeCluster(ctx context.Context, op *clusterOp) error {
	_, block := cloudOf(op.Live)
	isBuilt := block != nil && !block.Bool("imported")
	if op.Writes() && (op.Args.WaitFor == "ready" || op.Args.WaitFor == "" && isBuilt) {
		if err := op.Wait(ctx, isReadySince(op.Client.Now())); err != nil {
			return err
		}
	}
	if err := clusters.ReadRegistration(ctx, op, op.ID, &op.State.ClusterRegistrationToken); err != nil {
		return err
	}
	if err := readProjects(ctx, op); err != nil {
		return err
	}
	return clusters.KeepKubeconfig(ctx, op, clusters.TargetOf(op.Live), &op.State.Access)
}

// readProjects finds the two projects that every cluster has. Until a create has finished, it waits for them.
func readProjects(ctx context.Context, op *clusterOp) error {
	state := &op.State
	if state.DefaultProjectID != "" && state.SystemProjectID != "" {
		return nil // Rancher lets nobody delete them
	}
	return op.Poll(ctx, func(ctx context.Context) (status await.Status, err error) {
		state.DefaultProjectID, state.SystemProjectID, err = clusters.ProjectIDs(ctx, op.Client, op.ID)
		if op.Writes() && state.Unfinished() && (state.DefaultProjectID == "" || state.SystemProjectID == "") {
			return await.Pending("waiting for the cluster's Default and System projects"), err
		}
		return await.Done, err
	})
}

func planCluster(plan *engine.Plan[ClusterArgs, ClusterState]) {
	was, is := shape.FromStruct(plan.State.Clouds), shape.FromStruct(plan.Args.Clouds)
	for _, c := range clouds {
		added := was.Get(c.property).IsNull() && shape.FromStruct(plan.Old.Clouds).Get(c.property).IsNull()
		dropped := is.Get(c.property).IsNull() && plan.Known(c.property)
		if plan.Changed(c.property) && (added || dropped) {
			plan.Replace(c.property)
		}
	}
	// What is fixed at creation stays when the program stops naming it, which is no reason to rebuild a cluster.
	plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
		return change.Replace && change.Edit == shape.Removed
	})

	clusters.PlanKubeconfig(plan, plan.State.Access, plan.Changed("name", "clusterAuthEndpoint"))
	if plan.State.Unfinished() || plan.Changed("agentEnvVars") {
		plan.Renew("clusterRegistrationToken")
	}
	if plan.State.Unfinished() {
		plan.Renew("defaultProjectId", "systemProjectId")
	}
	if len(plan.Changes) > 0 && plan.State.CACert == "" {
		plan.Renew("caCert", "driver") // the cluster may have connected since
	}
}
