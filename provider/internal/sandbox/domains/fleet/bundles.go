package fleet

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// ownerLabels are where a bundle names what it was made from.
var ownerLabels = map[*kinds.Kind]string{gitRepos: "fleet.cattle.io/repo-name", helmOps: "fleet.cattle.io/fleet-helm-name"}

// applied holds what each cluster runs of each bundle, by deployment. It stands in for BundleDeployments.
var applied = core.StateByName[string]()

func deployment(bundle, cluster object) string {
	return tree.Str(bundle, "metadata.uid") + " " + tree.Str(cluster, "metadata.uid")
}

// content is what a deployment's ID is made from.
func content(bundle object) string {
	spec := tree.Clone(tree.Child(bundle, "spec"))
	delete(spec, "targets")
	delete(spec, "paused")
	return tree.ToJSON(spec)
}

func bundleController() core.Controller {
	return core.Controller{Changed: func(s *core.Server, w *core.Write) { deploy(s, w.Ref) }}
}

// writeBundle makes or updates a bundle. Without targets, the group default is one (gitops/reconciler/targetsyaml.go).
func writeBundle(s *core.Server, owner kinds.Ref, name string, labels, spec object) {
	if labels[ownerLabels[owner.Kind]] = owner.Name; len(tree.Items(spec, "targets")) == 0 {
		spec["targets"] = []object{{"name": "default", "clusterGroup": "default"}}
	}
	r := bundles.At(owner.Namespace, name)
	if s.Get(r) == nil {
		s.Install(r, object{"metadata": object{"labels": labels}, "spec": spec})
	}
	s.Edit(r, func(o object) { tree.Branch(o, "metadata")["labels"], o["spec"] = labels, spec })
	deploy(s, r)
}

func bundlesOf(s *core.Server, owner kinds.Ref) []object {
	return slices.DeleteFunc(s.List(bundles.At(owner.Namespace, "")), func(o object) bool { return tree.Label(o, ownerLabels[owner.Kind]) != owner.Name })
}

func removeBundles(s *core.Server, owner kinds.Ref, _ object) {
	for _, bundle := range bundlesOf(s, owner) {
		s.Erase(bundles.All().Of(bundle))
	}
}

// deploy finds a bundle's clusters, and then has their agents apply it. Its owner's status lags behind each step.
func deploy(s *core.Server, r kinds.Ref) {
	summarize := func() bool { return s.Edit(r, func(bundle object) { summarizeBundle(s, bundle) }) != nil }
	report := func() bool {
		for kind, label := range ownerLabels {
			reportOn(s, kind.At(r.Namespace, tree.Label(s.Get(r), label)))
		}
		return true
	}
	steps(s, summarize, report, func() bool {
		bundle := s.Get(r)
		for _, cluster := range clustersOf(s, bundle) {
			// Either one's pause holds a deployment back (target/target.go).
			online := tree.Holds(s.Get(kinds.Clusters.Named(tree.Label(cluster, clusterIDLabel))), "Ready")
			if online && !tree.Flag(cluster, "spec.paused") && !tree.Flag(bundle, "spec.paused") {
				applied(s)[deployment(bundle, cluster)] = content(bundle)
			}
		}
		return summarize()
	}, report)
}

func clustersOf(s *core.Server, bundle object) []object {
	return slices.DeleteFunc(s.List(fleetClusters.At(tree.NamespaceOf(bundle), "")), func(cluster object) bool {
		return !slices.ContainsFunc(tree.Children(bundle, "spec.targets"), func(target object) bool { return isTarget(s, target, cluster) })
	})
}

// summarizeBundle follows reconciler/bundle_controller.go and summary/summary.go.
func summarizeBundle(s *core.Server, bundle object) {
	clusters, unready := clustersOf(s, bundle), []object{}
	for _, cluster := range clusters {
		if applied(s)[deployment(bundle, cluster)] != content(bundle) {
			unready = append(unready, object{"name": fleetClusters.All().Of(cluster).ID("/"), "bundleState": "WaitApplied"})
		}
	}
	tree.Set(bundle, "status.observedGeneration", tree.Get(bundle, "metadata.generation"))
	tree.Set(bundle, "status.summary", object{
		"desiredReady": len(clusters), "ready": len(clusters) - len(unready), "nonReadyResources": unready[:min(len(unready), 10)],
	})
	var message string
	if len(unready) > 0 {
		message = fmt.Sprintf("WaitApplied(%d) [Cluster %s]", len(unready), unready[0]["name"])
	}
	setReady(s, bundle, message)
}

// setReady sets Ready, which is True when there is nothing to say.
func setReady(s *core.Server, o object, message string) {
	s.SetConditionBecause(o, "Ready", map[bool]string{true: "True", false: "False"}[message == ""], "", message)
}

// reportOn sums up a GitRepo's or HelmOp's deployments, and calls none at all Ready (gitops/reconciler/status_controller.go).
func reportOn(s *core.Server, owner kinds.Ref) {
	s.Edit(owner, func(o object) {
		var desired, ready int64
		var message string
		clusters, unready := map[string]bool{}, map[string]bool{}
		for _, bundle := range bundlesOf(s, owner) {
			desired, ready = desired+tree.Num(bundle, "status.summary.desiredReady"), ready+tree.Num(bundle, "status.summary.ready")
			for _, cluster := range clustersOf(s, bundle) {
				if clusters[tree.NameOf(cluster)] = true; applied(s)[deployment(bundle, cluster)] != content(bundle) {
					unready[tree.NameOf(cluster)], message = true, cmp.Or(tree.Str(tree.Condition(bundle, "Ready"), "message"), "WaitApplied")
				}
			}
		}
		tree.MergePatch(tree.Branch(o, "status"), object{
			"desiredReadyClusters": len(clusters), "readyClusters": len(clusters) - len(unready),
			"summary": object{"desiredReady": desired, "ready": ready}, "display": object{"readyBundleDeployments": fmt.Sprintf("%d/%d", ready, desired)},
		})
		setReady(s, o, message)
	})
}
