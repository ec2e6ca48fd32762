package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// checkProjectQuota wants the quota and the namespace default together, on the same resources, the one within the other.
func checkProjectQuota(project object) error {
	const total, each = "resourceQuota", "namespaceDefaultResourceQuota"
	limit, share := quotaLimits(child(project, "spec."+total)), quotaLimits(child(project, "spec."+each))
	switch {
	case len(limit) > 0 && len(share) == 0:
		return badField("MissingRequired", each, "")
	case len(limit) == 0 && len(share) > 0:
		return badField("MissingRequired", total, "")
	case !sameKeys(limit, share):
		return badField("MissingRequired", each, "does not have all fields defined on a "+total)
	}
	return checkFit(each, total, limit, share)
}

// quotaLimits flattens a quota's limits, the extended ones too.
func quotaLimits(quota object) map[string]string {
	limits := map[string]string{}
	for _, entries := range []object{child(quota, "limit"), child(quota, "limit.extended")} {
		for key, value := range entries {
			if text := asString(value); text != "" && key != "type" {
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
			return refuse(500, "ServerError", "%v", err)
		}
		if left.Sign() < 0 {
			return badField("MaxLimitExceeded", field, "exceeds "+limitName+" on fields: "+key+"="+shares[0][key])
		}
	}
	return nil
}

// checkNamespaceQuota wants a namespace's quota, or else the default, to fit beside the others in its project.
func (s *Server) checkNamespaceQuota(in object, w *write) error {
	project := s.get(projectRef(annotation(w.obj, projectKey)))
	limit, share := quotaLimits(child(project, "spec.resourceQuota")), child(in, "resourceQuota")
	if len(limit) == 0 {
		return nil
	}
	if share == nil {
		share = child(project, "spec.namespaceDefaultResourceQuota")
	}
	shares := []map[string]string{quotaLimits(share)}
	if !sameKeys(shares[0], limit) {
		return badField("MissingRequired", "resourceQuota", "does not have all fields defined on a project quota")
	}
	return checkFit("resourceQuota", "projectLimit", limit, append(shares, s.grantedShares(project, nameOf(w.obj))...)...)
}

// grantedShares lists the quotas in force in a project's namespaces, but for one.
func (s *Server) grantedShares(project object, except string) (shares []map[string]string) {
	for _, r := range s.namespacesOf(project) {
		if o := s.get(r); r.name != except && annotation(o, namespaceStatusKey) == namespaceStatus("") {
			shares = append(shares, quotaLimits(fromJSON(annotation(o, quotaKey))))
		}
	}
	return shares
}

// applyQuota completes a namespace's quota and container limits from its project's defaults.
// Where the project has no quota, the namespace's own is shown but never applied. One that does not fit is refused.
func (s *Server) applyQuota(r ref, namespace, project object) (refusal string) {
	limits := mergePatch(object{}, child(project, "spec.containerDefaultResourceLimit"))
	if mergePatch(limits, fromJSON(annotation(namespace, limitsKey))); len(limits) > 0 {
		annotate(namespace, limitsKey, toJSON(limits))
	}
	quota, hard := resourceQuotas.at(r.name, "default-quota").in(r.cluster), clone(child(project, "spec.namespaceDefaultResourceQuota.limit"))
	if len(hard) == 0 {
		if s.get(quota) != nil {
			delete(child(namespace, "metadata.annotations"), quotaKey)
			s.erase(quota)
		}
		return ""
	}
	for key, value := range child(fromJSON(annotation(namespace, quotaKey)), "limit") {
		if hard[key] != nil {
			hard[key] = value
		}
	}
	annotate(namespace, quotaKey, toJSON(object{"limit": hard}))
	shares := append(s.grantedShares(project, r.name), quotaLimits(object{"limit": hard}))
	if checkFit("", "", quotaLimits(child(project, "spec.resourceQuota")), shares...) != nil {
		return "Resource quota exceeds project limit"
	}
	s.ensure(quota, object{})
	s.edit(quota, func(o object) { o["spec"] = object{"hard": kubeResourceNames(hard)} })
	return ""
}

// kubeResourceNames turns Rancher's limitsCpu into limits.cpu, and so on.
func kubeResourceNames(limit object) object {
	dotted := strings.NewReplacer("limits", "limits.", "requests", "requests.", "servicesL", "services.L", "servicesN", "services.N")
	hard := mergePatch(object{}, child(limit, "extended"))
	for key, value := range limit {
		if key != "extended" {
			hard[strings.ToLower(dotted.Replace(key))] = value
		}
	}
	return hard
}

// sumQuotas writes how much of a project's quota its namespaces take.
func (s *Server) sumQuotas(projectID string) {
	s.edit(projectRef(projectID), func(project object) {
		if get(project, "spec.resourceQuota") == nil {
			return
		}
		used := object{}
		for _, share := range s.grantedShares(project, "") {
			for key, value := range share {
				sums := used
				if child(project, "spec.resourceQuota.limit.extended")[key] != nil {
					sums = branch(used, "extended")
				}
				sum, _ := resource.ParseQuantity(cmp.Or(asString(sums[key]), "0")) // We wrote it.
				if part, err := resource.ParseQuantity(value); err == nil {
					sum.Add(part)
					sums[key] = sum.String()
				}
			}
		}
		set(project, "spec.resourceQuota.usedLimit", used)
	})
}
