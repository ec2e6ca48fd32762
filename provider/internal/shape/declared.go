package shape

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// DefaultsKey lists, in an object of stored inputs, the properties that a provider filled in by itself.
// The bridged provider writes it at every level, and we write it for a generated name.
const DefaultsKey = "__defaults"

// Declared returns what the program itself said in stored inputs: tidied, and without empty values and
// the defaults that a provider added. A generated name stays, since the object is known by it.
func (f *Field) Declared(stored property.Map) property.Map {
	return entries((&checker{dropEmpty: true}).check(f, property.Path{}, f.withoutDefaults(property.New(stored))))
}

// IsDefaulted reports whether a provider, not the program, set this property of the stored inputs.
func IsDefaulted(stored property.Map, name string) bool {
	for _, listed := range elements(stored.Get(DefaultsKey)) {
		if listed.IsString() && listed.AsString() == name {
			return true
		}
	}
	return false
}

func (f *Field) withoutDefaults(v property.Value) property.Value {
	switch {
	case !listsDefaults(v):
	case f.Kind == List && f.Elem.Kind == Object && v.IsArray():
		return property.WithGoValue(v, mapSlice(elements(v), f.Elem.withoutDefaults))
	case f.Kind == Object && v.IsMap():
		declared := members{}
		for _, child := range f.Fields {
			if child.AutoName || !IsDefaulted(v.AsMap(), child.Name) {
				declared.put(child.Name, child.withoutDefaults(entry(v, child.Name)))
			}
		}
		return declared.value().WithSecret(v.Secret())
	}
	return v
}

// listsDefaults spares the inputs that we wrote, which mostly have none, from being copied.
func listsDefaults(v property.Value) bool {
	for key, child := range entries(v).All {
		if key == DefaultsKey || listsDefaults(child) {
			return true
		}
	}
	return slices.ContainsFunc(elements(v), listsDefaults)
}
