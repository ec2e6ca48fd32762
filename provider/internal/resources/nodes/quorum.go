package nodes

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// objection says why a machine must not be replaced now. Rancher itself deletes any that it is asked to.
func (r roster) objection(name string) string {
	machine, exists := r.find(name)
	switch {
	case !exists:
		return fmt.Sprintf("the cluster has no machine %q%s", name, shape.DidYouMean(name, rancher.Pluck(r.objects, "metadata", "name")))
	case machine.Pool == "":
		return fmt.Sprintf("%q joined by command, so no pool would make its successor", name)
	case machine.Phase == deleting:
		return fmt.Sprintf("%q is being deleted already", name)
	}
	if members, healthy := r.count(etcdRole, name); slices.Contains(machine.Roles, etcdRole) && 2*healthy <= members {
		return fmt.Sprintf("etcd would lose its quorum without %q: it needs %d of its %d machines, and %d of the others are healthy",
			name, members/2+1, members, healthy)
	}
	if _, healthy := r.count(controlPlaneRole, name); slices.Contains(machine.Roles, controlPlaneRole) && healthy == 0 {
		return fmt.Sprintf("the cluster has no healthy control-plane machine other than %q", name)
	}
	return ""
}

// count takes every machine of a role for a member, since one that is joining or leaving may have a vote.
func (r roster) count(role, except string) (members, healthyOthers int) {
	for _, m := range r.machines {
		if slices.Contains(m.Roles, role) {
			members++
			if m.Healthy && m.Name != except {
				healthyOthers++
			}
		}
	}
	return members, healthyOthers
}
