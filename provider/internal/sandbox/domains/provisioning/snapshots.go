package provisioning

import (
	"crypto/sha256"
	"fmt"
	"path"
	"reflect"
	"slices"

	"github.com/rancher/wrangler/v3/pkg/name"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

func etcdMachines(s *core.Server, cluster kinds.Ref) []object {
	return slices.DeleteFunc(running(partsOf(s, capiMachines, cluster)), func(machine object) bool {
		return tree.Deleting(machine) || tree.Label(machine, etcdKey) == ""
	})
}

// listSnapshots makes an ETCDSnapshot for the file on each etcd node and, with S3, for its copy. They arrive one by one,
// after the request has ended, and a local one goes with its Machine (snapshotbackpopulate.go).
func listSnapshots(s *core.Server, cluster kinds.Ref, o object) {
	var local, copies []object
	failure, s3 := snapshotFailures(s)[cluster.Name], tree.Child(o, "spec.rkeConfig.etcd.s3")
	for _, machine := range etcdMachines(s, cluster) {
		node := tree.Str(machine, "status.nodeRef.name")
		file := fmt.Sprintf("on-demand-%s-%d", node, s.Now().Unix()+tree.Num(o, "spec.rkeConfig.etcdSnapshotCreate.generation"))
		local = append(local, tree.OwnedBy(machine, newSnapshot(s, cluster, "local", failure, object{
			"name": file, "nodeName": node, "location": "file:///var/lib/rancher/rke2/server/db/snapshots/" + file,
		})))
		if s3 != nil && failure == "" {
			copies = append(copies, tree.OwnedBy(o, newSnapshot(s, cluster, "s3", uploadFailures(s)[cluster.Name], object{
				"name": file, "nodeName": "s3", "s3": s3, "location": "s3://" + path.Join(tree.Str(s3, "bucket"), tree.Str(s3, "folder"), file),
			})))
		}
	}
	arriveInTurn(s, cluster, append(local, copies...))
}

func arriveInTurn(s *core.Server, cluster kinds.Ref, snapshots []object) {
	s.Later(func() {
		if len(snapshots) > 0 && s.Get(cluster) != nil {
			s.Ensure(etcdSnapshots.At(cluster.Namespace, tree.NameOf(snapshots[0])), snapshots[0])
			arriveInTurn(s, cluster, snapshots[1:])
		}
	})
}

func newSnapshot(s *core.Server, cluster kinds.Ref, storage, failure string, file object) object {
	tree.MergePatch(file, object{"createdAt": s.Timestamp(), "size": 8 << 20, "status": "successful"})
	if failure != "" {
		tree.MergePatch(file, object{"size": 0, "status": "failed", "message": failure})
	}
	hash := sha256.Sum256([]byte(tree.Str(file, "nodeName") + tree.Str(file, "location")))
	return object{
		"metadata": object{
			"name":        name.SafeConcatName(cluster.Name, fmt.Sprintf("%s-%s-%x", storage, file["name"], hash[:3])),
			"labels":      object{"rke.cattle.io/cluster-name": cluster.Name},
			"annotations": object{"etcdsnapshot.rke.io/storage": storage, "etcdsnapshot.rke.io/restore-mode-options": "none,kubernetesVersion,all"},
		},
		"spec": object{"clusterName": cluster.Name}, "status": object{"missing": false}, "snapshotFile": file,
	}
}

// admitRestore refuses to take a cluster's configuration from a snapshot that does not exist.
func admitRestore(s *core.Server, w *core.Write) error {
	const path = "spec.rkeConfig.etcdSnapshotRestore"
	restore := tree.Child(w.Obj, path)
	if mode := tree.Str(restore, "restoreRKEConfig"); w.Old == nil || mode == "" || mode == "none" || reflect.DeepEqual(restore, tree.Child(w.Old, path)) {
		return nil
	}
	if name := tree.Str(restore, "name"); s.Get(etcdSnapshots.At(w.Namespace, name)) == nil {
		return core.Denied(kinds.ClustersV2, "etcd restore references missing snapshot %s in namespace %s", name, w.Namespace)
	}
	return nil
}
