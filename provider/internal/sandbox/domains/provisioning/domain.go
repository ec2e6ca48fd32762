// Package provisioning plays the clusters that Rancher builds: ClusterV2, machine pools, etcd snapshots and the releases on offer.
package provisioning

import (
	"cmp"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	controlPlanes      = kinds.New("rke.cattle.io/v1", "RKEControlPlane", kinds.Namespaced|kinds.HasStatus)
	etcdSnapshots      = kinds.New("rke.cattle.io/v1", "ETCDSnapshot", kinds.Namespaced|kinds.HasStatus)
	capiMachines       = kinds.New("cluster.x-k8s.io/v1beta2", "Machine", kinds.Namespaced|kinds.HasStatus)
	machineDeployments = kinds.New("cluster.x-k8s.io/v1beta2", "MachineDeployment", kinds.Namespaced|kinds.HasStatus)
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			kinds.ClustersV2:   clusterV2Controller(),
			controlPlanes:      {Allows: createdItsCluster},
			etcdSnapshots:      {Allows: readsOwnClusters},
			capiMachines:       {Allows: readsOwnClusters, Versions: clusterAPIVersions, Finalizing: machineDeleted},
			machineDeployments: {Allows: readsOwnClusters, Versions: clusterAPIVersions},
		},
		Public:   map[string]core.Handler{"v1-rke2-release/releases": serveReleases("rke2"), "v1-k3s-release/releases": serveReleases("k3s")},
		Controls: httpControls,
	}
}

func createdItsCluster(c *core.Call, _ string, r kinds.Ref) bool {
	return c.Created(kinds.ClustersV2.At(r.Namespace, r.Name))
}

// readsOwnClusters follows pkg/controllers/management/authprovisioningv2: an owner has rights on each object by name.
func readsOwnClusters(c *core.Call, verb string, r kinds.Ref) bool {
	cluster := cmp.Or(tree.Str(c.Get(r), "spec.clusterName"), tree.Label(c.Get(r), clusterNameKey))
	return verb == "get" && c.Created(kinds.ClustersV2.At(r.Namespace, cluster))
}

func clusterAPIVersions(s *core.Server) []string {
	if s.Since(14) {
		return []string{"v1beta2", "v1beta1"}
	}
	return []string{"v1beta1"}
}
