package disruption

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
)

// nodes are machines that Rancher configures alike: a pool, or those of a custom cluster that have one role.
type nodes struct {
	clusterspec.MachinePool
	labels labels.Set
	// joined is set for machines that joined by command, whose other labels we do not know.
	joined  bool
	release releases.Release
}

func nodesOf(cluster string, pool clusterspec.MachinePool) nodes {
	set := labels.Set{
		"cluster.x-k8s.io/cluster-name": cluster, "rke.cattle.io/cluster-name": cluster,
		"cluster.x-k8s.io/deployment-name": cluster + "-" + pool.Name, clusterspec.PoolNameLabel: pool.Name,
		"cattle.io/os": cmp.Or(pool.MachineOS, "linux"),
	}
	for _, r := range clusterspec.Roles {
		if r.Of(pool) {
			set[r.Label] = "true"
		}
	}
	if pool.ControlPlaneRole {
		set["cluster.x-k8s.io/control-plane"] = "true"
	}
	maps.Copy(set, pool.MachineLabels)
	return nodes{MachinePool: pool, labels: set}
}

func joinedNodes() (groups []nodes) {
	for i, pool := range []clusterspec.MachinePool{{EtcdRole: true}, {ControlPlaneRole: true}, {WorkerRole: true}} {
		pool.Name = clusterspec.Roles[i].Nodes
		groups = append(groups, nodes{MachinePool: pool, labels: labels.Set{clusterspec.Roles[i].Label: "true"}, joined: true})
	}
	return groups
}

func (n nodes) runEtcd() bool    { return n.EtcdRole }
func (n nodes) areServers() bool { return n.IsServer() }

var operators = map[string]selection.Operator{
	"In": selection.In, "NotIn": selection.NotIn, "Exists": selection.Exists, "DoesNotExist": selection.DoesNotExist,
}

// match reports whether a selector may pick the nodes, and spells the part of it that cannot be decided.
func (n nodes) match(given *clusterspec.Selector) (matches bool, condition string) {
	selector := clusterspec.OrZero(given)
	tests := slices.Clone(selector.MatchExpressions)
	for _, key := range slices.Sorted(maps.Keys(selector.MatchLabels)) {
		tests = append(tests, clusterspec.Expression{Key: key, Operator: "In", Values: []string{selector.MatchLabels[key]}})
	}
	for _, test := range tests {
		requirement, err := labels.NewRequirement(test.Key, operators[test.Operator], test.Values)
		if err != nil || n.joined && !slices.ContainsFunc(clusterspec.Roles, func(r clusterspec.Role) bool { return r.Label == test.Key }) {
			condition += fmt.Sprint(" if ", test)
		} else if !requirement.Matches(n.labels) {
			return false, ""
		}
	}
	return true, condition
}

// describeGroups gives `the pools "a" and "b"`, or `the etcd and worker nodes`.
func describeGroups(groups []nodes) string {
	var names []string
	for _, n := range groups {
		if n.joined {
			names = append(names, n.Name)
		} else {
			names = append(names, strconv.Quote(n.Name))
		}
	}
	list := names[len(names)-1]
	if len(names) > 1 {
		list = strings.Join(names[:len(names)-1], ", ") + " and " + list
	}
	switch {
	case groups[0].joined:
		return "the " + list + " nodes"
	case len(groups) > 1:
		return "the pools " + list
	}
	return "the pool " + list
}

// rejoining is what else happens when machines of these roles go. Workers join through a control-plane node and
// servers through the first etcd node, and restart when theirs is gone (determineJoinURL and fullReconcile in
// pkg/capr/planner/planner.go).
func rejoining(leaving clusterspec.MachinePool, staying []nodes) string {
	affected := slices.DeleteFunc(slices.Clone(staying), func(n nodes) bool {
		return n.IsServer() && !leaving.EtcdRole || !n.IsServer() && !leaving.ControlPlaneRole
	})
	if len(affected) == 0 {
		return ""
	}
	return ", and restart the nodes of " + describeGroups(affected) + " that joined through them"
}
