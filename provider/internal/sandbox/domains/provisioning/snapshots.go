package provisioning

import (
	"fmt"
	"path"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// dayTwoPhases maps each request in rkeConfig to the phase that reports it on the RKEControlPlane, and its last value.
var dayTwoPhases = map[string][2]string{
	"etcdSnapshotCreate":   {"etcdSnapshotCreatePhase", "Finished"},
	"etcdSnapshotRestore":  {"etcdSnapshotRestorePhase", "Finished"},
	"rotateEncryptionKeys": {"rotateEncryptionKeysPhase", "Done"},
}

// syncControlPlane copies rkeConfig to the RKEControlPlane, and starts the operations that are new in it.
func syncControlPlane(s *core.Server, cluster kinds.Ref, o object) {
	spec := tree.Clone(tree.Child(o, "spec.rkeConfig"))
	if spec == nil {
		return
	}
	delete(spec, "machinePools")
	spec["clusterName"] = cluster.Name
	for _, key := range []string{"kubernetesVersion", "agentEnvVars", "localClusterAuthEndpoint"} {
		tree.Set(spec, key, tree.Get(o, "spec."+key))
	}
	r := controlPlanes.At(cluster.Namespace, cluster.Name)
	s.Ensure(r, tree.OwnedBy(o, object{"spec": spec}))
	s.Edit(r, func(plane object) {
		plane["spec"] = spec
		tree.Annotate(plane, "rke.cattle.io/cluster-spec", tree.Encode(string(core.Compress([]byte(tree.ToJSON(o["spec"]))))))
	})
	s.Edit(r, func(plane object) {
		status := tree.Branch(plane, "status")
		status["observedGeneration"] = tree.Get(plane, "metadata.generation")
		if tree.Flag(status, "initialized") {
			startOperations(spec, status)
		}
	})
}

func startOperations(spec, status object) {
	for request, phase := range dayTwoPhases {
		if spec[request] != nil && !reflect.DeepEqual(spec[request], status[request]) {
			status[request], status[phase[0]] = spec[request], "Started"
		}
	}
}

// finishOperations ends what was started, on a cluster that is ready.
func finishOperations(s *core.Server, cluster kinds.Ref, o object) {
	s.Edit(controlPlanes.At(cluster.Namespace, cluster.Name), func(plane object) {
		status := tree.Branch(plane, "status")
		startOperations(tree.Child(plane, "spec"), status)
		if status["etcdSnapshotCreatePhase"] == "Started" {
			status["etcdSnapshotCreatePhase"] = takeSnapshot(s, cluster, o)
		}
		for _, phase := range dayTwoPhases {
			if status[phase[0]] == "Started" {
				status[phase[0]] = phase[1]
			}
		}
		tree.Set(status, "certificateRotationGeneration", tree.Get(plane, "spec.rotateCertificates.generation"))
		status["appliedSpec"] = plane["spec"]
		status["ready"], status["initialized"], status["agentConnected"] = true, true, true
		s.Satisfy(plane, "Provisioned", "Ready", "Reconciled")
	})
}

// takeSnapshot stores a file on the etcd node and, with S3, its copy. It returns the phase that the request ends in.
func takeSnapshot(s *core.Server, cluster kinds.Ref, o object) string {
	node := cluster.Name + "-etcd-1"
	name := fmt.Sprintf("on-demand-%s-%d", node, s.Now().Unix()+tree.Num(o, "spec.rkeConfig.etcdSnapshotCreate.generation"))
	store := func(storage string, file object) {
		file = tree.MergePatch(object{"name": name, "nodeName": node, "createdAt": s.Timestamp(), "size": 8 << 20, "status": "successful"}, file)
		s.Ensure(etcdSnapshots.At(cluster.Namespace, cluster.Name+"-"+name+"-"+storage), tree.OwnedBy(o, object{
			"metadata": object{"labels": object{"rke.cattle.io/cluster-name": cluster.Name}},
			"spec":     object{"clusterName": cluster.Name}, "status": object{"missing": false}, "snapshotFile": file,
		}))
	}
	if reason := snapshotFailures(s)[cluster.Name]; reason != "" {
		store("local", object{"status": "failed", "message": reason, "size": 0})
		return "Failed"
	}
	store("local", object{"location": "file:///var/lib/rancher/rke2/server/db/snapshots/" + name})
	if s3 := tree.Child(o, "spec.rkeConfig.etcd.s3"); s3 != nil {
		store("s3", object{"location": "s3://" + path.Join(tree.Str(s3, "bucket"), tree.Str(s3, "folder"), name), "nodeName": "s3", "s3": s3})
	}
	return "Finished"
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
