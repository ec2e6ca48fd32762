package disruption

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// OfMachineConfig names the pools whose machines an edit replaces. Rancher names a pool's machine template
// after a hash of the driver's options, and makes the one cluster that uses a config its owner.
func OfMachineConfig(ctx context.Context, plan *engine.Edits, at engine.Kube, block string) ([]engine.Disruption, error) {
	var edited []string
	for _, change := range plan.Changes {
		if path := shape.PathText(change.Path); strings.HasPrefix(path, block) {
			edited = append(edited, path)
		}
	}
	client := plan.Session.Client
	if len(edited) == 0 {
		return nil, nil
	} else if client == nil {
		return nil, plan.Session.Unusable
	}
	config, err := client.Get(ctx, at.ObjectPath())
	owner := rancher.Find(config.List("metadata", "ownerReferences"), "Cluster", "kind")
	if owner == nil {
		return nil, unlessGone(err)
	}
	api := clusterref.Provisioned(at.Namespace, owner.String("name"))
	cluster, err := client.Get(ctx, api.ObjectPath())
	var disruptions []engine.Disruption
	for _, pool := range cluster.List("spec", "rkeConfig", "machinePools") {
		ref := pool.Map("machineConfigRef")
		if ref.String("name") != at.Name || ref.String("kind") != at.Kind || pool["quantity"] == int64(0) {
			continue
		}
		effect := fmt.Sprintf("replace the machines of the pool %q in the cluster %q", pool.String("name"), api.Name)
		others := slices.DeleteFunc(nodesIn(cluster), func(n nodes) bool { return n.MachineConfig.Name == at.Name })
		effect += rejoining(clusterspec.MachinePool{EtcdRole: pool.Bool("etcdRole"), ControlPlaneRole: pool.Bool("controlPlaneRole")}, others)
		for _, path := range edited {
			disruptions = append(disruptions, engine.Disruption{Kind: engine.Replaces, Path: path, Effect: effect, Uncertain: !plan.Known(path)})
		}
	}
	return disruptions, unlessGone(err)
}

func unlessGone(err error) error {
	if rancher.IsNotFound(err) {
		return nil
	}
	return err
}
