package shape

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Encode returns the object to create from known inputs: what they declare, and the defaults.
func (f *Field) Encode(inputs property.Map) (map[string]any, error) {
	return new(merger).run(f, nil, property.Map{}, inputs)
}

// Merge returns the live object as it should be once the inputs have gone from old to next: what next
// declares is set, what only old declared is cleared, and everything else stays. The result shares the
// unchanged parts of live. A write-only value is set only if it changed.
func (f *Field) Merge(live map[string]any, old, next property.Map) (map[string]any, error) {
	return new(merger).run(f, live, old, next)
}

// MergeResending is Merge with every write-only value set, for a write that is going out anyway.
func (f *Field) MergeResending(live map[string]any, old, next property.Map) (map[string]any, error) {
	return (&merger{resend: true}).run(f, live, old, next)
}

type merger struct {
	resend bool
	err    error
}

func (m *merger) run(f *Field, live map[string]any, old, next property.Map) (map[string]any, error) {
	merged := m.mergeFields(f, objectCopy(live), live == nil, property.New(old), property.New(next))
	return objectCopy(merged), m.err
}

// mergeFields merges an object's fields. Defaults apply only in an object that is fresh, so they never
// overwrite a live value.
func (m *merger) mergeFields(f *Field, object any, fresh bool, old, next property.Value) any {
	mergeChild := func(child *Field, before, after property.Value) {
		if child.isInline() && child.Kind == Object {
			object = m.mergeFields(child, object, fresh, before, after)
		} else {
			object = withWireAt(object, child.Wire, m.merge(child, wireAt(object, child.Wire), before, after))
		}
	}
	// Clear first: a value may have moved to another property with the same wire path.
	for _, child := range f.Fields {
		before := entry(old, child.Name)
		if before.IsNull() && next.IsNull() && child.holdsDefault(wireAt(object, child.Wire)) {
			before = child.Default // it came with the block that is being dropped
		}
		if child.isSent() && !before.IsNull() && entry(next, child.Name).IsNull() && !child.keepsValue() {
			mergeChild(child, before, property.Value{})
		}
	}
	for _, child := range f.Fields {
		before, after := entry(old, child.Name), entry(next, child.Name)
		if after.IsNull() && !next.IsNull() && (fresh || !before.IsNull()) {
			after = child.Default
		}
		if child.isSent() && !after.IsNull() {
			mergeChild(child, before, after)
		}
	}
	return object
}

func (f *Field) isSent() bool { return !f.Local && f.Retired == "" }

// keepsValue reports whether the object keeps the value that it was made with when a program drops it.
func (f *Field) keepsValue() bool { return f.Replace && f.Computed && f.Default.IsNull() }

func (f *Field) holdsDefault(wire any) bool {
	return !f.Default.IsNull() && f.sameScalar(f.Default, f.decode(wire))
}

// merge returns the wire value that a field should have, or nil for none. An unset next drops the field.
func (m *merger) merge(f *Field, live any, old, next property.Value) any {
	switch {
	case f.WriteOnly && f.same(old, next) && (!m.resend || f.isBlank(next)):
		return live
	case f.Request:
		return m.mergeRequest(f, live, old, next)
	case f.isDocument():
		return mergeDocument(live, m.encode(f, old, false), m.encode(f, next, true), false)
	case f.Kind == Any:
		return mergeDocument(live, toJSON(old), toJSON(next), f.Alias == "")
	case f.Kind == Object:
		return m.mergeObject(f, live, old, next)
	case f.Single:
		return m.mergeObject(f.Elem, live, element(elements(old), 0), element(elements(next), 0))
	case f.Kind == Map:
		return m.mergeMap(f, live, old, next)
	case f.Kind == List && !f.Elem.isScalar():
		return m.mergeList(f, live, old, next)
	case next.IsNull():
		return nil
	case f.isCurrent(live, old, next):
		return live
	case f.Kind == List:
		return mapSlice(elements(next), func(item property.Value) any { return m.encode(f.Elem, item, true) })
	}
	return m.encode(f, next, true)
}

// isCurrent reports whether the wire already says next. Rancher drops zero values, but one that is
// newly declared is still sent.
func (f *Field) isCurrent(live any, old, next property.Value) bool {
	return !f.WriteOnly && f.satisfies(next, f.decode(live)) && (live != nil || !old.IsNull() && f.same(old, next))
}

func (m *merger) encode(f *Field, v property.Value, mustSucceed bool) any {
	wire, err := f.encodeScalar(v)
	if err != nil && mustSucceed {
		m.err = errors.Join(m.err, fmt.Errorf("%s: %w", f.Name, err))
	}
	return wire
}

func (m *merger) mergeObject(f *Field, live any, old, next property.Value) any {
	if live == nil && !old.IsNull() && f.same(old, next) && f.satisfies(next, property.Value{}) && !m.resend {
		return nil // Rancher dropped a block of zero values
	}
	merged := objectCopy(m.mergeFields(f, objectCopy(live), live == nil, old, next))
	// A dropped block keeps what others put in it, unless it cannot stand without the part that was ours.
	if next.IsNull() && (f.hasRequired() || f.isEmptyBlock(merged)) {
		return nil
	}
	return merged
}

func (f *Field) hasRequired() bool {
	return slices.ContainsFunc(f.Fields, func(child *Field) bool { return !child.Optional })
}

// isEmptyBlock overlooks the key `type`, which Norman adds to every object.
func (f *Field) isEmptyBlock(object map[string]any) bool {
	for key, value := range object {
		if !isEmptyJSON(value) && (key != "type" || f.Child(key) != nil) {
			return false
		}
	}
	return true
}

func (m *merger) mergeMap(f *Field, live any, old, next property.Value) any {
	merged := objectCopy(live)
	for _, key := range keysOf(old, next) {
		before := entry(old, key)
		if merged[key] == nil {
			before = property.Value{} // unlike a field, an entry that is absent is not an empty one
		}
		if merged[key] = m.merge(f.Elem, merged[key], before, entry(next, key)); merged[key] == nil {
			delete(merged, key)
		}
	}
	if len(merged) == 0 && live == nil && !old.IsNull() {
		return nil
	}
	return merged
}
