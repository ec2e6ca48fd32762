package hosted

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type clusterPlan = engine.Plan[ClusterArgs, ClusterState]

// scaling names the properties that set how many nodes a pool has.
type scaling struct {
	// size is the number of nodes. While the switch auto is on, limit is their most.
	size, auto, limit string
	// isSizeSent is set where a new size is applied under autoscaling too, and the end of autoscaling resizes nothing.
	isSizeSent bool
}

// A write is an update of a cloud's block, for finding what it does to nodes.
type write struct {
	running
	plan *clusterPlan
	// next is the block after the write. Where that cannot be foreseen, it is what the program declares.
	next  part
	found []engine.Disruption
}

func disruptions(ctx context.Context, plan *clusterPlan) ([]engine.Disruption, error) {
	if plan.Live != nil && plan.Desired == nil {
		return nil, nil
	}
	for _, c := range clouds {
		stored := part{shape.FromStruct(plan.State.Clouds).Get(c.property)}
		if stored.IsNull() {
			continue
		}
		w := &write{running: c.assumed(stored), plan: plan, next: part{plan.Input(c.property)}}
		if plan.Live != nil {
			w.running, w.next = c.runningIn(plan.Live), c.decode(plan.Desired.Map(c.wire))
		}
		switch {
		case !w.exists() || w.next.IsNull():
		case w.next.IsComputed():
			w.note(engine.Removes, "", "replace or remove nodes")
		default:
			w.weigh()
		}
		return w.found, nil
	}
	return upgradeDisruptions(ctx, plan)
}

func (w *write) note(kind engine.DisruptionKind, path, format string, args ...any) {
	path = strings.TrimSuffix(w.property+"."+path, ".")
	d := engine.Disruption{Kind: kind, Path: path, Effect: fmt.Sprintf(format, args...), Uncertain: !w.plan.Known(path)}
	if !slices.Contains(w.found, d) {
		w.found = append(w.found, d)
	}
}

// edits reports whether a value is set anew. Null leaves the cloud alone.
func edits(was, next part) bool {
	return next.HasComputed() || !next.IsNull() && !strings.EqualFold(was.text(), next.text())
}

// lowers reports whether a number may fall below another.
func lowers(next part, than int) bool {
	return next.IsComputed() || next.IsNumber() && next.number() < than
}

// poolNames lists the pools that have nodes.
func (w *write) poolNames() (names []string) {
	for _, pool := range w.was(w.pools).items() {
		if name := pool.at("name").text(); !w.actualPool(name).IsNull() {
			names = append(names, name)
		}
	}
	return names
}

func (w *write) weigh() {
	if w.disturbs != nil {
		w.disturbs(w)
	}
	pools := w.next.at(w.pools)
	isOpen := pools.IsComputed() || slices.ContainsFunc(pools.items(), func(pool part) bool { return pool.at("name").IsComputed() })
	for _, name := range w.poolNames() {
		switch {
		case !pools.named(name).IsNull():
			w.weighPool(name)
		case isOpen:
			w.note(engine.Removes, w.pools, "replace or remove nodes")
		case pools.IsNull():
		case w.plan.Live != nil || w.plan.Changed(w.property+"."+w.pools):
			w.found = append(w.found, engine.Disruption{
				Kind: engine.Removes, Path: w.property + "." + w.pools, Effect: fmt.Sprintf("delete the pool %q, and remove its nodes", name),
			})
		}
	}
}

