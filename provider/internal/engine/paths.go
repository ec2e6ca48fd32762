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
	for i, element := range v.AsArray().All {
		if index, isIndex := segments[0].(property.IndexSegment); (!isIndex || index.Index() == i) && unknownAt(element, segments[1:]) {
			return true
		}
	}
	return false
}

func anyChanged(changes []shape.Change, paths []string) bool {
	for _, path := range paths {
		segments := segmentsOf(path)
		if slices.ContainsFunc(changes, func(change shape.Change) bool { return overlaps(change.Path, segments) }) {
			return true
		}
	}
	return false
}

// overlaps reports whether one of the two paths starts with the other.
func overlaps(path property.Path, segments []property.GlobSegment) bool {
	for i, segment := range slices.Collect(path.AsGlob().Segments) {
		if i < len(segments) && segments[i] != segment && segments[i] != property.Splat {
			return false
		}
	}
	return true
}
