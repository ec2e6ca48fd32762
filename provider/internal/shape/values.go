package shape

import (
	"math"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Unknown is a value that a preview cannot know yet.
var Unknown = property.New(property.Computed)

// PathText spells a path as Pulumi does, such as `rkeConfig.machinePools[0].name`.
func PathText(path property.Path) string {
	text, _ := path.MarshalText() // it has no failing case
	return string(text)
}

// Secrets returns every text that is marked secret in v.
func Secrets(v property.Value) []string { return secretsIn(v, false) }

func secretsIn(v property.Value, inSecret bool) []string {
	inSecret = inSecret || v.Secret()
	if v.IsString() && inSecret {
		return []string{v.AsString()}
	}
	var found []string
	for _, child := range entries(v).All {
		found = append(found, secretsIn(child, inSecret)...)
	}
	for _, child := range elements(v) {
		found = append(found, secretsIn(child, inSecret)...)
	}
	return found
}

// coerce converts a scalar to the field's kind, as people write `port: 443` for a string and old state
// holds "true" for a boolean.
func (f *Field) coerce(v property.Value) (property.Value, bool) {
	text, isScalar := scalarText(v)
	switch {
	case !isScalar:
		return v, false
	case f.Kind == String:
		return property.New(text), true
	case f.Kind == Bool:
		b, err := strconv.ParseBool(strings.TrimSpace(text))
		return property.New(b), err == nil
	case f.Kind == Int:
		n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
		return property.New(float64(n)), err == nil
	}
	return v, false
}

func scalarText(v property.Value) (string, bool) {
	switch {
	case v.IsString():
		return v.AsString(), true
	case v.IsBool():
		return strconv.FormatBool(v.AsBool()), true
	case v.IsNumber():
		return strconv.FormatFloat(v.AsNumber(), 'f', -1, 64), true
	}
	return "", false
}

// toJSON strips the marks from a known value. Whole numbers become int64, as in a decoded reply.
func toJSON(v property.Value) any {
	switch {
	case v.IsString():
		return v.AsString()
	case v.IsBool():
		return v.AsBool()
	case v.IsNumber():
		if n := v.AsNumber(); n == math.Trunc(n) && math.Abs(n) < math.MaxInt64 {
			return int64(n)
		}
		return v.AsNumber()
	case v.IsArray():
		return mapSlice(elements(v), toJSON)
	case v.IsMap():
		object := make(map[string]any, v.AsMap().Len())
		for key, child := range v.AsMap().All {
			object[key] = toJSON(child)
		}
		return object
	}
	return nil
}

func fromJSON(wire any) property.Value {
	switch wire := wire.(type) {
	case string:
		return property.New(wire)
	case bool:
		return property.New(wire)
	case int64:
		return property.New(float64(wire))
	case float64:
		return property.New(wire)
	case []any:
		return property.New(mapSlice(wire, fromJSON))
	case map[string]any:
		object := make(map[string]property.Value, len(wire))
		for key, child := range wire {
			object[key] = fromJSON(child)
		}
		return property.New(object)
	}
	return property.Value{}
}

// entries, entry, elements and element read any value, and find nothing in one of another type.
func entries(v property.Value) property.Map {
	if v.IsMap() {
		return v.AsMap()
	}
	return property.Map{}
}

func entry(v property.Value, key string) property.Value { return entries(v).Get(key) }

func elements(v property.Value) []property.Value {
	if v.IsArray() {
		return v.AsArray().AsSlice()
	}
	return nil
}

func element(list []property.Value, i int) property.Value {
	if i < 0 || i >= len(list) {
		return property.Value{}
	}
	return list[i]
}

func firstSet(a, b property.Value) property.Value {
	if a.IsNull() {
		return b
	}
	return a
}

// members collects the entries of an object or map, leaving out those that are unset.
type members map[string]property.Value

func (m members) put(key string, v property.Value) {
	if !v.IsNull() {
		m[key] = v
	}
}

func (m members) value() property.Value { return property.New(map[string]property.Value(m)) }

// mapSlice never returns nil, which Pulumi and JSON would take for null.
func mapSlice[T, U any](list []T, convert func(T) U) []U {
	converted := make([]U, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
