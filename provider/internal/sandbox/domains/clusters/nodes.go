package clusters

import (
	"fmt"
	"hash/crc32"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Node is a machine that joins a cluster.
type Node struct {
	Name         string `json:"name"`
	Etcd         bool   `json:"etcd"`
	ControlPlane bool   `json:"controlPlane"`
	Worker       bool   `json:"worker"`
}

// AddNode stores a node in Rancher and in the cluster itself, and returns the name of the former.
func AddNode(s *core.Server, id string, n Node, labels tree.Object) string {
	sum := crc32.ChecksumIEEE([]byte(n.Name))
	address := fmt.Sprintf("192.0.2.%d", sum%250+1)
	capacity := object{"cpu": "2", "memory": "4Gi", "pods": "110"}
	version := tree.Str(s.Get(Provisioner(s.Get(kinds.Clusters.Named(id)))), "spec.kubernetesVersion")
	node := object{
		"metadata": object{"labels": labels},
		"spec":     object{"requestedHostname": n.Name, "etcd": n.Etcd, "controlPlane": n.ControlPlane, "worker": n.Worker},
		"status": object{
			"nodeName": n.Name, "hostname": n.Name, "ipAddress": address, "capacity": capacity, "allocatable": capacity,
			"info": object{
				"cpu": object{"count": 2}, "memory": object{"memTotalKiB": 4 << 20},
				"kubernetes": object{"kubeletVersion": version, "kubeProxyVersion": version},
				"os":         object{"operatingSystem": "Linux", "kernelVersion": "6.8.0", "dockerVersion": "containerd://2.1.0"},
			},
		},
	}
	s.Satisfy(node, "Registered", "Provisioned", "Ready")
	twin := object{"status": object{"capacity": capacity, "addresses": []object{{"type": "InternalIP", "address": address}}}}
	s.Satisfy(twin, "Ready")
	node = s.Ensure(kinds.Nodes.At(id, fmt.Sprintf("machine-%08x", sum)), node)
	s.Ensure(kinds.KubeNodes.Named(n.Name).In(id), tree.OwnedBy(node, twin))
	return tree.NameOf(node)
}

func nodeType() *core.NormanType {
	return &core.NormanType{
		Name: "node", Kind: kinds.Nodes, Root: "spec.", Stateful: true,
		Paths:   map[string]string{"name": "spec.displayName", "clusterId": "metadata.namespace", "unschedulable": cordonedPath},
		Actions: nodeActions(),
		Write:   func(_ *core.Call, _ object, w *core.Write) error { w.Namespace = tree.NamespaceOf(w.Obj); return nil },
	}
}
