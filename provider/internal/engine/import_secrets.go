package engine

import (
	"cmp"
	"regexp"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// bootData matches the names that clouds have for what a machine runs on its first boot.
var bootData = regexp.MustCompile(`(?i)userdata|customdata|cloudconfig|cloudinit`)

// isFreeForm reports whether a field holds a document of the user's own, such as a manifest or chart values.
func isFreeForm(f *shape.Field) bool {
	return f.Format == "yaml" || f.Format == "yamltext" || f.Kind == shape.Any || f.Kind == shape.Map && f.Elem.Kind == shape.Any ||
		f.Kind == shape.String && bootData.MatchString(f.Name)
}

// concealFreeForm makes each free-form value secret. An import has no program to say which of them hold a password.
func concealFreeForm(f *shape.Field, v property.Value) property.Value {
	switch {
	case f == nil || v.IsNull() || v.IsString() && v.AsString() == "" || v.IsMap() && v.AsMap().Len() == 0:
	case f.Volatile: // a controller's report, not the user's text
	case isFreeForm(f):
		return v.WithSecret(true)
	default:
		return withChildren(v, func(name string, child property.Value) property.Value {
			return concealFreeForm(cmp.Or(f.Elem, f.Child(name)), child)
		})
	}
	return v
}

// markEachText marks the texts inside a secret map or list. Pulumi's code generator (generateValue in pkg/importer/hcl2.go)
// keeps the mark of a text alone, and a program without any would put a manifest into state in the clear.
func markEachText(v property.Value, inSecret bool) property.Value {
	inSecret = inSecret || v.Secret()
	if v.IsString() {
		return v.WithSecret(inSecret)
	}
	return withChildren(v, func(_ string, child property.Value) property.Value { return markEachText(child, inSecret) })
}

// withChildren replaces each entry of a map, or each item of a list, which has no name.
func withChildren(v property.Value, replace func(name string, child property.Value) property.Value) property.Value {
	switch {
	case v.IsMap():
		children := v.AsMap().AsMap()
		for name, child := range children {
			children[name] = replace(name, child)
		}
		return property.WithGoValue(v, children)
	case v.IsArray():
		items := v.AsArray().AsSlice()
		for i, item := range items {
			items[i] = replace("", item)
		}
		return property.WithGoValue(v, items)
	}
	return v
}
