// Package tree reads and edits JSON objects by dotted paths.
package tree

import "strings"

// Object is a JSON object. A stored one is never changed in place: clone it first.
type Object = map[string]any

// Get returns the value at a dotted path, or nil.
func Get(o Object, path string) any {
	for {
		key, rest, nested := strings.Cut(path, ".")
		if !nested {
			return o[key]
		}
		o, path = AsObject(o[key]), rest
	}
}

// AsObject returns the value if it is an object, or nil.
func AsObject(v any) Object { o, _ := v.(Object); return o }

// AsString returns the value if it is text, or "".
func AsString(v any) string { s, _ := v.(string); return s }

// Str returns the text at a path, or "".
func Str(o Object, path string) string { return AsString(Get(o, path)) }

// Child returns the object at a path, or nil.
func Child(o Object, path string) Object { return AsObject(Get(o, path)) }

// Flag reports whether the value at a path is true.
func Flag(o Object, path string) bool { return Get(o, path) == true }

// Items returns the list at a path, or nil.
func Items(o Object, path string) []any { l, _ := Get(o, path).([]any); return l }

// Num returns the whole number at a path, or zero.
func Num(o Object, path string) int64 { n, _ := Get(o, path).(float64); return int64(n) }

// Children returns the objects in the list at a path.
func Children(o Object, path string) []Object {
	var all []Object
	for _, item := range Items(o, path) {
		if c := AsObject(item); c != nil {
			all = append(all, c)
		}
	}
	return all
}

// Texts returns the list at a path, as text.
func Texts(o Object, path string) []string {
	var all []string
	for _, item := range Items(o, path) {
		all = append(all, AsString(item))
	}
	return all
}

// Branch returns the object at a dotted path, and makes it if it is missing.
func Branch(o Object, path string) Object {
	for key := range strings.SplitSeq(path, ".") {
		if AsObject(o[key]) == nil {
			o[key] = Object{}
		}
		o = AsObject(o[key])
	}
	return o
}

// Set stores a copy of the value at a dotted path. Nil removes what is there.
func Set(o Object, path string, value any) {
	value = CopyOf(value)
	i := strings.LastIndex(path, ".")
	switch {
	case i >= 0 && value == nil:
		delete(Child(o, path[:i]), path[i+1:])
	case i >= 0:
		Branch(o, path[:i])[path[i+1:]] = value
	case value == nil:
		delete(o, path)
	default:
		o[path] = value
	}
}

// Fill sets the path unless it has a value.
func Fill(o Object, path string, value any) {
	if Get(o, path) == nil {
		Set(o, path, value)
	}
}

// Clone copies an object deeply.
func Clone(o Object) Object { return AsObject(CopyOf(o)) }

// CopyOf copies deeply, into the types that decoding JSON yields.
func CopyOf(value any) any {
	switch v := value.(type) {
	case Object:
		if v == nil {
			return nil
		}
		c := make(Object, len(v))
		for key, item := range v {
			c[key] = CopyOf(item)
		}
		return c
	case []any:
		return CopyList(v)
	case []string:
		return CopyList(v)
	case []Object:
		return CopyList(v)
	case int:
		return float64(v)
	case int64:
		return float64(v)
	}
	return value
}

// CopyList copies a list deeply, into the type that decoding JSON yields.
func CopyList[T any](list []T) []any {
	c := make([]any, len(list))
	for i, item := range list {
		c[i] = CopyOf(item)
	}
	return c
}

// MergePatch applies RFC 7386 in place.
func MergePatch(o, patch Object) Object {
	for key, value := range patch {
		switch nested := AsObject(value); {
		case value == nil:
			delete(o, key)
		case nested != nil:
			if AsObject(o[key]) == nil {
				o[key] = Object{}
			}
			MergePatch(AsObject(o[key]), nested)
		default:
			o[key] = value
		}
	}
	return o
}
