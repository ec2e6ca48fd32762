package engine

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// segmentsOf parses a path that a resource's code gives, so a wrong one is a programming error.
func segmentsOf(path string) []property.GlobSegment {
	var glob property.Glob
	if err := glob.UnmarshalText([]byte(path)); err != nil {
		panic(fmt.Sprintf("engine: %q is not a property path: %v", path, err))
	}
	return slices.Collect(glob.Segments)
}

func allKnown(inputs property.Map, paths []string) bool {
	return !slices.ContainsFunc(paths, func(path string) bool { return unknownAt(property.New(inputs), segmentsOf(path)) })
}

func unknownAt(v property.Value, segments []property.GlobSegment) bool {
	if len(segments) == 0 || v.IsComputed() {
		return v.HasComputed()
	}
	if key, isKey := segments[0].(property.KeySegment); isKey {
		return v.IsMap() && unknownAt(v.AsMap().Get(key.Key()), segments[1:])
	}
	if !v.IsArray() {
		return v.HasComputed()
	}
	list := v.AsArray()
	if index, isIndex := segments[0].(property.IndexSegment); isIndex {
		return index.Index() < list.Len() && unknownAt(list.Get(index.Index()), segments[1:])
	}
	for _, element := range list.All {
		if unknownAt(element, segments[1:]) {
			return true
		}
	}
	return false
}

// changeTree holds the paths of changes, so that asking after one costs the same however many there are.
// It is nil where nothing changes.
type changeTree struct {
	whole bool
	parts map[property.GlobSegment]*changeTree
}

func treeOf(changes []shape.Change) (root *changeTree) {
	if len(changes) > 0 {
		root = &changeTree{}
	}
	for _, change := range changes {
		node := root
		for segment := range change.Path.AsGlob().Segments {
			node = node.grow(segment)
		}
		node.whole = true
	}
	return root
}

func (t *changeTree) grow(segment property.GlobSegment) *changeTree {
	if t.parts == nil {
		t.parts = map[property.GlobSegment]*changeTree{}
	}
	if t.parts[segment] == nil {
		t.parts[segment] = &changeTree{}
	}
	return t.parts[segment]
}

// touches reports whether a change is at, under or above one of the paths.
func (t *changeTree) touches(paths []string) bool {
	return t != nil && slices.ContainsFunc(paths, func(path string) bool { return t.reaches(segmentsOf(path)) })
}

func (t *changeTree) reaches(segments []property.GlobSegment) bool {
	switch {
	case t == nil:
		return false
	case t.whole || len(segments) == 0:
		return true
	case segments[0] != property.Splat:
		return t.parts[segments[0]].reaches(segments[1:])
	}
	for _, part := range t.parts {
		if part.reaches(segments[1:]) {
			return true
		}
	}
	return false
}
