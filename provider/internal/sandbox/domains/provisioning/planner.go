package provisioning

import (
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file plays the planner (pkg/capr/planner/planner.go, pkg/controllers/capr/planner/controller.go).

// appliedMetadata holds, by a Machine's UID, the labels and annotations that its last plan was made from.
var appliedMetadata = core.StateByName[string]()

func planeOf(cluster kinds.Ref) kinds.Ref { return controlPlanes.At(cluster.Namespace, cluster.Name) }

// syncControlPlane copies rkeConfig to the RKEControlPlane. The pools are no part of its spec.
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
	s.Ensure(planeOf(cluster), tree.OwnedBy(o, object{"spec": spec}))
	s.Edit(planeOf(cluster), func(plane object) {
		plane["spec"] = spec
		tree.Annotate(plane, "rke.cattle.io/cluster-spec", tree.Encode(string(core.Compress([]byte(tree.ToJSON(o["spec"]))))))
	})
}

func metadataOf(machine object) string {
	return tree.ToJSON([]any{tree.Get(machine, "metadata.labels"), tree.Get(machine, "metadata.annotations")})
}

// unplanned lists the machines that have yet to get their plan.
func unplanned(s *core.Server, r kinds.Ref) []object {
	plane := s.Get(planeOf(r))
	isApplied := reflect.DeepEqual(plane["spec"], tree.Get(plane, "status.appliedSpec"))
	return slices.DeleteFunc(partsOf(s, capiMachines, r), func(machine object) bool {
		return tree.Deleting(machine) || isApplied && appliedMetadata(s)[tree.Str(machine, "metadata.uid")] == metadataOf(machine)
	})
}

// lacksSecret reports a registry login that is missing, on a cluster with machines. The planner's error then reaches only
// the log, and every status stays as it was (registry.go).
func lacksSecret(s *core.Server, r kinds.Ref) bool {
	plane := s.Get(planeOf(r))
	for _, config := range tree.Child(plane, "spec.registries.configs") {
		if name := tree.Str(tree.AsObject(config), "authConfigSecretName"); name != "" && s.Get(kinds.Secrets.At(r.Namespace, name)) == nil {
			return tree.Flag(plane, "status.initialized") && len(partsOf(s, capiMachines, r)) > 0
		}
	}
	return false
}

// noticeWork is the planner's first pass over a change: it says what it waits for. Until then the cluster reads as ready.
func noticeWork(s *core.Server, r kinds.Ref, cluster object) bool {
	if lacksSecret(s, r) {
		return false
	}
	machines, waiting := unplanned(s, r), ""
	for _, machine := range running(machines) {
		s.Edit(machineAt(machine), func(o object) {
			setMachineCondition(s, o, "Reconciled", "Unknown", "Waiting", "waiting for plan to be applied")
		})
	}
	moved := changes(s, planeOf(r), func(plane object) {
		tree.Set(plane, "status.observedGeneration", tree.Get(plane, "metadata.generation"))
		if waiting = startRequests(plane); waiting == "" && (len(machines) > 0 || !tree.Flag(plane, "status.initialized")) {
			waiting = waitingOn(cluster, machines)
		}
		if waiting != "" {
			s.SetCondition(plane, "Ready", "Unknown", waiting)
		}
	})
	if waiting != "" {
		s.Edit(r, func(o object) { clusters.ReportProgress(s, o, "Unknown", waiting) })
	}
	return moved
}

// waitingOn names up to three machines, and gives the reason only where there is one machine (messages.go).
func waitingOn(cluster object, machines []object) string {
	if !tree.Flag(cluster, "status.ready") && !slices.ContainsFunc(machines, hasFailed) {
		return waitingFor(cluster)
	}
	var names []string
	for _, machine := range machines[:min(3, len(machines))] {
		names = append(names, tree.NameOf(machine))
	}
	message := "configuring bootstrap node(s) " + strings.Join(names, ",")
	if len(machines) == 1 && isRunning(machines[0]) {
		message += ": waiting for plan to be applied"
	}
	return message
}

// startMachines brings up the instances that are due, and replaces those that failed. It reports whether there were any.
func startMachines(s *core.Server, r kinds.Ref, cluster object) (moved bool) {
	for _, machine := range partsOf(s, capiMachines, r) {
		switch {
		case tree.Deleting(machine) || isRunning(machine):
			continue
		case hasFailed(machine):
			removeMachine(s, r, machine)
		default:
			runMachine(s, cluster, machine)
		}
		moved = true
	}
	return moved
}

// applyPlans ends the planner's work.
func applyPlans(s *core.Server, r kinds.Ref) {
	for _, machine := range unplanned(s, r) {
		appliedMetadata(s)[tree.Str(machine, "metadata.uid")] = metadataOf(machine)
		s.Edit(machineAt(machine), func(o object) {
			setMachineCondition(s, o, "PlanApplied", "True", "PlanApplied", "")
			setMachineCondition(s, o, "Reconciled", "True", "Reconciled", "")
		})
	}
	s.Edit(planeOf(r), func(plane object) {
		status := tree.Branch(plane, "status")
		status["appliedSpec"] = plane["spec"]
		status["ready"], status["initialized"], status["agentConnected"] = true, true, true
		s.Satisfy(plane, "Provisioned", "Ready", "Reconciled")
	})
}
