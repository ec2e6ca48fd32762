package provisioning

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// This file plays Cluster API (internal/controllers/machinedeployment and machineset), with no limit on the surge.

// maxPoolNodes keeps a huge quantity from filling the memory.
const maxPoolNodes = 1000

// members are the machines of one MachineDeployment.
type members struct{ current, outdated, leaving []object }

func membersOf(s *core.Server, deployment object, all []object) (m members) {
	for _, machine := range all {
		switch {
		case tree.Label(machine, deploymentNameKey) != tree.NameOf(deployment):
		case tree.Deleting(machine):
			m.leaving = append(m.leaving, machine)
		case tree.Annotation(s.Get(infrastructureOf(s, machine)), clonedFromKey) == tree.Str(deployment, templatePath+".name"):
			m.current = append(m.current, machine)
		default:
			m.outdated = append(m.outdated, machine)
		}
	}
	return m
}

func running(machines []object) []object {
	return slices.DeleteFunc(slices.Clone(machines), func(machine object) bool { return !isRunning(machine) })
}

// scaleMachines makes and deletes machines, and edits labels and annotations in place. It reports whether it did any of that.
func scaleMachines(s *core.Server, r kinds.Ref, cluster object) (moved bool) {
	all := partsOf(s, capiMachines, r)
	surplus := slices.DeleteFunc(slices.Clone(all), func(machine object) bool {
		name := tree.Label(machine, deploymentNameKey)
		return name == "" || tree.Deleting(machine) || s.Get(machineDeployments.At(r.Namespace, name)) != nil
	})
	for _, deployment := range partsOf(s, machineDeployments, r) {
		if tree.Flag(deployment, "spec.paused") {
			continue
		}
		m, want := membersOf(s, deployment, all), int(min(tree.Num(deployment, "spec.replicas"), maxPoolNodes))
		for range want - len(m.current) {
			addMachine(s, cluster, deployment)
			moved = true
		}
		slices.SortStableFunc(m.current, func(a, b object) int { return cmp.Compare(len(tree.NameOf(a)), len(tree.NameOf(b))) })
		surplus = append(surplus, m.current[:max(0, len(m.current)-want)]...) // The oldest go first.
		for _, machine := range m.outdated {
			if !isRunning(machine) || len(running(m.current)) >= want {
				surplus = append(surplus, machine)
			}
		}
		for _, machine := range slices.Concat(m.current, m.outdated) {
			moved = changes(s, machineAt(machine), func(o object) {
				tree.Set(o, "metadata.labels", tree.Get(deployment, "spec.template.metadata.labels"))
				tree.Set(o, "metadata.annotations", tree.Get(deployment, "spec.template.metadata.annotations"))
			}) || moved
		}
	}
	for _, machine := range surplus {
		removeMachine(s, r, machine)
	}
	return moved || len(surplus) > 0
}

// countMachines brings the status of each MachineDeployment up to date, and reports whether any changed.
func countMachines(s *core.Server, r kinds.Ref) (moved bool) {
	all := partsOf(s, capiMachines, r)
	for _, deployment := range partsOf(s, machineDeployments, r) {
		m := membersOf(s, deployment, all)
		ready := len(running(m.current)) + len(running(m.outdated))
		moved = changes(s, machineDeployments.All().Of(deployment), func(o object) {
			tree.MergePatch(tree.Branch(o, "status"), object{
				"replicas": len(m.current) + len(m.outdated) + len(m.leaving), "readyReplicas": ready, "availableReplicas": ready,
				"upToDateReplicas": len(m.current), "updatedReplicas": len(m.current),
			})
		}) || moved
	}
	return moved
}
