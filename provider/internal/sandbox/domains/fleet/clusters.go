package fleet

import (
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	clusterIDLabel   = "management.cattle.io/cluster-name"
	displayNameLabel = "management.cattle.io/cluster-display-name"
)

// Register gives a cluster that is ready its Fleet cluster, and keeps its labels and workspace in step,
// as in Rancher's pkg/controllers/provisioningv2/fleetcluster/fleetcluster.go.
func Register(s *core.Server, id string) {
	cluster := s.Get(kinds.Clusters.Named(id))
	if !tree.Holds(cluster, "Ready") {
		return
	}
	r, labels := fleetClusters.At(tree.Str(cluster, "spec.fleetWorkspaceName"), id), tree.MergePatch(object{}, tree.Child(cluster, "metadata.labels"))
	if provisioned := tree.Annotation(cluster, "objectset.rio.cattle.io/owner-name"); provisioned != "" {
		r.Name = provisioned
	}
	maps.DeleteFunc(labels, func(key string, _ any) bool { return strings.Contains(key, "cattle.io/") })
	labels[clusterIDLabel], labels[displayNameLabel] = id, core.DisplayName(cluster)
	if id == kinds.Local {
		labels["name"] = id
		s.Install(r, object{"metadata": object{"labels": labels}, "spec": object{}})
		group := clusterGroups.At(r.Namespace, "default")
		s.Install(group, object{"spec": object{"selector": object{"matchLabels": object{"name": id}}}})
		countMembers(s, group)
		return
	}
	s.EraseWhere(fleetClusters.All(), func(o object) bool { return tree.Label(o, clusterIDLabel) == id && tree.NamespaceOf(o) != r.Namespace })
	if s.Get(r) == nil {
		s.Install(r, tree.OwnedBy(cluster, object{"spec": object{}}))
	}
	s.Edit(r, func(o object) { tree.Set(o, "metadata.labels", labels) })
	retarget(s, r.Namespace)
}

// targetController is for clusters and groups, which decide where each bundle of their workspace goes.
func targetController() core.Controller {
	return core.Controller{
		Changed: func(s *core.Server, w *core.Write) { retarget(s, w.Namespace) },
		Removed: func(s *core.Server, r kinds.Ref, _ object) { retarget(s, r.Namespace) },
	}
}

func retarget(s *core.Server, workspace string) {
	for _, group := range s.List(clusterGroups.At(workspace, "")) {
		s.Later(func() { countMembers(s, clusterGroups.All().Of(group)) })
	}
	for _, bundle := range s.List(bundles.At(workspace, "")) {
		deploy(s, bundles.All().Of(bundle))
	}
}

// countMembers follows reconciler/clustergroup_controller.go, with every member taken as ready.
func countMembers(s *core.Server, r kinds.Ref) {
	s.Edit(r, func(group object) {
		members := s.Where(fleetClusters.At(r.Namespace, ""), func(cluster object) bool { return isMember(cluster, group) })
		tree.MergePatch(tree.Branch(group, "status"), object{"clusterCount": len(members), "nonReadyClusterCount": 0})
		s.Satisfy(group, "Processed", "Ready")
	})
}

func isMember(cluster, group object) bool {
	return tree.Get(group, "spec.selector") != nil && selects(tree.Child(group, "spec.selector"), cluster)
}

// isTarget follows target/matcher/clustermatcher.go: a target needs a rule, and all of its rules must hold.
func isTarget(s *core.Server, target, cluster object) bool {
	name, groupName := tree.Str(target, "clusterName"), tree.Str(target, "clusterGroup")
	byGroup := groupName != "" || target["clusterGroupSelector"] != nil
	groups := s.Where(clusterGroups.At(tree.NamespaceOf(cluster), ""), func(group object) bool {
		return isMember(cluster, group) && (groupName == "" || groupName == tree.NameOf(group)) && selects(tree.Child(target, "clusterGroupSelector"), group)
	})
	return (name != "" || byGroup || target["clusterSelector"] != nil) && (!byGroup || len(groups) > 0) &&
		(name == "" || name == tree.NameOf(cluster) || name == tree.Label(cluster, displayNameLabel)) && selects(tree.Child(target, "clusterSelector"), cluster)
}

func selects(selector, o object) bool {
	labels := tree.Child(o, "metadata.labels")
	for key, value := range tree.Child(selector, "matchLabels") {
		if tree.Label(o, key) != tree.AsString(value) || labels[key] == nil {
			return false
		}
	}
	return !slices.ContainsFunc(tree.Children(selector, "matchExpressions"), func(rule object) bool {
		value, exists := labels[tree.Str(rule, "key")].(string)
		in := exists && slices.Contains(tree.Texts(rule, "values"), value)
		return !map[string]bool{"In": in, "NotIn": !in, "Exists": exists, "DoesNotExist": !exists}[tree.Str(rule, "operator")]
	})
}
