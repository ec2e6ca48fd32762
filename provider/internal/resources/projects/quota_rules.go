package projects

import (
	"context"
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// validateQuota makes in a preview the checks that Rancher's webhook makes on a project.
func validateQuota(_ context.Context, check *engine.Check[ProjectArgs]) {
	validateContainerLimits(check, check.Args.ContainerResourceLimit)
	quota := check.Args.ResourceQuota
	if quota == nil || !check.Known("resourceQuota") {
		return
	}
	total, share := onWire(quota.ProjectLimit), onWire(quota.NamespaceDefaultLimit)
	for _, key := range limitsIn(total) {
		if each, limit := key.in(share), key.in(total); !key.isIn(share) {
			check.Fail("resourceQuota.namespaceDefaultLimit."+key.String(), "is required, since projectLimit has it")
		} else if each.Cmp(limit) > 0 {
			check.Fail("resourceQuota.namespaceDefaultLimit."+key.String(), "%s is above the project's limit; the most is %s", &each, &limit)
		}
	}
	for _, key := range limitsIn(share) {
		if !key.isIn(total) {
			check.Fail("resourceQuota.projectLimit."+key.String(), "is required, since namespaceDefaultLimit has it")
		}
	}
}

func validateContainerLimits[A any](check *engine.Check[A], limits *ContainerLimits) {
	given := onWire(limits)
	for _, kind := range []string{"Cpu", "Memory"} {
		request, limit := limitKey{"requests" + kind}.in(given), limitKey{"limits" + kind}
		if most := limit.in(given); limit.isIn(given) && request.Cmp(most) > 0 {
			check.Fail("containerResourceLimit.requests"+kind, "%s is above %s; the most is %s", &request, limit, &most)
		}
	}
}

// onWire returns the limits that are set, as Rancher has them.
func onWire[T any](limits T) rancher.Object {
	wire, _ := shape.Of[T]().Encode(shape.FromStruct(limits)) // a quantity is sent as the text that it is
	return wire
}

// limitKey is the path of one limit, such as {"pods"} or {"extended", "requests.nvidia.com/gpu"}.
type limitKey []string

// limitsIn lists the limits that are set, in order.
func limitsIn(limits rancher.Object) (keys []limitKey) {
	for _, name := range slices.Sorted(maps.Keys(limits)) {
		if limits.String(name) != "" && name != "type" { // Norman adds a type to every object
			keys = append(keys, limitKey{name})
		}
		for _, inner := range limitsIn(limits.Map(name)) {
			keys = append(keys, append(limitKey{name}, inner...))
		}
	}
	return keys
}

func (key limitKey) isIn(limits rancher.Object) bool { return limits.String(key...) != "" }

// in returns the limit's amount, which is zero if it is not set.
func (key limitKey) in(limits rancher.Object) resource.Quantity {
	amount, _ := resource.ParseQuantity(limits.String(key...))
	return amount
}

// copy carries the limit over, if it is set.
func (key limitKey) copy(from, to rancher.Object) {
	if key.isIn(from) {
		to.Set(from.String(key...), key...)
	}
}

func (key limitKey) String() string {
	var path property.Path
	for _, part := range key {
		path = path.AppendKey(part)
	}
	return shape.PathText(path)
}
