package sandbox

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"strings"
)

// object is a JSON object. A stored one is never changed in place: clone it first.
type object = map[string]any

// get returns the value at a dotted path, or nil.
func get(o object, path string) any {
	for {
		key, rest, nested := strings.Cut(path, ".")
		if !nested {
			return o[key]
		}
		o, path = asObject(o[key]), rest
	}
}

func asObject(v any) object { o, _ := v.(object); return o }
func asString(v any) string { s, _ := v.(string); return s }

func str(o object, path string) string   { return asString(get(o, path)) }
func child(o object, path string) object { return asObject(get(o, path)) }
func flag(o object, path string) bool    { return get(o, path) == true }
func items(o object, path string) []any  { l, _ := get(o, path).([]any); return l }
func num(o object, path string) int64    { n, _ := get(o, path).(float64); return int64(n) }

func children(o object, path string) []object {
	var all []object
	for _, item := range items(o, path) {
		if c := asObject(item); c != nil {
			all = append(all, c)
		}
	}
	return all
}

func texts(o object, path string) []string {
	var all []string
	for _, item := range items(o, path) {
		all = append(all, asString(item))
	}
	return all
}

// branch returns the object at a dotted path, and makes it if it is missing.
func branch(o object, path string) object {
	for key := range strings.SplitSeq(path, ".") {
		if asObject(o[key]) == nil {
			o[key] = object{}
		}
		o = asObject(o[key])
	}
	return o
}

// set stores a copy of the value at a dotted path. Nil removes what is there.
func set(o object, path string, value any) {
	value = copyOf(value)
	i := strings.LastIndex(path, ".")
	switch {
	case i >= 0 && value == nil:
		delete(child(o, path[:i]), path[i+1:])
	case i >= 0:
		branch(o, path[:i])[path[i+1:]] = value
	case value == nil:
		delete(o, path)
	default:
		o[path] = value
	}
}

// fill sets the path unless it has a value.
func fill(o object, path string, value any) {
	if get(o, path) == nil {
		set(o, path, value)
	}
}

func clone(o object) object { return asObject(copyOf(o)) }

// copyOf copies deeply, into the types that decoding JSON yields.
func copyOf(value any) any {
	switch v := value.(type) {
	case object:
		if v == nil {
			return nil
		}
		c := make(object, len(v))
		for key, item := range v {
			c[key] = copyOf(item)
		}
		return c
	case []any:
		return copyList(v)
	case []string:
		return copyList(v)
	case []object:
		return copyList(v)
	case int:
		return float64(v)
	case int64:
		return float64(v)
	}
	return value
}

func copyList[T any](list []T) []any {
	c := make([]any, len(list))
	for i, item := range list {
		c[i] = copyOf(item)
	}
	return c
}

// mergePatch applies RFC 7386 in place.
func mergePatch(o, patch object) object {
	for key, value := range patch {
		switch nested := asObject(value); {
		case value == nil:
			delete(o, key)
		case nested != nil:
			if asObject(o[key]) == nil {
				o[key] = object{}
			}
			mergePatch(asObject(o[key]), nested)
		default:
			o[key] = value
		}
	}
	return o
}

func nameOf(o object) string      { return str(o, "metadata.name") }
func namespaceOf(o object) string { return str(o, "metadata.namespace") }
func deleting(o object) bool      { return get(o, "metadata.deletionTimestamp") != nil }

func label(o object, key string) string      { return asString(child(o, "metadata.labels")[key]) }
func annotation(o object, key string) string { return asString(child(o, "metadata.annotations")[key]) }
func setLabel(o object, key, value string)   { branch(o, "metadata.labels")[key] = value }
func annotate(o object, key, value string)   { branch(o, "metadata.annotations")[key] = value }

func toJSON(v any) string {
	text, _ := json.Marshal(v) // Only decoded JSON and literals come here.
	return string(text)
}

// fromJSON returns nil for text that is not a JSON object.
func fromJSON(text string) object {
	var o object
	if json.Unmarshal([]byte(text), &o) != nil {
		return nil
	}
	return o
}

func encode(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func decode(v any) string {
	text, _ := base64.StdEncoding.DecodeString(asString(v)) // Secrets are validated when written.
	return string(text)
}

// random returns n characters of the alphabet that Kubernetes uses for generated names.
func random(n int) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	text := make([]byte, n)
	for i := range text {
		text[i] = alphabet[rand.IntN(len(alphabet))]
	}
	return string(text)
}
