package guarantees

import (
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// mapValues converts each value that is set in values, children first. One that becomes null leaves its object.
func mapValues(values property.Map, convert func(property.Path, property.Value) property.Value) property.Map {
	var walk func(property.Path, property.Value) property.Value
	walk = func(path property.Path, v property.Value) property.Value {
		switch {
		case v.IsMap():
			entries := v.AsMap().AsMap()
			for key, child := range v.AsMap().AllStable {
				if entries[key] = walk(path.AppendKey(key), child); entries[key].IsNull() && !child.IsNull() {
					delete(entries, key)
				}
			}
			v = property.WithGoValue(v, property.NewMap(entries))
		case v.IsArray():
			elements := v.AsArray().AsSlice()
			for i, child := range elements {
				elements[i] = walk(path.AppendIndex(i), child)
			}
			v = property.WithGoValue(v, property.NewArray(elements))
		}
		if v.IsNull() || shape.PathText(path) == "" {
			return v
		}
		return convert(path, v)
	}
	return walk(property.Path{}, property.New(values)).AsMap()
}

// mapLeaves converts each scalar in values.
func mapLeaves(values property.Map, convert func(property.Path, property.Value) property.Value) property.Map {
	return mapValues(values, func(path property.Path, v property.Value) property.Value {
		if v.IsMap() || v.IsArray() {
			return v
		}
		return convert(path, v)
	})
}

// pathsIn lists the path of each value, at every depth.
func pathsIn(values property.Map) (paths []string) {
	mapValues(values, func(path property.Path, v property.Value) property.Value {
		paths = append(paths, shape.PathText(path))
		return v
	})
	return paths
}

func at(values property.Map, path string) property.Value {
	return providertest.Values{Map: values}.At(path)
}

func withValueAt(values property.Map, target string, value property.Value) property.Map {
	return mapValues(values, func(path property.Path, v property.Value) property.Value {
		if shape.PathText(path) == target {
			return value
		}
		return v
	})
}

func requireNoChanges(t require.TestingT, changes []shape.Change, why string) {
	var paths []string
	for _, change := range changes {
		paths = append(paths, shape.PathText(change.Path))
	}
	require.Empty(t, paths, why)
}

// forEachShape tests the inputs of each resource.
func forEachShape(t *testing.T, test func(t *testing.T, kind string, tree *shape.Field)) {
	t.Helper()
	ran := tally.AtLeast(t, max(len(catalog.Resources), fewestResources), "resources")
	for _, resource := range catalog.Resources {
		ran.Run(t, resource.Named(), func(t *testing.T) { test(t, resource.Named(), resource.Signature().Inputs) })
	}
}

// A slot is a property at any depth.
type slot struct {
	*shape.Field
	path string
	// fill returns the inputs that set nothing but this property.
	fill func(property.Value) property.Map
}

// slotsOf lists the scalars.
func slotsOf(tree *shape.Field) []slot {
	return slices.DeleteFunc(scalarsAndBlocks(tree), func(s slot) bool { return s.Kind == shape.Object })
}

func blocksOf(tree *shape.Field) []slot {
	return slices.DeleteFunc(scalarsAndBlocks(tree), func(s slot) bool { return s.Kind != shape.Object })
}

func scalarsAndBlocks(tree *shape.Field) (slots []slot) {
	var walk func(*shape.Field, property.Path, func(property.Value) property.Map)
	walk = func(f *shape.Field, path property.Path, fill func(property.Value) property.Map) {
		descend := func(child *shape.Field, key string) {
			walk(child, path.AppendKey(key), func(v property.Value) property.Map { return fill(property.New(property.Map{}.Set(key, v))) })
		}
		switch f.Kind {
		case shape.Object:
			slots = append(slots, slot{f, shape.PathText(path), fill})
			for _, child := range f.Fields {
				descend(child, child.Name)
			}
		case shape.Map:
			descend(f.Elem, "key")
		case shape.List:
			walk(f.Elem, path.AppendIndex(0), func(v property.Value) property.Map { return fill(property.New([]property.Value{v})) })
		default:
			slots = append(slots, slot{f, shape.PathText(path), fill})
		}
	}
	walk(tree, property.Path{}, property.Value.AsMap)
	return slots
}
