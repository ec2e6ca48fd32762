package shape

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// countsAsUnset reports whether v is the empty value of an optional field: what an unset variable gives, and what
// programs that came from Terraform write for "unset".
func (f *Field) countsAsUnset(v property.Value) bool {
	if !f.Optional || f.KeepEmpty {
		return false
	}
	if f.OmitZero {
		number, isNumber := f.coerce(v)
		return isNumber && number.AsNumber() == 0
	}
	return f.isEmptyText(v)
}

var pemFormats = []string{"pem", "encodedpem", "decodedpem", "der"}

// isEmptyText takes a file of PEM with nothing but a newline for empty too.
func (f *Field) isEmptyText(v property.Value) bool {
	return f.Kind == String && v.IsString() && (v.AsString() == "" || slices.Contains(pemFormats, f.Format) && CleanPEM(v.AsString()) == "")
}

// withoutEmpties drops the properties of an object that count as unset, and the empty quantities of a map.
func (f *Field) withoutEmpties(v property.Value) property.Value {
	for _, child := range f.Fields {
		if child.countsAsUnset(entry(v, child.Name)) {
			v = property.WithGoValue(v, v.AsMap().Delete(child.Name))
		}
	}
	if f.Kind == Map && f.Elem.Format == "quantity" {
		for key, child := range entries(v).All {
			if f.Elem.isEmptyText(child) {
				v = property.WithGoValue(v, v.AsMap().Delete(key))
			}
		}
	}
	return v
}

// NewlyEmpty finds the empty texts of checked inputs that cannot count as unset, being required or in a list. One
// that identifies something is a problem, and another a warning. One that old has too is neither, since an import
// gives it for what Rancher lacks or hides.
func (f *Field) NewlyEmpty(old, next property.Map) (problems, warnings []Problem) {
	keys := map[*Field]bool{}
	f.Visit(next, func(field *Field, path property.Path, v property.Value) {
		if field.Key != "" {
			keys[field.Elem.Child(field.Key)] = true
		}
		if field.KeepEmpty || !field.isEmptyText(v) {
			return
		}
		if was, _ := path.Get(property.New(old)); field.isEmptyText(was) {
			return
		}
		if field.NonEmpty || field.Replace || keys[field] || len(field.Enum) > 0 || strings.HasPrefix(field.Format, "dns") {
			problems = append(problems, Problem{PathText(path), "cannot be empty"})
		} else {
			warnings = append(warnings, Problem{PathText(path), "is empty; if it comes from a variable, see that this is set"})
		}
	})
	return problems, warnings
}

// countsByPresence reports whether a block says something even when it is empty.
func (f *Field) countsByPresence() bool { return f.OneOf || f.Kind == Object && f.KeepEmpty }
