package engine

import (
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Desired returns what Patch would make of Live, or nil if it would write nothing.
func (v *Subject) Desired() (rancher.Object, error) { return v.desired(v.inputs) }

// desired returns what the live object should become, or nil if it is that already.
func (v *Subject) desired(inputs property.Map) (rancher.Object, error) {
	tree := v.resource.inputs()
	inputs = v.withIgnoredChanges(inputs)
	merge := func(with func(live map[string]any, old, next property.Map) (map[string]any, error)) (rancher.Object, error) {
		written, failed := unfinished(v.stored)
		merged, err := with(v.Live.Clone(), tree.WithRequestsMade(v.oldInputs, written, inputs), inputs)
		if failed && err == nil {
			merged, err = with(merged, v.written(), inputs)
		}
		if err != nil {
			return nil, err
		}
		return merged, v.toWire(merged)
	}
	desired, err := merge(tree.Merge)
	if err != nil || reflect.DeepEqual(desired, v.Live) {
		return nil, err
	}
	// Rancher wants the credentials that it never returns in every write.
	return merge(tree.MergeResending)
}

// withIgnoredChanges puts the live values at the paths of `ignoreChanges`, where Pulumi put the old ones.
func (v *Subject) withIgnoredChanges(inputs property.Map) property.Map {
	if len(v.ignoreChanges) == 0 {
		return inputs
	}
	live := resource.ToResourcePropertyMap(v.resource.inputs().Project(inputs, v.observed()))
	wanted := resource.ToResourcePropertyMap(inputs)
	for _, text := range v.ignoreChanges {
		// Pulumi has refused a path that does not parse, and one that does not fit is left as declared.
		if path, err := resource.ParsePropertyPath(text); err == nil {
			path.Reset(live, wanted)
		}
	}
	return resource.FromResourcePropertyMap(wanted)
}
