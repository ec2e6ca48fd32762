package provisioning

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file turns pools into MachineDeployments (pkg/controllers/provisioningv2/provisioningcluster/template.go).

const (
	clusterNameKey    = "cluster.x-k8s.io/cluster-name"
	deploymentNameKey = "cluster.x-k8s.io/deployment-name"
	poolNameKey       = "rke.cattle.io/rke-machine-pool-name"
	etcdKey           = "rke.cattle.io/etcd-role"
	controlPlaneKey   = "rke.cattle.io/control-plane-role"
	workerKey         = "rke.cattle.io/worker-role"
	templatePath      = "spec.template.spec.infrastructureRef"
)

// partsOf lists a cluster's objects of one kind, by name.
func partsOf(s *core.Server, k *kinds.Kind, cluster kinds.Ref) []object {
	parts := s.Where(k.At(cluster.Namespace, ""), func(o object) bool { return tree.Label(o, clusterNameKey) == cluster.Name })
	slices.SortFunc(parts, func(a, b object) int { return cmp.Compare(tree.NameOf(a), tree.NameOf(b)) })
	return parts
}

// changes edits an object, and reports whether that made a difference.
func changes(s *core.Server, r kinds.Ref, change func(object)) bool {
	before := tree.Str(s.Get(r), "metadata.resourceVersion")
	return tree.Str(s.Edit(r, change), "metadata.resourceVersion") != before
}

// syncMachineDeployments gives each pool its MachineDeployment. Cluster API acknowledges a new generation at once,
// while the counts are still those of the last one (cluster-api, machinedeployment_status.go).
func syncMachineDeployments(s *core.Server, r kinds.Ref, cluster object) {
	s.EraseWhere(machineDeployments.At(r.Namespace, ""), func(o object) bool {
		return tree.Label(o, clusterNameKey) == r.Name && !slices.ContainsFunc(pools(cluster), tree.Has("name", tree.Label(o, poolNameKey)))
	})
	for _, pool := range pools(cluster) {
		deployment := machineDeployments.At(r.Namespace, r.Name+"-"+tree.Str(pool, "name"))
		replicas := cmp.Or(pool["quantity"], any(1))
		template := object{
			"metadata": machineMetadata(r.Name, deployment.Name, pool),
			"spec":     object{"infrastructureRef": machineTemplate(s, cluster, deployment, pool)},
		}
		s.Ensure(deployment, tree.OwnedBy(cluster, object{"metadata": object{"labels": object{clusterNameKey: r.Name, poolNameKey: pool["name"]}}}))
		s.Edit(deployment, func(o object) {
			o["spec"] = object{"clusterName": r.Name, "replicas": replicas, "paused": tree.Flag(pool, "paused"), "template": template}
		})
		s.Edit(deployment, func(o object) { tree.Set(o, "status.observedGeneration", tree.Get(o, "metadata.generation")) })
	}
}

func machineMetadata(cluster, deployment string, pool object) object {
	labels, annotations := object{clusterNameKey: cluster, deploymentNameKey: deployment, poolNameKey: pool["name"]}, object{}
	for role, key := range map[string]string{"etcdRole": etcdKey, "controlPlaneRole": controlPlaneKey, "workerRole": workerKey} {
		if tree.Flag(pool, role) {
			labels[key] = "true"
		}
	}
	if own := tree.Child(pool, "labels"); len(own) > 0 {
		maps.Copy(labels, own)
		annotations["rke.cattle.io/labels"] = tree.ToJSON(own)
	}
	if taints := tree.Items(pool, "taints"); len(taints) > 0 {
		annotations["rke.cattle.io/taints"] = tree.ToJSON(taints)
	}
	return object{"labels": labels, "annotations": annotations}
}

// machineTemplate takes a pool's config for the cluster, and names a template after its options. The credential is no
// part of that name. Unlike Rancher, the sandbox goes on without a config, and then takes its name for its options.
func machineTemplate(s *core.Server, cluster object, deployment kinds.Ref, pool object) object {
	kind, name := tree.Str(pool, "machineConfigRef.kind"), tree.Str(pool, "machineConfigRef.name")
	options := object{"name": name}
	if k := machines.MachineConfigKind(s, kind); k != nil {
		if config := s.Edit(k.At(deployment.Namespace, name), func(o object) { tree.OwnedBy(cluster, o) }); config != nil {
			options = maps.Clone(config)
			maps.DeleteFunc(options, func(key string, value any) bool { return key == "metadata" || value == "" || value == false })
		}
	}
	hash := sha256.Sum256([]byte(tree.ToJSON(options)))
	return object{
		"apiGroup": infrastructureGroup, "kind": strings.TrimSuffix(kind, "Config") + "MachineTemplate",
		"name": fmt.Sprintf("%s-%x", deployment.Name, hash[:4]),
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
