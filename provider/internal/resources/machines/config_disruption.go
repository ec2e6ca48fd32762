package machines

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// configDisruptions names the pools whose machines an edit replaces. Rancher names a pool's machine template
// after a hash of the driver's options, and makes the one cluster that uses a config its owner.
func configDisruptions(ctx context.Context, plan *engine.Plan[MachineConfigV2Args, MachineConfigV2State]) ([]engine.Disruption, error) {
	var edited []string
	for _, change := range plan.Changes {
		if path := shape.PathText(change.Path); strings.HasPrefix(path, shape.Chosen(plan.Old).Name) {
			edited = append(edited, path)
		}
	}
	client, state := plan.Session.Client, plan.State
	if len(edited) == 0 || client == nil {
		return nil, nil
	}
	config, err := client.Get(ctx, state.locate(state.Kind).ObjectPath())
	owner := rancher.Find(config.List("metadata", "ownerReferences"), "Cluster", "kind")
	if owner == nil {
		return nil, unlessGone(err)
	}
	api := engine.Kube{APIVersion: "provisioning.cattle.io/v1", Kind: "Cluster", Namespace: state.FleetNamespace, Name: owner.String("name")}
	cluster, err := client.Get(ctx, api.ObjectPath())
	var disruptions []engine.Disruption
	for _, pool := range cluster.List("spec", "rkeConfig", "machinePools") {
		ref := pool.Map("machineConfigRef")
		if ref.String("name") != state.Name || ref.String("kind") != state.Kind || pool["quantity"] == int64(0) {
			continue
		}
		for _, path := range edited {
			effect := fmt.Sprintf("replace the machines of the pool %q in the cluster %q", pool.String("name"), api.Name)
			disruptions = append(disruptions, engine.Disruption{Path: path, Effect: effect, Uncertain: !plan.Known(path)})
		}
	}
	return disruptions, unlessGone(err)
}

func unlessGone(err error) error {
	if engine.IsGone(err) {
		return nil
	}
	return err
}
