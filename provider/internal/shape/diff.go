package shape

import (
	"reflect"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// Edit says how a property changed.
type Edit int

// The edits.
const (
	Updated Edit = iota
	Added
	Removed
)

// Change is one difference between two sets of inputs.
type Change struct {
	Path    property.Path
	Edit    Edit
	Replace bool
}

// Diff compares inputs by meaning. State holds the last outputs: to declare a value that the object
// already has is no change.
func (f *Field) Diff(old, next, state property.Map) []Change {
	return f.diff(property.Path{}, property.New(old), property.New(next), property.New(state))
}

func (f *Field) same(a, b property.Value) bool { return f.unchanged(a, b, property.Value{}) }

func (f *Field) unchanged(old, next, state property.Value) bool {
	return len(f.diff(property.Path{}, old, next, state)) == 0
}

func (f *Field) diff(path property.Path, old, next, state property.Value) []Change {
	if old.IsNull() && next.IsNull() {
		return nil
	}
	whole := Change{Path: path, Edit: editOf(old, next), Replace: f.Replace || f.OneOf && editOf(old, next) != Updated}
	switch {
	case old.IsComputed() || next.IsComputed() || f.OneOf && whole.Edit != Updated:
		return []Change{whole}
	case f.countsByPresence() && (next.IsNull() || old.IsNull() && state.IsNull()):
		return []Change{whole}
	case next.IsNull() && f.keepsValue():
		return nil
	case f.isScalar():
		return unless(f.scalarUnchanged(old, next, state), whole)
	case f.Kind == List && whole.Edit == Added && !f.Single:
		return unless(!next.HasComputed() && !state.IsNull() && f.satisfies(next, state), whole)
	case f.Kind == List && f.Elem.isScalar():
		return unless(!next.HasComputed() && f.sameScalars(elements(old), elements(next)), whole)
	}

	inner := f.diffParts(path, old, next, state)
	if len(inner) > 0 && whole.Edit != Updated {
		whole.Replace = whole.Replace || slices.ContainsFunc(inner, func(c Change) bool { return c.Replace })
		return []Change{whole}
	}
	for i := range inner {
		inner[i].Replace = inner[i].Replace || f.Replace
	}
	return inner
}

func (f *Field) scalarUnchanged(old, next, state property.Value) bool {
	if old.IsNull() {
		old = state
	}
	// Leaving out a value that is never sent, or is fixed at creation, is the same as giving its default.
	if f.Local || f.Replace {
		old, next = firstSet(old, f.unset()), firstSet(next, f.unset())
	}
	next = firstSet(next, f.Default)
	if f.isDocument() {
		return f.sameScalar(old, next) // an empty document declares nothing
	}
	return !old.IsNull() && !next.IsNull() && f.sameScalar(old, next)
}

func (f *Field) diffParts(path property.Path, old, next, state property.Value) []Change {
	var changes []Change
	switch f.Kind {
	case Object:
		for _, child := range f.Fields {
			before, after := entry(old, child.Name), entry(next, child.Name)
			if !before.IsNull() || !after.IsNull() {
				changes = append(changes, child.diff(path.AppendKey(child.Name), before, after, entry(state, child.Name))...)
			}
		}
	case Map:
		for _, key := range keysOf(old, next) {
			changes = append(changes, f.Elem.diff(path.AppendKey(key), entry(old, key), entry(next, key), entry(state, key))...)
		}
	case List:
		changes = f.diffList(path, elements(old), elements(next), elements(state))
	default:
		changes = diffJSON(path, firstSet(old, members{}.value()), firstSet(next, members{}.value()))
	}
	return changes
}

func (f *Field) diffList(path property.Path, old, next, state []property.Value) []Change {
	var changes []Change
	inOld, inState := f.pair(next, old), f.pair(next, state)
	for i, item := range next {
		if inOld[i] < 0 && !f.Single {
			changes = append(changes, Change{Path: path.AppendIndex(i), Edit: Added})
		} else {
			changes = append(changes, f.Elem.diff(path.AppendIndex(i), element(old, inOld[i]), item, element(state, inState[i]))...)
		}
	}
	for _, j := range unpaired(inOld, len(old)) {
		changes = append(changes, Change{Path: path.AppendIndex(j), Edit: Removed})
	}
	return changes
}

// diffJSON compares free-form JSON key by key. Null is a value here: Helm takes it to remove a default.
func diffJSON(path property.Path, old, next property.Value) []Change {
	if !old.IsMap() || !next.IsMap() {
		return unless(!next.HasComputed() && reflect.DeepEqual(toJSON(old), toJSON(next)), Change{Path: path})
	}
	var changes []Change
	for _, key := range keysOf(old, next) {
		before, wasSet := old.AsMap().GetOk(key)
		after, isSet := next.AsMap().GetOk(key)
		switch {
		case !wasSet:
			changes = append(changes, Change{Path: path.AppendKey(key), Edit: Added})
		case !isSet:
			changes = append(changes, Change{Path: path.AppendKey(key), Edit: Removed})
		default:
			changes = append(changes, diffJSON(path.AppendKey(key), before, after)...)
		}
	}
	return changes
}

func editOf(old, next property.Value) Edit {
	switch {
	case old.IsNull():
		return Added
	case next.IsNull():
		return Removed
	}
	return Updated
}

func unless(same bool, change Change) []Change {
	if same {
		return nil
	}
	return []Change{change}
}

func keysOf(a, b property.Value) []string {
	keys := slices.AppendSeq(slices.Collect(entries(a).Keys()), entries(b).Keys())
	slices.Sort(keys)
	return slices.Compact(keys)
}
