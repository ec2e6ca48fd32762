package provisioning

import (
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file orders the controllers. On a cluster that runs, each takes a step of its own, so that a client can see
// the moments at which the cluster reads as ready and is not.

// Driver drives the clusters that began as a ClusterV2. One with no pools waits for its nodes to join.
var Driver = clusters.Driver{
	Owns: func(cluster object) bool {
		return tree.Annotation(cluster, "provisioning.cattle.io/administrated") != ""
	},
	Build: build,
	Fail:  fail,
}

// followed holds the clusters whose next step is scheduled, and replacements how often their machines have failed, by UID.
var followed, replacements = core.StateByName[bool](), core.StateByName[int]()

// isTakenUp reports whether the control plane and the MachineDeployments stand for this generation of a cluster.
func isTakenUp(cluster object) bool {
	return tree.Holds(cluster, "RKECluster") && !tree.Deleting(cluster) &&
		tree.Num(cluster, "status.observedGeneration") == tree.Num(cluster, "metadata.generation")
}

// react takes one of the steps that need nothing of a machine, and so go on while a cluster is held.
func react(s *core.Server, r kinds.Ref) (moved bool) {
	cluster := s.Get(r)
	return isTakenUp(cluster) && (scaleMachines(s, r, cluster) || countMachines(s, r) || noticeWork(s, r, cluster))
}

func reactFully(s *core.Server, r kinds.Ref) {
	for moved := true; moved; {
		moved = react(s, r)
	}
}

func followLater(s *core.Server, r kinds.Ref) {
	uid := tree.Str(s.Get(r), "metadata.uid")
	if followed(s)[uid] {
		return
	}
	followed(s)[uid] = true
	s.Later(func() {
		if delete(followed(s), uid); react(s, r) {
			followLater(s, r)
		} else {
			clusters.Advance(s, tree.Str(s.Get(r), "status.clusterName"))
		}
	})
}

func build(s *core.Server, cluster, twin object, plan clusters.Plan) bool {
	r := clusters.Provisioner(cluster)
	isNew := !tree.Flag(twin, "status.ready")
	if !isTakenUp(twin) || !tree.Holds(cluster, "DefaultProjectCreated") || isNew && len(pools(twin)) == 0 && !plan.Joined {
		return false
	}
	if lacksSecret(s, r) {
		return tree.Holds(s.Get(planeOf(r)), "Ready")
	}
	adoptNodes(s, r, twin)
	for react(s, r) || startMachines(s, r, twin) || advanceRequests(s, r, twin) {
		if !isNew {
			followLater(s, r)
			return false
		}
	}
	if isRestoring(s.Get(planeOf(r))) {
		return false
	}
	applyPlans(s, r)
	if startRequests(tree.Clone(s.Get(planeOf(r)))) != "" {
		followLater(s, r) // Some requests start only on a plane that is ready.
	}
	return true
}

const (
	// jobSteps is how many settle times a failed machine stays until it is replaced.
	jobSteps = 200
	// maxReplacements ends what Rancher would go on with for ever.
	maxReplacements = 10
)

// fail makes each instance that is due fail, and each plan (pkg/controllers/capr/plansecret/plansecret.go).
// No condition of the cluster turns False for that.
func fail(s *core.Server, cluster object, reason string) {
	r := clusters.Provisioner(cluster)
	reactFully(s, r)
	var failed []object
	for _, machine := range unplanned(s, r) {
		if isRunning(machine) {
			s.Edit(machineAt(machine), func(o object) { setMachineCondition(s, o, "PlanApplied", "False", "Error", reason) })
		} else if !hasFailed(machine) {
			failMachine(s, machine, reason)
			failed = append(failed, machine)
		}
	}
	reactFully(s, r)
	if uid := tree.Str(s.Get(r), "metadata.uid"); len(failed) > 0 && replacements(s)[uid] < maxReplacements {
		replacements(s)[uid]++
		time.AfterFunc(jobSteps*s.Options.Settle, func() { s.Locked(func() { replaceFailed(s, r) }) })
	}
}

func replaceFailed(s *core.Server, r kinds.Ref) {
	for _, machine := range partsOf(s, capiMachines, r) {
		if hasFailed(machine) && !tree.Deleting(machine) {
			removeMachine(s, r, machine)
		}
	}
}
