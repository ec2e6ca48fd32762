package manifests

import (
	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
)

// longestNames are the limits of kinds whose names go, with a suffix, into labels or host names.
var longestNames = map[string]int{"batch/CronJob": 52, "batch/Job": 63, "apps/StatefulSet": 63}

// takesName applies the rules in Kubernetes' pkg/apis/*/validation. Custom kinds have that of a subdomain, as most do.
func takesName(object ManifestArgs, name string) bool {
	kind := object.group() + "/" + object.Kind
	switch {
	case object.group() == "rbac.authorization.k8s.io" || kind == "policy/PodDisruptionBudget":
		return len(content.IsPathSegmentName(name)) == 0
	case kind == "/Service":
		return len(validation.IsDNS1035Label(name)) == 0
	case kind == "/Namespace":
		return len(validation.IsDNS1123Label(name)) == 0
	}
	longest, limited := longestNames[kind]
	return len(validation.IsDNS1123Subdomain(name)) == 0 && (!limited || len(name) <= longest)
}
