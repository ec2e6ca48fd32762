package sandbox

import (
	"fmt"
	"path"
	"reflect"
)

// dayTwoPhases maps each request in rkeConfig to the phase that reports it on the RKEControlPlane, and its last value.
var dayTwoPhases = map[string][2]string{
	"etcdSnapshotCreate":   {"etcdSnapshotCreatePhase", "Finished"},
	"etcdSnapshotRestore":  {"etcdSnapshotRestorePhase", "Finished"},
	"rotateEncryptionKeys": {"rotateEncryptionKeysPhase", "Done"},
}

// syncControlPlane copies rkeConfig to the RKEControlPlane, and starts the operations that are new in it.
func (s *Server) syncControlPlane(cluster ref, o object) {
	spec := clone(child(o, "spec.rkeConfig"))
	if spec == nil {
		return
	}
	delete(spec, "machinePools")
	spec["clusterName"] = cluster.name
	for _, key := range []string{"kubernetesVersion", "agentEnvVars", "localClusterAuthEndpoint"} {
		set(spec, key, get(o, "spec."+key))
	}
	r := controlPlanes.at(cluster.namespace, cluster.name)
	s.ensure(r, ownedBy(o, object{"spec": spec}))
	s.edit(r, func(plane object) {
		plane["spec"] = spec
		annotate(plane, "rke.cattle.io/cluster-spec", encode(string(compress([]byte(toJSON(o["spec"]))))))
	})
	s.edit(r, func(plane object) {
		status := branch(plane, "status")
		status["observedGeneration"] = get(plane, "metadata.generation")
		if flag(status, "initialized") {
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
func (s *Server) finishOperations(cluster ref, o object) {
	s.edit(controlPlanes.at(cluster.namespace, cluster.name), func(plane object) {
		status := branch(plane, "status")
		startOperations(child(plane, "spec"), status)
		if status["etcdSnapshotCreatePhase"] == "Started" {
			status["etcdSnapshotCreatePhase"] = s.takeSnapshot(cluster, o)
		}
		for _, phase := range dayTwoPhases {
			if status[phase[0]] == "Started" {
				status[phase[0]] = phase[1]
			}
		}
		set(status, "certificateRotationGeneration", get(plane, "spec.rotateCertificates.generation"))
		status["appliedSpec"] = plane["spec"]
		status["ready"], status["initialized"], status["agentConnected"] = true, true, true
		s.satisfy(plane, "Provisioned", "Ready", "Reconciled")
	})
}

// FailSnapshots makes the etcd snapshots of a cluster fail with that reason. An empty reason lets them succeed again.
func (s *Server) FailSnapshots(cluster, reason string) {
	s.plan(cluster, func(p *clusterPlan) { p.snapshotFailure = reason })
}

// takeSnapshot stores a file on the etcd node and, with S3, its copy. It returns the phase that the request ends in.
func (s *Server) takeSnapshot(cluster ref, o object) string {
	node := cluster.name + "-etcd-1"
	name := fmt.Sprintf("on-demand-%s-%d", node, s.now().Unix()+num(o, "spec.rkeConfig.etcdSnapshotCreate.generation"))
	store := func(storage string, file object) {
		file = mergePatch(object{"name": name, "nodeName": node, "createdAt": s.timestamp(), "size": 8 << 20, "status": "successful"}, file)
		s.ensure(etcdSnapshots.at(cluster.namespace, cluster.name+"-"+name+"-"+storage), ownedBy(o, object{
			"metadata": object{"labels": object{"rke.cattle.io/cluster-name": cluster.name}},
			"spec":     object{"clusterName": cluster.name}, "status": object{"missing": false}, "snapshotFile": file,
		}))
	}
	if reason := s.plans.cluster(str(o, "status.clusterName"), cluster.name).snapshotFailure; reason != "" {
		store("local", object{"status": "failed", "message": reason, "size": 0})
		return "Failed"
	}
	store("local", object{"location": "file:///var/lib/rancher/rke2/server/db/snapshots/" + name})
	if s3 := child(o, "spec.rkeConfig.etcd.s3"); s3 != nil {
		store("s3", object{"location": "s3://" + path.Join(str(s3, "bucket"), str(s3, "folder"), name), "nodeName": "s3", "s3": s3})
	}
	return "Finished"
}

// admitRestore refuses to take a cluster's configuration from a snapshot that does not exist.
func (s *Server) admitRestore(w *write) error {
	const path = "spec.rkeConfig.etcdSnapshotRestore"
	restore := child(w.obj, path)
	if mode := str(restore, "restoreRKEConfig"); w.old == nil || mode == "" || mode == "none" || reflect.DeepEqual(restore, child(w.old, path)) {
		return nil
	}
	if name := str(restore, "name"); s.get(etcdSnapshots.at(w.namespace, name)) == nil {
		return denied(clustersV2, "etcd restore references missing snapshot %s in namespace %s", name, w.namespace)
	}
	return nil
}
