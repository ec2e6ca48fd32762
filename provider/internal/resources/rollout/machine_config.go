package rollout

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
)

// templateLag is how long Rancher may take to make a template from an edit. It makes none for an option that it prunes.
const templateLag = time.Minute

// usersOf returns the cluster that owns a machine config, and its pools that an edit rolls. A cluster that has never
// been up has none, so that the edit which mends it does not wait for it.
func usersOf(ctx context.Context, client rancher.Reader, config rancher.Object) (cluster rancher.Object, pools []rancher.Object, err error) {
	owner := rancher.Find(config.List("metadata", "ownerReferences"), "Cluster", "kind")
	if owner == nil {
		return nil, nil, nil
	}
	cluster, err = client.Get(ctx, clusterref.Provisioned(config.String("metadata", "namespace"), owner.String("name")).ObjectPath())
	if !cluster.Bool("status", "ready") || isLeaving(cluster) {
		return nil, nil, rancher.UnlessHidden(err)
	}
	return cluster, slices.DeleteFunc(Pools(cluster), func(pool rancher.Object) bool {
		ref := pool.Map("machineConfigRef")
		return pool.Bool("paused") || ref.String("name") != nameOf(config) || ref.String("kind") != config.String("kind")
	}), nil
}

// EditConfig patches a machine config. It goes on until the rollout has begun, which shows only as
// another template in each pool's MachineDeployment: the cluster's generation stays.
func EditConfig[A, S any](ctx context.Context, op *engine.Op[A, S]) error {
	var cluster rancher.Object
	var pools, before []rancher.Object
	err := op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		if err = op.Fetch(ctx); err != nil {
			return err
		}
		if cluster, pools, err = usersOf(ctx, op.Client, op.Live); len(pools) > 0 {
			before, err = listDeployments(ctx, op.Client, cluster)
		}
		return err
	}))
	if err != nil {
		return err
	}
	generation := op.Live.Int("metadata", "generation")
	if err := op.Patch(ctx); err != nil || len(before) == 0 || op.Live.Int("metadata", "generation") == generation {
		return err
	}
	giveUp := time.Now().Add(templateLag)
	// The write must reach state, so whatever ends this wait is left for AwaitConfig to meet again.
	_ = op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		now, err := listDeployments(ctx, op.Client, cluster)
		lags := slices.ContainsFunc(pools, func(pool rancher.Object) bool {
			return templateOf(deploymentOf(now, pool)).String("name") == templateOf(deploymentOf(before, pool)).String("name")
		})
		return await.Status{Done: !lags || time.Now().After(giveUp), Message: "waiting for Rancher to take up the change"}, err
	})
	return nil
}

// AwaitConfig waits until the pools that use a machine config have only machines that were made from it as it is.
func AwaitConfig(ctx context.Context, task *engine.Task, client rancher.Reader, config rancher.Object) error {
	watch := Watch{IsUpdate: true}
	return task.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		cluster, pools, err := usersOf(ctx, client, config)
		if len(pools) == 0 {
			return await.Done, err
		}
		awaited, err := watch.Look(ctx, client, cluster, pools)
		return await.Status{Done: len(awaited) == 0, Message: strings.Join(awaited, "; ")}, err
	})
}
