package rancher

import "cmp"

// Object is a JSON object from any of Rancher's APIs. Nested values are map[string]any and []any,
// and numbers are int64 or float64. Getters give the zero value for a path that is absent or
// holds another type, and work on a nil Object.
type Object map[string]any

// Get returns the value at path.
func (o Object) Get(path ...string) any {
	if o == nil {
		return nil
	}
	var value any = map[string]any(o)
	for _, key := range path {
		value = asObject(value)[key]
	}
	return value
}

// String returns the string at path.
func (o Object) String(path ...string) string {
	text, _ := o.Get(path...).(string)
	return text
}

// Bool returns the boolean at path.
func (o Object) Bool(path ...string) bool {
	flag, _ := o.Get(path...).(bool)
	return flag
}

// Int returns the number at path, without its fraction.
func (o Object) Int(path ...string) int64 {
	switch number := o.Get(path...).(type) {
	case int64:
		return number
	case int:
		return int64(number)
	case float64:
		return int64(number)
	}
	return 0
}

// Map returns the object at path, which shares its storage with o.
func (o Object) Map(path ...string) Object {
	return asObject(o.Get(path...))
}

// List returns the objects in the list at path, which share their storage with o.
func (o Object) List(path ...string) []Object {
	var objects []Object
	for _, item := range asList(o.Get(path...)) {
		if object := asObject(item); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

// Strings returns the strings in the list at path.
func (o Object) Strings(path ...string) []string {
	var texts []string
	for _, item := range asList(o.Get(path...)) {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// UID tells an object from any other that has had its name. Norman calls it uuid.
func (o Object) UID() string { return cmp.Or(o.String("metadata", "uid"), o.String("uuid")) }

// Condition returns the condition of that type, or nil. Norman keeps conditions outside status.
func (o Object) Condition(conditionType string) Object {
	return Find(append(o.List("status", "conditions"), o.List("conditions")...), conditionType, "type")
}

// IsReconciled reports whether a Kubernetes object's controller has acted on the latest change to its spec.
func (o Object) IsReconciled() bool {
	return o.Int("status", "observedGeneration") >= o.Int("metadata", "generation")
}

// Find returns the first of the objects that has this text at path, or nil.
func Find(objects []Object, text string, path ...string) Object {
	for _, object := range objects {
		if object.String(path...) == text {
			return object
		}
	}
	return nil
}

// Pluck returns the string at path in each of the objects.
func Pluck(objects []Object, path ...string) []string {
	texts := make([]string, len(objects))
	for i, object := range objects {
		texts[i] = object.String(path...)
	}
	return texts
}

// Set stores value at path, and makes the parents that are missing. It does nothing to a nil Object.
func (o Object) Set(value any, path ...string) {
	if o == nil || len(path) == 0 {
		return
	}
	key := path[0]
	if len(path) == 1 {
		o[key] = plain(value)
		return
	}
	if o.Map(key) == nil {
		o[key] = map[string]any{}
	}
	o.Map(key).Set(value, path[1:]...)
}

// Delete removes the value at path.
func (o Object) Delete(path ...string) {
	if last := len(path) - 1; last >= 0 {
		delete(o.Map(path[:last]...), path[last])
	}
}

// Clone returns a deep copy.
func (o Object) Clone() Object {
	return asObject(clone(o))
}

func clone(value any) any {
	value = plain(value)
	if object := asObject(value); object != nil {
		return convertMap(object, clone)
	}
	if list := asList(value); list != nil {
		return convertList(list, clone)
	}
	return value
}

// plain gives the Go types that are handy for writing an object the form that decoding gives.
func plain(value any) any {
	switch typed := value.(type) {
	case Object:
		return map[string]any(typed)
	case map[string]string:
		return convertMap(typed, plain)
	case []Object:
		return convertList(typed, plain)
	case []map[string]any:
		return convertList(typed, plain)
	case []string:
		return convertList(typed, plain)
	case int:
		return int64(typed)
	}
	return value
}

func asObject(value any) Object {
	object, _ := plain(value).(map[string]any)
	return object
}

func asList(value any) []any {
	list, _ := plain(value).([]any)
	return list
}

func convertMap[T any](entries map[string]T, convert func(any) any) map[string]any {
	converted := make(map[string]any, len(entries))
	for key, value := range entries {
		converted[key] = convert(value)
	}
	return converted
}

func convertList[T any](items []T, convert func(any) any) []any {
	converted := make([]any, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
