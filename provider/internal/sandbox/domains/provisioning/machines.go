package provisioning

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	clusterNameKey = "cluster.x-k8s.io/cluster-name"
	poolNameKey    = "rke.cattle.io/rke-machine-pool-name"
	// maxPoolNodes keeps a huge quantity from filling the memory.
	maxPoolNodes = 1000
)

// syncMachineDeployments gives each pool its MachineDeployment and, once ready, its nodes.
func syncMachineDeployments(s *core.Server, r kinds.Ref, cluster object, ready bool) {
	id := tree.Str(cluster, "status.clusterName")
	dropped := func(o object) bool {
		pool := tree.Label(o, poolNameKey)
		return pool != "" && tree.Label(o, clusterNameKey) == r.Name && !slices.ContainsFunc(pools(cluster), tree.Has("name", pool))
	}
	s.EraseWhere(machineDeployments.At(r.Namespace, ""), dropped)
	s.EraseWhere(kinds.Nodes.At(id, ""), dropped)
	for _, pool := range pools(cluster) {
		if k := machines.MachineConfigKind(s, tree.Str(pool, "machineConfigRef.kind")); k != nil {
			s.Edit(k.At(r.Namespace, tree.Str(pool, "machineConfigRef.name")), func(o object) { tree.OwnedBy(cluster, o) })
		}
		want := int64(1)
		if pool["quantity"] != nil {
			want = tree.Num(pool, "quantity")
		}
		labels := object{clusterNameKey: r.Name, poolNameKey: pool["name"]}
		deployment := machineDeployments.At(r.Namespace, r.Name+"-"+tree.Str(pool, "name"))
		s.Ensure(deployment, tree.OwnedBy(cluster, object{"metadata": object{"labels": labels}}))
		s.Edit(deployment, func(o object) {
			o["spec"] = object{"clusterName": r.Name, "replicas": want, "template": object{"metadata": object{"labels": labels}}}
		})
		s.Edit(deployment, func(o object) { reportReplicas(o, want, ready) })
		if ready {
			scalePool(s, id, deployment.Name, pool, labels, want)
		}
	}
}

// takenMachineConfig says why Rancher makes nothing of a cluster that names another's machine config.
func takenMachineConfig(s *core.Server, r kinds.Ref, cluster object) string {
	for _, pool := range pools(cluster) {
		k, name := machines.MachineConfigKind(s, tree.Str(pool, "machineConfigRef.kind")), tree.Str(pool, "machineConfigRef.name")
		if k == nil {
			continue
		}
		for _, owner := range tree.Children(s.Get(k.At(r.Namespace, name)), "metadata.ownerReferences") {
			if owner["kind"] == "Cluster" && owner["name"] != r.Name {
				return fmt.Sprintf("can not use %s/%s [%s/v1, Kind=%s] because it is already owned by cluster %s",
					r.Namespace, name, k.Group, k.Name, owner["name"])
			}
		}
	}
	return ""
}

func reportReplicas(deployment object, want int64, ready bool) {
	have, phase := min(tree.Num(deployment, "status.readyReplicas"), want), "ScalingUp"
	if ready || have == want {
		have, phase = want, "Running"
	}
	deployment["status"] = object{
		"replicas": want, "readyReplicas": have, "availableReplicas": have, "upToDateReplicas": have, "updatedReplicas": have,
		"phase": phase, "observedGeneration": tree.Get(deployment, "metadata.generation"),
	}
}

func scalePool(s *core.Server, id, prefix string, pool, labels object, want int64) {
	var names []string
	for i := range min(want, maxPoolNodes) {
		names = append(names, clusters.AddNode(s, id, clusters.Node{
			Name: fmt.Sprintf("%s-%d", prefix, i+1),
			Etcd: tree.Flag(pool, "etcdRole"), ControlPlane: tree.Flag(pool, "controlPlaneRole"), Worker: tree.Flag(pool, "workerRole"),
		}, labels))
	}
	s.EraseWhere(kinds.Nodes.At(id, ""), func(o object) bool {
		return tree.Label(o, poolNameKey) == pool["name"] && !slices.Contains(names, tree.NameOf(o))
	})
}
