package patches

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

var (
	escape   = strings.NewReplacer("~", "~0", "/", "~1")
	unescape = strings.NewReplacer("~0", "~", "~1", "/")
)

// pointer spells a path as RFC 6901 does.
func pointer(path []string) string {
	var text strings.Builder
	for _, key := range path {
		text.WriteString("/" + escape.Replace(key))
	}
	return text.String()
}

func pathOf(pointer string) (path []string) {
	for key := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		path = append(path, unescape.Replace(key))
	}
	return path
}

// pathsIn lists an object's fields, each block before what it holds. A list is one field.
func pathsIn(object rancher.Object, parent []string) (paths [][]string) {
	for key := range object {
		path := append(slices.Clip(parent), key)
		paths = append(append(paths, path), pathsIn(object.Map(key), path)...)
	}
	return paths
}

func declares(object rancher.Object, path []string) bool {
	last := len(path) - 1
	_, declared := object.Map(path[:last]...)[path[last]]
	return declared
}

// Declared returns a copy of the fields that the program sets.
func Declared[A, S any](v *engine.View[A, S]) rancher.Object {
	declared, _ := v.Encode() // the write reports what cannot be encoded
	return declared.Clone()
}

// Narrow ends an operation. It keeps the fields that are not declared, which may hold credentials, out of state.
func Narrow[A, S any](v *engine.View[A, S]) {
	if v.Live != nil {
		v.Live = only(Declared(v), v.Live)
	}
}

func only(declared, live rancher.Object) rancher.Object {
	part := rancher.Object{}
	for key := range declared {
		if declared.Map(key) != nil && live.Map(key) != nil {
			part.Set(only(declared.Map(key), live.Map(key)), key)
		} else if live[key] != nil {
			part[key] = live[key]
		}
	}
	return part
}