func (w *write) weighPool(name string) {
	declared := part{w.plan.Input(w.property)}.at(w.pools)
	prefix := w.pools
	if i := slices.IndexFunc(declared.items(), func(pool part) bool { return pool.at("name").text() == name }); i >= 0 {
		prefix = fmt.Sprintf("%s[%d]", w.pools, i)
	}
	next := w.next.at(w.pools).named(name)
	was := func(path string) part {
		return w.spec.at(w.pools).named(name).at(path).or(w.actualPool(name).at(path))
	}
	const replaces = "replace the nodes of the pool %q"
	for _, path := range w.rolling {
		if edits(was(path), next.at(path)) && !slices.Contains(w.fixedIn(name), path) {
			if path == "version" && declared.named(name).at(path).IsNull() {
				continue // it follows the control plane
			}
			w.note(engine.Replaces, prefix+"."+path, replaces, name)
		}
	}
	if w.isOnRanchersTemplate(name) {
		follows := declared.named(name).IsMap() && declared.named(name).at("version").IsNull()
		if version := w.next.at("kubernetesVersion"); follows && edits(w.was("kubernetesVersion"), version) && edits(was("version"), version) {
			w.note(engine.Replaces, "kubernetesVersion", replaces+", which has no version of its own", name)
		}
		// Rancher makes its template anew from the group, so here a dropped value is a change too.
		for _, path := range templateProperties {
			isSaid := w.plan.Live != nil || w.plan.Changed(w.property+"."+prefix+"."+path)
			if value := next.at(path); isSaid && (value.HasComputed() || value.text() != was(path).text()) && !slices.Contains(w.fixedIn(name), path) {
				w.note(engine.Replaces, prefix+"."+path, replaces, name)
			}
		}
	}
	w.weighSize(name, prefix+".", was, next)
}

func (w *write) weighSize(name, prefix string, was func(string) part, next part) {
	s := w.scaling
	scaled, scales := was(s.auto).isOn(), next.at(s.auto).or(was(s.auto)).isOn()
	most := was(s.size).number()
	if scaled {
		most = was(s.limit).number()
	}
	switch {
	case (!scales || s.isSizeSent) && lowers(next.at(s.size), was(s.size).number()):
		w.note(engine.Removes, prefix+s.size, "remove nodes from the pool %q", name)
	case scales && lowers(next.at(s.limit), most):
		w.note(engine.Removes, prefix+s.limit, "remove the nodes that the pool %q has over its new limit", name)
	case scaled && !scales && !s.isSizeSent && lowers(next.at(s.size).or(was(s.size)), most):
		w.note(engine.Removes, prefix+s.auto, "remove the nodes that autoscaling has added to the pool %q", name)
	}
}

const versionManagement = "imported-cluster-version-management"

// upgradeDisruptions follows rancher, pkg/controllers/management/k3sbasedupgrade.
func upgradeDisruptions(ctx context.Context, plan *clusterPlan) ([]engine.Disruption, error) {
	for _, block := range upgradeBlocks {
		path, wanted := block+".version", part{plan.Input(block)}.at("version")
		was := part{shape.FromStruct(plan.State.ClusterArgs).Get(block)}.at("version").text()
		runs := cmp.Or(plan.Live.String("version", "gitVersion"), was)
		if !plan.Changed(path) || wanted.IsNull() || !wanted.IsComputed() && !isUpgrade(runs, wanted.text()) {
			continue
		}
		managed, err := isVersionManaged(ctx, plan)
		if !managed {
			return nil, err
		}
		return []engine.Disruption{{
			Kind: engine.Restarts, Path: path, Effect: "upgrade the cluster, and restart Kubernetes on every node", Uncertain: wanted.IsComputed(),
		}}, err
	}
	return nil, nil
}

// isUpgrade counts a later build of one release, such as +rke2r2 after +rke2r1.
func isUpgrade(from, to string) bool {
	return cmp.Or(compareVersions(to, from), strings.Compare(to, from)) > 0
}

// isVersionManaged reports whether Rancher upgrades the cluster at all. It does unless it is known not to.
func isVersionManaged(ctx context.Context, plan *clusterPlan) (bool, error) {
	const key = "rancher.io/" + versionManagement
	choice := cmp.Or(plan.Args.Annotations[key], plan.Desired.String("annotations", key))
	if choice == "true" || choice == "false" || plan.Live == nil {
		return choice != "false", nil
	}
	setting, err := plan.Session.Client.Get(ctx, "/v3/settings/"+versionManagement)
	if rancher.IsNotFound(err) {
		return true, nil
	}
	return cmp.Or(setting.String("value"), setting.String("default")) != "false", err
}
