package shape

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Decode reads every field that a Rancher object holds. What is absent, or of the wrong type, is unset.
func (f *Field) Decode(object map[string]any) property.Map { return entries(f.decode(object)) }

func (f *Field) decode(wire any) property.Value {
	object, isObject := wire.(map[string]any)
	switch {
	case wire == nil || f.Local || f.WriteOnly:
		return property.Value{}
	case f.isScalar():
		return f.decodeScalar(wire)
	case f.Kind == List:
		return f.decodeList(wire)
	case !isObject:
		return property.Value{}
	case f.Kind == Object:
		return f.decodeObject(object)
	case f.Kind == Map:
		decoded := members{}
		for key, child := range object {
			if !f.Metadata || !copiesObject(key) {
				decoded.put(key, f.Elem.decode(child))
			}
		}
		return decoded.value()
	case f.isInline():
		body := maps.Clone(object)
		maps.DeleteFunc(body, func(key string, _ any) bool { return slices.Contains(Envelope, key) })
		return fromJSON(body)
	}
	return fromJSON(wire)
}

// Envelope lists the keys of a Kubernetes object that free-form JSON lying directly in it does not hold.
var Envelope = []string{"apiVersion", "kind", "metadata", "status"}

func (f *Field) decodeList(wire any) property.Value {
	// Elements are never dropped, so that positions match the wire.
	list := mapSlice(f.listFromWire(wire), func(item any) property.Value {
		return firstSet(f.Elem.decode(item), firstSet(f.Elem.zero(), members{}.value()))
	})
	if f.Single && (len(list) == 0 || entries(list[0]).Len() == 0) {
		return property.Value{}
	}
	return property.New(list)
}

func (f *Field) decodeObject(object map[string]any) property.Value {
	if f.ForKind != "" && object["kind"] != f.ForKind {
		return property.Value{}
	}
	decoded := members{}
	for _, child := range f.Fields {
		decoded.put(child.Name, child.decode(wireAt(object, child.Wire)))
	}
	if len(decoded) == 0 && f.Name != "" && !f.countsByPresence() {
		return property.Value{} // Rancher reads back empty blocks that nobody set
	}
	return decoded.value()
}

func wireAt(wire any, path []string) any {
	for _, key := range path {
		object, _ := wire.(map[string]any)
		wire = object[key]
	}
	return wire
}

// withWireAt returns wire with the value at path set, or removed if it is nil. It copies what it changes.
func withWireAt(wire any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	if value == nil && wireAt(wire, path) == nil {
		return wire
	}
	object := objectCopy(wire)
	if object[path[0]] = withWireAt(object[path[0]], path[1:], value); object[path[0]] == nil {
		delete(object, path[0])
	}
	return object
}

// objectCopy returns a shallow copy of an object, and an empty one for anything else.
func objectCopy(wire any) map[string]any {
	if object, _ := wire.(map[string]any); object != nil {
		return maps.Clone(object)
	}
	return map[string]any{}
}
