package hosted

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Cloud is a cluster as its cloud holds it.
type Cloud struct {
	// Spec has the form of the cluster's block.
	Spec object
	// Asked is the block that the operator last acted on, without its credential.
	Asked object
	// Disturbed names, in order, each pool whose nodes were replaced or removed.
	Disturbed []string

	// managed holds the EKS node groups that are on Rancher's own launch template.
	managed object
}

// clouds are kept by the cluster's ID.
var clouds = core.StateByName[*Cloud]()

// found is the cloud after the operator's first pass. A cluster that is imported is as declared, and has a pool.
func (v *service) found(spec object) *Cloud {
	cloud := &Cloud{Spec: tree.Clone(spec), managed: object{}}
	if tree.Flag(spec, "imported") && spec[v.pools] == nil {
		tree.Set(cloud.Spec, v.pools, []object{{v.poolName: "existing"}})
	}
	for _, pool := range tree.Children(spec, v.pools) {
		if !tree.Flag(spec, "imported") {
			v.noteTemplate(cloud, pool)
		}
	}
	return cloud
}

func (v *service) noteTemplate(cloud *Cloud, pool object) {
	if v.name == "eks" && pool["launchTemplate"] == nil {
		cloud.managed[tree.Str(pool, v.poolName)] = "1"
	}
}

// update carries to the cloud what the operator would. A null field leaves the cloud alone.
func (v *service) update(cloud *Cloud, spec object) {
	was := tree.Clone(cloud.Spec)
	cloud.Asked = tree.Clone(spec)
	delete(cloud.Asked, v.credential)
	for field := range strings.FieldsSeq(v.applied(was, spec)) {
		if spec[field] != nil {
			tree.Set(cloud.Spec, field, spec[field])
		}
	}
	if v.disturbsAll(was, cloud.Spec) {
		cloud.Disturbed = append(cloud.Disturbed, "all")
	}
	if spec[v.pools] == nil {
		return
	}
	var pools []object
	for _, wanted := range tree.Children(spec, v.pools) {
		pool := v.pool(cloud.Spec, wanted[v.poolName])
		if pool == nil {
			pool = wanted
			v.noteTemplate(cloud, pool)
		} else if v.updatePool(pool, wanted, cloud.managed[tree.Str(pool, v.poolName)] != nil) {
			cloud.Disturbed = append(cloud.Disturbed, tree.Str(pool, v.poolName))
		}
		pools = append(pools, pool)
	}
	for _, pool := range tree.Children(was, v.pools) {
		if name := tree.Str(pool, v.poolName); v.pool(spec, name) == nil {
			cloud.Disturbed = append(cloud.Disturbed, name)
			delete(cloud.managed, name)
		}
	}
	tree.Set(cloud.Spec, v.pools, pools)
}

func (v *service) disturbsAll(was, is object) bool {
	if v.name == "okeEngine" {
		limit := func(o object) int64 { return cmp.Or(tree.Num(o, "limitNodeCount"), 1<<30) }
		return tree.Num(is, "quantityPerSubnet") < tree.Num(was, "quantityPerSubnet") || limit(is) < limit(was)
	}
	// ACK upgrades the nodes with the control plane, and GKE those that have autoUpgrade.
	follows := func(pool object) bool { return v.name == "ali" || tree.Flag(pool, "management.autoUpgrade") }
	if was["kubernetesVersion"] != is["kubernetesVersion"] && (tree.Flag(is, "autopilotConfig.enabled") || slices.ContainsFunc(tree.Children(is, v.pools), follows)) {
		return true
	}
	// Google makes every node again for network policy: the operator waits for that in UpdateClusterAddons.
	return tree.Flag(was, "networkPolicyEnabled") != tree.Flag(is, "networkPolicyEnabled") ||
		slices.ContainsFunc(tree.Texts(was, "locations"), func(zone string) bool { return !slices.Contains(tree.Texts(is, "locations"), zone) })
}

func (v *service) updatePool(pool, wanted object, managed bool) (disturbed bool) {
	was := tree.Clone(pool)
	for field := range strings.FieldsSeq(v.appliedToPool(pool, managed)) {
		// Rancher's launch template is made anew from the group, so there a null is a change.
		if value := tree.Get(wanted, field); value != nil || managed && slices.Contains(strings.Fields(templateFields), field) {
			tree.Set(pool, field, value)
		}
	}
	most := func(pool object) int64 {
		if tree.Flag(pool, v.scales) {
			return tree.Num(pool, v.limit)
		}
		return tree.Num(pool, v.size)
	}
	disturbed = most(pool) < most(was)
	if v.name == "gke" { // It resizes a pool only when the size changes, with or without autoscaling.
		disturbed = disturbed && tree.Flag(pool, v.scales) || tree.Num(pool, v.size) < tree.Num(was, v.size)
	}
	for field := range strings.FieldsSeq(v.rolling) {
		before, after := tree.Get(was, field), tree.Get(pool, field)
		disturbed = disturbed || !reflect.DeepEqual(before, after) && (!isBlank(before) || !isBlank(after))
	}
	return disturbed
}

func isBlank(value any) bool {
	return value == nil || value == "" || reflect.DeepEqual(value, object{})
}

// upstream is what Rancher reads back from the cloud.
func (v *service) upstream(cloud *Cloud, spec object) object {
	read := tree.Clone(cloud.Spec)
	read[v.credential] = spec[v.credential]
	erase := func(o object, fields string) {
		for field := range strings.FieldsSeq(fields) {
			tree.Set(o, field, nil)
		}
	}
	if v.unread != nil {
		erase(read, v.unread(read))
	}
	for _, pool := range tree.Children(read, v.pools) {
		if v.unreadInPool != nil {
			erase(pool, v.unreadInPool(pool))
		}
	}
	return read
}
