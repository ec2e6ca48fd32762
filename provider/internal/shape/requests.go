package shape

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// sameRequest reports whether next asks for what old has asked for already.
func (f *Field) sameRequest(old, next property.Value) bool {
	return !old.IsNull() && !next.IsNull() && !slices.ContainsFunc(f.Fields, func(child *Field) bool {
		return child.isSent() && !child.same(firstSet(entry(old, child.Name), child.unset()), firstSet(entry(next, child.Name), child.unset()))
	})
}

// mergeRequest writes a request only when the program's own has changed, and then whole, since any difference
// from the last one starts the operation. A request that is dropped takes no newer one with it.
func (m *merger) mergeRequest(f *Field, live any, old, next property.Value) any {
	holds := func(declared property.Value) bool {
		return live != nil && f.same(declared, projection{}.projectObject(f, declared, f.decode(live)))
	}
	switch {
	case next.IsNull() && holds(old):
		return nil
	case next.IsNull(), f.sameRequest(old, next), old.IsNull() && holds(next):
		return live
	}
	return m.mergeObject(f, nil, property.Value{}, next)
}

// WithRequestsMade returns old inputs in which each request of next counts as made, if other has made it.
func (f *Field) WithRequestsMade(old, other, next property.Map) property.Map {
	for _, child := range f.Fields {
		was, made, asked := old.Get(child.Name), other.Get(child.Name), next.Get(child.Name)
		if child.Request && child.sameRequest(made, asked) {
			old = old.Set(child.Name, asked)
		} else if child.Kind == Object && !child.Request && made.IsMap() && asked.IsMap() {
			if inner := child.WithRequestsMade(entries(was), made.AsMap(), asked.AsMap()); inner.Len() > 0 {
				old = old.Set(child.Name, property.New(inner).WithSecret(was.Secret()))
			}
		}
	}
	return old
}
