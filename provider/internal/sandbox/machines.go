package sandbox

import (
	"fmt"
	"hash/crc32"
	"slices"
)

const (
	clusterNameKey = "cluster.x-k8s.io/cluster-name"
	poolNameKey    = "rke.cattle.io/rke-machine-pool-name"
	// maxPoolNodes keeps a huge quantity from filling the memory.
	maxPoolNodes = 1000
)

// syncMachineDeployments gives each pool its MachineDeployment and, once ready, its nodes.
func (s *Server) syncMachineDeployments(r ref, cluster object, ready bool) {
	id := str(cluster, "status.clusterName")
	dropped := func(o object) bool {
		pool := label(o, poolNameKey)
		return pool != "" && label(o, clusterNameKey) == r.name && !slices.ContainsFunc(pools(cluster), has("name", pool))
	}
	s.eraseWhere(machineDeployments.at(r.namespace, ""), dropped)
	s.eraseWhere(nodes.at(id, ""), dropped)
	for _, pool := range pools(cluster) {
		if k := s.machineConfigKind(str(pool, "machineConfigRef.kind")); k != nil {
			s.edit(k.at(r.namespace, str(pool, "machineConfigRef.name")), func(o object) { ownedBy(cluster, o) })
		}
		want := int64(1)
		if pool["quantity"] != nil {
			want = num(pool, "quantity")
		}
		labels := object{clusterNameKey: r.name, poolNameKey: pool["name"]}
		deployment := machineDeployments.at(r.namespace, r.name+"-"+str(pool, "name"))
		s.ensure(deployment, ownedBy(cluster, object{"metadata": object{"labels": labels}}))
		s.edit(deployment, func(o object) {
			o["spec"] = object{"clusterName": r.name, "replicas": want, "template": object{"metadata": object{"labels": labels}}}
		})
		s.edit(deployment, func(o object) { reportReplicas(o, want, ready) })
		if ready {
			s.scalePool(id, deployment.name, pool, labels, want)
		}
	}
}

// takenMachineConfig says why Rancher makes nothing of a cluster that names another's machine config.
func (s *Server) takenMachineConfig(r ref, cluster object) string {
	for _, pool := range pools(cluster) {
		k, name := s.machineConfigKind(str(pool, "machineConfigRef.kind")), str(pool, "machineConfigRef.name")
		if k == nil {
			continue
		}
		for _, owner := range children(s.get(k.at(r.namespace, name)), "metadata.ownerReferences") {
			if owner["kind"] == "Cluster" && owner["name"] != r.name {
				return fmt.Sprintf("can not use %s/%s [%s/v1, Kind=%s] because it is already owned by cluster %s",
					r.namespace, name, k.group, k.name, owner["name"])
			}
		}
	}
	return ""
}

func reportReplicas(deployment object, want int64, ready bool) {
	have, phase := min(num(deployment, "status.readyReplicas"), want), "ScalingUp"
	if ready || have == want {
		have, phase = want, "Running"
	}
	deployment["status"] = object{
		"replicas": want, "readyReplicas": have, "availableReplicas": have, "upToDateReplicas": have, "updatedReplicas": have,
		"phase": phase, "observedGeneration": get(deployment, "metadata.generation"),
	}
}

func (s *Server) scalePool(id, prefix string, pool, labels object, want int64) {
	var names []string
	for i := range min(want, maxPoolNodes) {
		names = append(names, s.addNode(id, Node{
			Name: fmt.Sprintf("%s-%d", prefix, i+1),
			Etcd: flag(pool, "etcdRole"), ControlPlane: flag(pool, "controlPlaneRole"), Worker: flag(pool, "workerRole"),
		}, labels))
	}
	s.eraseWhere(nodes.at(id, ""), func(o object) bool {
		return label(o, poolNameKey) == pool["name"] && !slices.Contains(names, nameOf(o))
	})
}

// Node is a machine that joins a cluster.
type Node struct {
	Name         string `json:"name"`
	Etcd         bool   `json:"etcd"`
	ControlPlane bool   `json:"controlPlane"`
	Worker       bool   `json:"worker"`
}

// addNode stores a node in Rancher and in the cluster itself, and returns the name of the former.
func (s *Server) addNode(id string, n Node, labels object) string {
	sum := crc32.ChecksumIEEE([]byte(n.Name))
	address := fmt.Sprintf("192.0.2.%d", sum%250+1)
	capacity := object{"cpu": "2", "memory": "4Gi", "pods": "110"}
	version := str(s.get(provisioner(s.get(clusters.named(id)))), "spec.kubernetesVersion")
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
	s.satisfy(node, "Registered", "Provisioned", "Ready")
	twin := object{"status": object{"capacity": capacity, "addresses": []object{{"type": "InternalIP", "address": address}}}}
	s.satisfy(twin, "Ready")
	node = s.ensure(nodes.at(id, fmt.Sprintf("machine-%08x", sum)), node)
	s.ensure(kubeNodes.named(n.Name).in(id), ownedBy(node, twin))
	return nameOf(node)
}

func nodeType() *normanType {
	return &normanType{
		name: "node", kind: nodes, root: "spec.", stateful: true,
		paths: map[string]string{"name": "spec.displayName", "clusterId": "metadata.namespace"},
		write: func(_ *call, _ object, w *write) error { w.namespace = namespaceOf(w.obj); return nil },
	}
}
