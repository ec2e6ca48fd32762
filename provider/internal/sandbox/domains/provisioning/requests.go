package provisioning

import (
	"reflect"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// A request is a block of rkeConfig that starts an operation whenever it differs from the one in the control plane's
// status, a lower generation too. Removing it clears that status.
type request struct {
	block, doing string
	// phases end in the one that means success.
	phases []string
}

// These follow etcdcreate.go, etcdrestore.go and encryptionkeyrotation.go in pkg/capr/planner.
var (
	snapshotRequest = request{"etcdSnapshotCreate", "refreshing etcd create state", []string{"Started", "RestartCluster", "Finished"}}
	restoreRequest  = request{"etcdSnapshotRestore", "refreshing etcd restore state", []string{
		"Started", "Shutdown", "Restore", "PostRestorePodCleanup", "InitialRestartCluster", "PostRestoreNodeCleanup", "RestartCluster", "Finished",
	}}
	keysRequest = request{"rotateEncryptionKeys", "refreshing encryption key rotation state", []string{"Rotate", "PostRotateRestart", "Done"}}
	requests    = []request{snapshotRequest, restoreRequest, keysRequest}
)

func (r request) phasePath() string { return "status." + r.block + "Phase" }

// nextPhase is empty unless the operation is under way.
func (r request) nextPhase(plane object) string {
	if i := slices.Index(r.phases[:len(r.phases)-1], tree.Str(plane, r.phasePath())); i >= 0 {
		return r.phases[i+1]
	}
	return ""
}

func isRestoring(plane object) bool { return restoreRequest.nextPhase(plane) != "" }

// rotatesCertificates follows certificaterotation.go: only the generation counts, and the status outlasts the block.
func rotatesCertificates(plane object) bool {
	return tree.Flag(plane, "status.initialized") && tree.Get(plane, "spec.rotateCertificates") != nil &&
		tree.Num(plane, "spec.rotateCertificates.generation") != tree.Num(plane, "status.certificateRotationGeneration")
}

// startRequests starts what is new, and says what the planner is busy with, if anything.
func startRequests(plane object) (doing string) {
	for _, r := range requests {
		asked := tree.Child(plane, "spec."+r.block)
		switch {
		case asked == nil || r.block == restoreRequest.block && tree.Str(asked, "name") == "":
			tree.Set(plane, "status."+r.block, nil)
			tree.Set(plane, r.phasePath(), nil)
		case !tree.Flag(plane, "status.initialized") || reflect.DeepEqual(asked, tree.Child(plane, "status."+r.block)):
		case r.block != keysRequest.block || doing == "" && !rotatesCertificates(plane) && tree.Holds(plane, "Ready"):
			tree.Set(plane, "status."+r.block, asked)
			tree.Set(plane, r.phasePath(), r.phases[0])
		}
		if doing == "" && r.nextPhase(plane) != "" {
			doing = r.doing
		}
	}
	if doing == "" && rotatesCertificates(plane) {
		return "waiting for certificate rotation"
	}
	return doing
}

// advanceRequests takes the first operation that is under way one phase on, and reports whether it could.
func advanceRequests(s *core.Server, cluster kinds.Ref, o object) bool {
	plane := s.Get(planeOf(cluster))
	set := func(path string, value any) bool {
		return changes(s, planeOf(cluster), func(plane object) { tree.Set(plane, path, value) })
	}
	for _, r := range requests {
		switch next := r.nextPhase(plane); {
		case next == "":
		case r.block == snapshotRequest.block && next == "RestartCluster" && snapshotFailures(s)[cluster.Name] != "":
			listSnapshots(s, cluster, o)
			return set(r.phasePath(), "Failed")
		case r.block == snapshotRequest.block && next == "Finished":
			listSnapshots(s, cluster, o)
			return set(r.phasePath(), next)
		case next == "Restore" && len(etcdMachines(s, cluster)) > 1 && s.Get(etcdSnapshots.At(cluster.Namespace, tree.Str(plane, "spec.etcdSnapshotRestore.name"))) == nil:
			return false // It cannot tell which machine has a bare file, and a restore never reaches Failed.
		default:
			return set(r.phasePath(), next)
		}
	}
	return rotatesCertificates(plane) && set("status.certificateRotationGeneration", tree.Num(plane, "spec.rotateCertificates.generation"))
}
