package providertest

import (
	"fmt"
	"maps"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Props are inputs as a program gives them: scalars, slices, maps, Secret(...) and Unknown.
type Props map[string]any

// Unknown is an output that a preview does not know yet.
var Unknown = shape.Unknown

// Secret marks a value secret.
func Secret(value any) property.Value { return toValue(value).WithSecret(true) }

// With returns a copy with these properties changed. Nil drops one.
func (p Props) With(changes Props) Props {
	changed := Props{}
	maps.Copy(changed, p)
	maps.Copy(changed, changes)
	maps.DeleteFunc(changed, func(_ string, value any) bool { return value == nil })
	return changed
}

// Map converts to Pulumi's form.
func (p Props) Map() property.Map { return toValue(p).AsMap() }

// PropsOf returns the program that declares exactly these values.
func PropsOf(values property.Map) Props {
	props := Props{}
	for name, value := range values.All {
		props[name] = value
	}
	return props
}

func toValue(value any) property.Value {
	if converted, err := property.Any(value); err == nil {
		return converted
	}
	switch v := reflect.ValueOf(value); {
	case v.Type() == reflect.TypeFor[property.Value]():
		return value.(property.Value)
	case v.CanInt():
		return property.New(float64(v.Int()))
	case v.Kind() == reflect.Slice:
		list := make([]property.Value, v.Len())
		for i := range list {
			list[i] = toValue(v.Index(i).Interface())
		}
		return property.New(list)
	case v.Kind() == reflect.Map:
		object := map[string]property.Value{}
		for key, item := range v.Seq2() {
			object[key.String()] = toValue(item.Interface())
		}
		return property.New(object)
	}
	panic(fmt.Sprintf("providertest: %T cannot be an input", value))
}

// Values reads outputs by Pulumi's paths, such as `rkeConfig.machinePools[0].name`.
type Values struct{ property.Map }

// At returns the value at path, marked secret if anything above it is. It is null if there is none.
func (v Values) At(path string) property.Value {
	var parsed property.Path
	if err := parsed.UnmarshalText([]byte(path)); err != nil {
		panic(err)
	}
	value := property.New(v.Map)
	for segment := range parsed.Segments {
		child, _ := property.PathFromSegments(segment).Get(value)
		value = child.WithSecret(child.Secret() || value.Secret())
	}
	return value
}

// String returns the text at path, or "".
func (v Values) String(path string) string {
	text, _ := v.Plain(path).(string)
	return text
}

// Plain returns the value at path without marks: nil, string, bool, int, float64, []any or map[string]any.
func (v Values) Plain(path string) any { return plain(v.At(path)) }

func plain(v property.Value) any {
	switch {
	case v.IsString():
		return v.AsString()
	case v.IsBool():
		return v.AsBool()
	case v.IsNumber() && v.AsNumber() == float64(int(v.AsNumber())):
		return int(v.AsNumber())
	case v.IsNumber():
		return v.AsNumber()
	case v.IsArray():
		list := []any{}
		for _, item := range v.AsArray().All {
			list = append(list, plain(item))
		}
		return list
	case v.IsMap():
		object := map[string]any{}
		for key, item := range v.AsMap().All {
			object[key] = plain(item)
		}
		return object
	}
	return nil
}
