package fleet

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// passesOverPaused reports, and warns, if only paused clusters keep the bundles from being ready.
func (r *rollout) passesOverPaused(ctx context.Context, bundles []rancher.Object) bool {
	clusters, _ := r.client.CachedList(ctx, inFleet("Cluster", r.workspace, "").CollectionPath()) // without them, the wait goes on
	paused := slices.DeleteFunc(clusters, func(cluster rancher.Object) bool { return !cluster.Bool("spec", "paused") })
	held := map[string]bool{}
	for _, bundle := range bundles {
		summary := bundle.Map("status", "summary")
		if summary.Int("desiredReady")-summary.Int("ready") > int64(len(paused)) {
			return false
		}
		for _, unready := range summary.List("nonReadyResources") { // the first ten
			name := strings.TrimPrefix(unready.String("name"), r.workspace+"/")
			if held[name] = true; rancher.Find(paused, name, "metadata", "name") == nil {
				return false
			}
		}
	}
	if len(held) > 0 {
		r.task.Warn(ctx, fmt.Sprintf("%s: these clusters are paused in Fleet, and get the %s only once they are unpaused: %s",
			r.TargetsProperty, r.noun(), strings.Join(slices.Sorted(maps.Keys(held)), ", ")))
	}
	return len(held) > 0
}

// warnOfNoTargets keeps silent about targets that match a cluster which is not ready, and so not yet in Fleet.
func (r *rollout) warnOfNoTargets(ctx context.Context, owner rancher.Object) {
	targets, what := decode[[]Target](owner.Get("spec", "targets")), "they match"
	if len(targets) == 0 {
		targets, what = []Target{{ClusterGroup: "default"}}, "without any, the group default is the target, and that has"
	}
	// What cannot be listed leaves the warning as Fleet's own count gives it.
	clusters, _ := r.client.List(ctx, "/v3/clusters")
	groups, _ := r.client.List(ctx, inFleet("ClusterGroup", r.workspace, "").CollectionPath())
	for _, cluster := range clusters {
		picks := func(target Target) bool { return target.picks(cluster, groups) }
		if cluster.String("fleetWorkspaceName") == r.workspace && cluster.String("state") != "active" && slices.ContainsFunc(targets, picks) {
			return
		}
	}
	r.task.Warn(ctx, fmt.Sprintf("%s: %s no cluster in %s, so nothing is deployed", r.TargetsProperty, what, r.workspace))
}

func (t Target) hasRules() bool { return t != Target{Name: t.Name} }

// picks reports whether the target will match a cluster of /v3, once Rancher has made a Fleet cluster of it.
func (t Target) picks(cluster rancher.Object, groups []rancher.Object) bool {
	id, name := cluster.String("id"), cluster.String("name")
	set := labels.Merge(decode[labels.Set](cluster.Get("labels")),
		labels.Set{"management.cattle.io/cluster-name": id, "management.cattle.io/cluster-display-name": name})
	inGroup := slices.ContainsFunc(groups, func(group rancher.Object) bool {
		members := decode[*Selector](group.Get("spec", "selector"))
		return members != nil && members.matches(set) && slices.Contains([]string{"", group.String("metadata", "name")}, t.ClusterGroup) &&
			(t.ClusterGroupSelector == nil || t.ClusterGroupSelector.matches(decode[labels.Set](group.Get("metadata", "labels"))))
	})
	return t.hasRules() && slices.Contains([]string{"", id, name}, t.ClusterName) && (t.ClusterSelector == nil || t.ClusterSelector.matches(set)) &&
		(inGroup || t.ClusterGroup == "" && t.ClusterGroupSelector == nil)
}

// decode reads Fleet's JSON into a type whose fields have the same names. What does not fit stays zero.
func decode[T any](wire any) (value T) {
	text, _ := json.Marshal(wire)
	_ = json.Unmarshal(text, &value)
	return value
}
