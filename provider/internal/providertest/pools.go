package providertest

import (
	"context"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// HelpDelete lets a real Rancher finish deleting a ClusterV2 with DigitalOcean pools. Without Cluster API's
// webhooks it has no MachineDeployments, so nothing collects the pools' templates, and a finalizer waits for them.
func (s *Stack) HelpDelete(cluster string) {
	if s.Sandbox != nil {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		for ; ctx.Err() == nil; time.Sleep(2 * time.Second) {
			s.deleteTemplates(ctx, cluster)
		}
	}()
	s.T.Cleanup(func() {
		defer stop()
		require.NoError(s.T, s.Destroy())
	})
}

// deleteTemplates leaves its errors to the next round.
func (s *Stack) deleteTemplates(ctx context.Context, name string) {
	const namespace = "fleet-default"
	cluster, _ := s.Admin.Get(ctx, engine.Kube{APIVersion: "provisioning.cattle.io/v1", Kind: "Cluster", Namespace: namespace, Name: name}.ObjectPath())
	if cluster.String("metadata", "deletionTimestamp") == "" {
		return
	}
	for _, api := range []engine.Kube{
		{APIVersion: "rke-machine.cattle.io/v1", Kind: "DigitaloceanMachineTemplate", Namespace: namespace},
		{APIVersion: "rke.cattle.io/v1", Kind: "RKEBootstrapTemplate", Namespace: namespace},
	} {
		templates, _ := s.Admin.List(ctx, api.CollectionPath())
		for _, template := range templates {
			if api.Name = template.String("metadata", "name"); template.String("spec", "clusterName") == name {
				_, _ = s.Admin.Delete(ctx, api.ObjectPath())
			}
		}
	}
}
