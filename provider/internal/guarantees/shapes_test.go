package guarantees

import (
	"maps"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func forAnyProgram(t *testing.T, holds func(p program, tree *shape.Field)) {
	forEachShape(t, func(t *testing.T, _ string, tree *shape.Field) {
		check(t, func(t *rapid.T) { holds(newProgram(t), tree) })
	})
}

// drift is what a refresh of the object would find to differ from the inputs.
func drift(tree *shape.Field, object map[string]any, inputs property.Map) []shape.Change {
	live := tree.Decode(object)
	return tree.Diff(tree.Tidy(tree.Project(inputs, live)), inputs, tree.Outputs(inputs, live))
}

func TestAnyInputsSurviveTheWire(t *testing.T) {
	forAnyProgram(t, func(p program, tree *shape.Field) {
		inputs := p.inputs(tree)
		object := stored(p, tree, inputs)
		requireNoChanges(p, drift(tree, object, inputs), "after a refresh")
		requireNoChanges(p, drift(tree, object, tree.Importable(tree.Decode(object))), "after an import")
	})
}

func TestAnEquivalentSpellingIsNoDiffAndNoWrite(t *testing.T) {
	forAnyProgram(t, func(p program, tree *shape.Field) {
		inputs := p.inputs(tree)
		typed := respelled(tree, inputs, func(ways spellings) string {
			return rapid.SampledFrom(slices.Sorted(maps.Keys(ways))).Draw(p.T, "spelling")
		})
		tree.Visit(typed, func(f *shape.Field, path property.Path, v property.Value) {
			if f.Unordered {
				shuffled := rapid.Permutation(v.AsArray().AsSlice()).Draw(p.T, "order")
				typed = withValueAt(typed, shape.PathText(path), property.WithGoValue(v, property.NewArray(shuffled)))
			}
		})
		object := stored(p, tree, inputs)
		for name, same := range map[string]property.Map{"itself": inputs, "another spelling": typed} {
			requireNoChanges(p, tree.Diff(inputs, same, property.Map{}), name)
			require.Equal(p, object, merged(p, tree, object, inputs, same), name)
		}
	})
}

func TestAPatchArrivesAtTheNewInputs(t *testing.T) {
	forAnyProgram(t, func(p program, tree *shape.Field) {
		old, next := p.inputs(tree), p.inputs(tree)
		object := merged(p, tree, stored(p, tree, old), old, next)
		requireNoChanges(p, drift(tree, object, next), "after the patch")
		require.Equal(p, object, merged(p, tree, object, next, next), "a second patch")
	})
}

func TestAPatchTouchesDeclaredPathsOnly(t *testing.T) {
	forAnyProgram(t, func(p program, tree *shape.Field) {
		theirs, old, next := p.inputs(tree), p.inputs(tree), p.inputs(tree)
		live := merged(p, tree, stored(p, tree, theirs), property.Map{}, old)
		live["unmodelled"] = "kept"
		patched := merged(p, tree, live, old, next)

		require.Equal(p, "kept", patched["unmodelled"])
		requireUndeclaredKept(p, "", tree, revision{
			property.New(old), property.New(next), property.New(tree.Decode(live)), property.New(tree.Decode(patched)),
		})
	})
}

// A revision is one property in the program and on the server, before and after a patch.
type revision struct{ old, next, before, after property.Value }

func (r revision) each(part func(property.Value) property.Value) revision {
	return revision{part(r.old), part(r.next), part(r.before), part(r.after)}
}

func member(v property.Value, key string) property.Value {
	if v.IsMap() {
		return v.AsMap().Get(key)
	}
	return property.Value{}
}

func requireUndeclaredKept(t require.TestingT, path string, f *shape.Field, r revision) {
	descend := func(child *shape.Field, key string) {
		requireUndeclaredKept(t, path+"."+key, child, r.each(func(v property.Value) property.Value { return member(v, key) }))
	}
	switch {
	case r.before.IsNull() || f.Local || f.WriteOnly:
	case f.Request && !r.next.IsNull(): // It is written whole.
	case r.old.IsNull() && r.next.IsNull():
		require.True(t, r.before.Equals(r.after), "%s was never declared, and went from %#v to %#v", path, r.before, r.after)
	case f.Kind == shape.Map:
		for key := range r.before.AsMap().AllStable {
			descend(f.Elem, key)
		}
	case f.Kind == shape.Object && !r.next.IsNull():
		for _, child := range f.Fields {
			if !sharesWire(f, child) {
				descend(child, child.Name)
			}
		}
	case f.Key != "" && !r.next.IsNull():
		for _, item := range r.before.AsArray().All {
			key := member(item, f.Key)
			requireUndeclaredKept(t, path+"."+key.AsString(), f.Elem, r.each(func(list property.Value) property.Value { return withKey(list, f.Key, key) }))
		}
	}
}

func withKey(list property.Value, name string, key property.Value) property.Value {
	if list.IsArray() {
		for _, item := range list.AsArray().All {
			if member(item, name).Equals(key) {
				return item
			}
		}
	}
	return property.Value{}
}

// sharesWire reports whether a sibling is another view of the same field on the server.
func sharesWire(parent, f *shape.Field) bool {
	return slices.ContainsFunc(parent.Fields, func(other *shape.Field) bool {
		n := min(len(f.Wire), len(other.Wire))
		return other != f && !other.Local && n > 0 && slices.Equal(f.Wire[:n], other.Wire[:n])
	})
}

func TestMarksSurviveAtEveryDepth(t *testing.T) {
	marked := tally.AtLeast(t, fewestResources*draws()*3/4, "marked values")
	forEachShape(t, func(t *testing.T, kind string, tree *shape.Field) {
		outputs := catalog.Resource(kind).Signature().Outputs
		check(t, func(t *rapid.T) {
			inputs := newProgram(t).inputs(tree)
			if inputs.Len() == 0 {
				return
			}
			marked.Add(1)
			path := rapid.SampledFrom(pathsIn(inputs)).Draw(t, "path")

			unknown, problems := tree.Check(withValueAt(inputs, path, shape.Unknown))
			require.Empty(t, problems)
			require.True(t, at(unknown, path).IsComputed(), "unknown after the check")
			require.True(t, at(outputs.Predict(tree, property.Map{}, property.Map{}, unknown), path).IsComputed(), "unknown in a preview")
			require.NotEmpty(t, tree.Diff(inputs, unknown, inputs), "an unknown may be a change")

			secret, problems := tree.Check(withValueAt(inputs, path, at(inputs, path).WithSecret(true)))
			require.Empty(t, problems)
			requireNoChanges(t, tree.Diff(inputs, secret, inputs), "a mark is no change")
			live := outputs.Decode(stored(t, tree, secret))
			for where, values := range map[string]property.Map{
				"the check": secret, "a preview": outputs.Predict(tree, property.Map{}, property.Map{}, secret),
				"refreshed inputs": tree.Tidy(tree.Project(secret, live)), "outputs": outputs.Seal(outputs.Outputs(secret, live)),
			} {
				require.True(t, at(values, path).Secret(), "secret in %s", where)
			}
		})
	})
}

// TestNoInputPanics gives each resource's own checks and plans inputs that fit the shape and little else.
func TestNoInputPanics(t *testing.T) {
	strangers := []property.Value{
		shape.Unknown, {}, property.New(""), property.New(-1.0), property.New(property.Map{}), property.New([]property.Value{{}}),
	}
	forEachShape(t, func(t *testing.T, kind string, tree *shape.Field) {
		s := offline(t)
		check(t, func(t *rapid.T) {
			p := newProgram(t)
			old, next := p.inputs(tree), p.inputs(tree)
			if next.Len() > 0 {
				path := rapid.SampledFrom(pathsIn(next)).Draw(t, "path")
				next = withValueAt(next, path, rapid.SampledFrom(strangers).Draw(t, "stranger"))
			}
			for _, r := range []*providertest.Resource{s.Resource(kind, "new"), s.Adopt(kind, "id", old, old)} {
				require.NotPanics(t, func() { _, _ = r.Preview(providertest.PropsOf(next)) })
			}
		})
	})
}
