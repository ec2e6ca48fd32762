package projects

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// validateQuota makes in a preview the checks that Rancher's webhook makes on a project.
func validateQuota(_ context.Context, check *engine.Check[ProjectArgs]) {
	validateContainerLimits(check, check.Args.ContainerResourceLimit)
	quota := check.Args.ResourceQuota
	if quota == nil || !check.Known("resourceQuota") {
		return
	}
	total, share := quantities(shape.FromStruct(quota.ProjectLimit)), quantities(shape.FromStruct(quota.NamespaceDefaultLimit))
	for key, limit := range total {
		if each, isSet := share[key]; !isSet {
			check.Fail("resourceQuota.namespaceDefaultLimit."+key, "is required, since projectLimit has it")
		} else if each.Cmp(limit) > 0 {
			check.Fail("resourceQuota.namespaceDefaultLimit."+key, "%s is above the project's limit; the most is %s", &each, &limit)
		}
	}
	for key := range share {
		if _, isSet := total[key]; !isSet {
			check.Fail("resourceQuota.projectLimit."+key, "is required, since namespaceDefaultLimit has it")
		}
	}
}

func validateContainerLimits[A any](check *engine.Check[A], limits *ContainerLimits) {
	given := quantities(shape.FromStruct(limits))
	for _, kind := range []string{"Cpu", "Memory"} {
		request := given["requests"+kind]
		if limit, isSet := given["limits"+kind]; isSet && request.Cmp(limit) > 0 {
			check.Fail("containerResourceLimit.requests"+kind, "%s is above limits%s; the most is %s", &request, kind, &limit)
		}
	}
}

// quantities returns the limits that are set, by their path.
func quantities(limits property.Map) map[string]resource.Quantity {
	found := map[string]resource.Quantity{}
	for name, value := range limits.All {
		if value.IsMap() {
			for key, quantity := range quantities(value.AsMap()) {
				found[shape.PathText(property.Path{}.AppendKey(name).AppendKey(key))] = quantity
			}
		} else if quantity, err := resource.ParseQuantity(strings.TrimSpace(value.AsString())); err == nil {
			found[name] = quantity
		}
	}
	return found
}
