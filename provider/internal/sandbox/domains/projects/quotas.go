package projects

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// checkProjectQuota wants the quota and the namespace default together, on the same resources, the one within the other.
func checkProjectQuota(project object) error {
	const total, each = "resourceQuota", "namespaceDefaultResourceQuota"
	limit, share := quotaLimits(tree.Child(project, "spec."+total)), quotaLimits(tree.Child(project, "spec."+each))
	switch {
	case len(limit) > 0 && len(share) == 0:
		return core.BadField("MissingRequired", each, "")
	case len(limit) == 0 && len(share) > 0:
		return core.BadField("MissingRequired", total, "")
	case !sameKeys(limit, share):
		return core.BadField("MissingRequired", each, "does not have all fields defined on a "+total)
	}
	return checkFit(each, total, limit, share)
}

// quotaLimits flattens a quota's limits, the extended ones too.
func quotaLimits(quota object) map[string]string {
	limits := map[string]string{}
	for _, entries := range []object{tree.Child(quota, "limit"), tree.Child(quota, "limit.extended")} {
		for key, value := range entries {
			if text := tree.AsString(value); text != "" && key != "type" {
				limits[key] = text
			}
		}
	}
	return limits
}

func sameKeys(a, b map[string]string) bool {
	return maps.EqualFunc(a, b, func(_, _ string) bool { return true })
}

// checkFit refuses shares whose sum is over the limit.
func checkFit(field, limitName string, limit map[string]string, shares ...map[string]string) error {
	for _, key := range slices.Sorted(maps.Keys(limit)) {
		left, err := resource.ParseQuantity(limit[key])
		for _, share := range shares {
			part, partErr := resource.ParseQuantity(cmp.Or(share[key], "0"))
			left.Sub(part)
			err = cmp.Or(err, partErr)
		}
		if err != nil {
			return core.Refuse(500, "ServerError", "%v", err)
		}
		if left.Sign() < 0 {
			return core.BadField("MaxLimitExceeded", field, "exceeds "+limitName+" on fields: "+key+"="+shares[0][key])
		}
	}
	return nil
}

// checkNamespaceQuota wants a namespace's quota, or else the default, to fit beside the others in its project.
func checkNamespaceQuota(s *core.Server, in object, w *core.Write) error {
	project := s.Get(kinds.Project(tree.Annotation(w.Obj, core.ProjectKey)))
	limit, share := quotaLimits(tree.Child(project, "spec.resourceQuota")), tree.Child(in, "resourceQuota")
	if len(limit) == 0 {
		return nil
	}
	if share == nil {
		share = tree.Child(project, "spec.namespaceDefaultResourceQuota")
	}
	shares := []map[string]string{quotaLimits(share)}
	if !sameKeys(shares[0], limit) {
		return core.BadField("MissingRequired", "resourceQuota", "does not have all fields defined on a project quota")
	}
	return checkFit("resourceQuota", "projectLimit", limit, append(shares, grantedShares(s, project, tree.NameOf(w.Obj))...)...)
}

// grantedShares lists the quotas in force in a project's namespaces, but for one.
func grantedShares(s *core.Server, project object, except string) (shares []map[string]string) {
	for _, r := range namespacesOf(s, project) {
		if o := s.Get(r); r.Name != except && tree.Annotation(o, namespaceStatusKey) == namespaceStatus("") {
			shares = append(shares, quotaLimits(tree.FromJSON(tree.Annotation(o, core.QuotaKey))))
		}
	}
	return shares
}

// applyQuota completes a namespace's quota and container limits from its project's defaults.
// Where the project has no quota, the namespace's own is shown but never applied. One that does not fit is refused.
func applyQuota(s *core.Server, r kinds.Ref, namespace, project object) (refusal string) {
	limits := tree.MergePatch(object{}, tree.Child(project, "spec.containerDefaultResourceLimit"))
	if tree.MergePatch(limits, tree.FromJSON(tree.Annotation(namespace, core.LimitsKey))); len(limits) > 0 {
		tree.Annotate(namespace, core.LimitsKey, tree.ToJSON(limits))
	}
	quota, hard := resourceQuotas.At(r.Name, "default-quota").In(r.Cluster), tree.Clone(tree.Child(project, "spec.namespaceDefaultResourceQuota.limit"))
	if len(hard) == 0 {
		if s.Get(quota) != nil {
			delete(tree.Child(namespace, "metadata.annotations"), core.QuotaKey)
			s.Erase(quota)
		}
		return ""
	}
	for key, value := range tree.Child(tree.FromJSON(tree.Annotation(namespace, core.QuotaKey)), "limit") {
		if hard[key] != nil {
			hard[key] = value
		}
	}
	tree.Annotate(namespace, core.QuotaKey, tree.ToJSON(object{"limit": hard}))
	shares := append(grantedShares(s, project, r.Name), quotaLimits(object{"limit": hard}))
	if checkFit("", "", quotaLimits(tree.Child(project, "spec.resourceQuota")), shares...) != nil {
		return "Resource quota exceeds project limit"
	}
	s.Ensure(quota, object{})
	s.Edit(quota, func(o object) { o["spec"] = object{"hard": kubeResourceNames(hard)} })
	return ""
}

// resetShares takes their quotas from the namespaces of a project that has none, whenever that project changes
// (pkg/controllers/managementuser/resourcequota/namespace_quota_reset.go).
func resetShares(s *core.Server, project object) {
	if tree.Get(project, "spec.resourceQuota") != nil {
		return
	}
	for _, r := range namespacesOf(s, project) {
		s.Edit(r, func(o object) { delete(tree.Child(o, "metadata.annotations"), core.QuotaKey) })
	}
}

// kubeResourceNames turns Rancher's limitsCpu into limits.cpu, and so on.
func kubeResourceNames(limit object) object {
	dotted := strings.NewReplacer("limits", "limits.", "requests", "requests.", "servicesL", "services.L", "servicesN", "services.N")
	hard := tree.MergePatch(object{}, tree.Child(limit, "extended"))
	for key, value := range limit {
		if key != "extended" {
			hard[strings.ToLower(dotted.Replace(key))] = value
		}
	}
	return hard
}

// sumQuotas writes how much of a project's quota its namespaces take.
func sumQuotas(s *core.Server, projectID string) {
	s.Edit(kinds.Project(projectID), func(project object) {
		if tree.Get(project, "spec.resourceQuota") == nil {
			return
		}
		used := object{}
		for _, share := range grantedShares(s, project, "") {
			for key, value := range share {
				sums := used
				if tree.Child(project, "spec.resourceQuota.limit.extended")[key] != nil {
					sums = tree.Branch(used, "extended")
				}
				sum, _ := resource.ParseQuantity(cmp.Or(tree.AsString(sums[key]), "0")) // We wrote it.
				if part, err := resource.ParseQuantity(value); err == nil {
					sum.Add(part)
					sums[key] = sum.String()
				}
			}
		}
		tree.Set(project, "spec.resourceQuota.usedLimit", used)
	})
}
