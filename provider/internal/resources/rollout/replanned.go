package rollout

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
)

const (
	// plannerLag is how long the planner may take to act on a Machine's new labels, if they change its plan at all.
	plannerLag = 15 * time.Second
	// clockSlack covers timestamps and Date headers, which are in whole seconds.
	clockSlack = 2 * time.Second
)

// Replanned follows labels, taints and roles. They change the Machines that exist and then their plans, while the
// control plane and the MachineDeployment's counts stay as they were.
type Replanned struct {
	pools []string
	// written is on the server's clock, and carried, by pool, on ours.
	written time.Time
	carried map[string]time.Time
}

// ReplannedBy finds the pools whose machines get a new plan from an edit that was written just now.
func ReplannedBy(old, next []clusterspec.MachinePool, now time.Time) Replanned {
	r := Replanned{written: now.Add(-clockSlack), carried: map[string]time.Time{}}
	for _, pool := range next {
		if slices.ContainsFunc(old, func(was clusterspec.MachinePool) bool {
			return was.Name == pool.Name && (!maps.Equal(was.MachineLabels, pool.MachineLabels) || !slices.Equal(was.Taints, pool.Taints) ||
				slices.ContainsFunc(clusterspec.Roles, func(role clusterspec.Role) bool { return role.Of(was) != role.Of(pool) }))
		}) {
			r.pools = append(r.pools, pool.Name)
		}
	}
	return r
}

func (r *Replanned) progress(pool rancher.Object, machines []rancher.Object) string {
	name, lacking, busy, untouched := pool.String("name"), 0, 0, 0
	for _, machine := range machines {
		reconciled := machine.Condition("Reconciled")
		changed, _ := time.Parse(time.RFC3339, reconciled.String("lastTransitionTime")) // without one, it is long ago
		switch {
		case isLeaving(machine):
		case !carries(machine, pool):
			lacking++
		case reconciled != nil && reconciled.String("status") != "True":
			busy++
		case changed.Before(r.written):
			untouched++
		}
	}
	if lacking > 0 {
		return fmt.Sprintf("waiting for labels, taints and roles to reach %d machines", lacking)
	}
	if slices.Contains(r.pools, name) {
		if r.carried[name] = cmp.Or(r.carried[name], time.Now()); time.Since(r.carried[name]) < plannerLag {
			busy += untouched
		}
	}
	if busy > 0 {
		return fmt.Sprintf("waiting for %d machines to apply their plans", busy)
	}
	return ""
}

func carries(machine, pool rancher.Object) bool {
	for _, role := range clusterspec.Roles {
		if pool.Bool(role.Property) != (machine.String("metadata", "labels", role.Label) == "true") && pool.Get("labels", role.Label) == nil {
			return false
		}
	}
	var labels map[string]any
	var taints []rancher.Object
	annotations := machine.Map("metadata", "annotations")
	// One that is absent reads as empty.
	_ = json.Unmarshal([]byte(annotations.String("rke.cattle.io/labels")), &labels)
	_ = json.Unmarshal([]byte(annotations.String("rke.cattle.io/taints")), &taints)
	return maps.Equal(labels, pool.Map("labels")) && slices.EqualFunc(taints, pool.List("taints"), func(a, b rancher.Object) bool {
		return a.String("key") == b.String("key") && a.String("value") == b.String("value") && a.String("effect") == b.String("effect")
	})
}
