package shape

import (
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Importable returns the inputs that a program would need to declare a live object: what is required,
// and what differs from the defaults and is not Rancher's own.
func (f *Field) Importable(live property.Map) property.Map {
	return f.Tidy(entries(f.significant(property.New(live))))
}

// WithoutImplied drops the imported inputs that Rancher fills in by itself: an `implied` text, and a computed block that is only off.
func (f *Field) WithoutImplied(inputs property.Map) property.Map {
	text := func(name string) string {
		if value := inputs.Get(name); value.IsString() {
			return value.AsString()
		}
		return ""
	}
	off := property.New(map[string]property.Value{"enabled": property.New(false)})
	kept := inputs
	for _, child := range f.Fields {
		if child.Implied != "" && text(child.Name) == os.Expand(child.Implied, text) || child.Computed && inputs.Get(child.Name).Equals(off) {
			kept = kept.Delete(child.Name)
		}
	}
	return kept
}

func (f *Field) significant(live property.Value) property.Value {
	switch f.Kind {
	case Object:
		kept := members{}
		for _, child := range f.Fields {
			kept.put(child.Name, child.significantOrUnset(entry(live, child.Name)))
		}
		return kept.value()
	case List:
		return property.New(mapSlice(elements(live), f.Elem.significant))
	case Map:
		kept := members{}
		for key, child := range entries(live).All {
			if !f.Metadata || !IsManaged(key) {
				kept.put(key, f.Elem.significant(child))
			}
		}
		return kept.value()
	default:
		// A required credential that cannot be read back is empty, and a merge never sends that.
		return firstSet(live, f.zero())
	}
}

func (f *Field) significantOrUnset(live property.Value) property.Value {
	switch {
	case !f.Optional:
		return f.significant(live)
	case live.IsNull() || f.Alias != "" || f.Retired != "" || f.Deprecated != "":
		return property.Value{}
	}
	if kept := f.significant(live); f.countsByPresence() || !f.isBlank(kept) {
		return kept
	}
	return property.Value{}
}

// isBlank reports whether declaring v says no more than leaving the field out.
func (f *Field) isBlank(v property.Value) bool {
	switch {
	case f.isScalar():
		return f.sameScalar(v, f.Default)
	case f.Single:
		return f.Elem.isBlank(element(elements(v), 0))
	case f.Kind == Object:
		for _, child := range f.Fields {
			if given := entry(v, child.Name); !given.IsNull() && (child.Optional || !child.isBlank(given)) {
				return false
			}
		}
		return true
	}
	return entries(v).Len() == 0 && len(elements(v)) == 0
}
