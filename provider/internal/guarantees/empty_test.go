package guarantees

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var emptyText = property.New("")

// TestAnEmptyStringCountsAsUnset takes each string input at every depth, whether or not a case sets it.
func TestAnEmptyStringCountsAsUnset(t *testing.T) {
	tried := tally.AtLeast(t, 900, "string inputs")
	forEachShape(t, func(t *testing.T, _ string, tree *shape.Field) {
		for _, slot := range slotsOf(tree) {
			if slot.Kind != shape.String {
				continue
			}
			tried.Add(1)
			given := slot.fill(emptyText)
			checked, _ := tree.Check(given)
			refused, _ := tree.NewlyEmpty(property.Map{}, checked)
			switch {
			case slot.Optional && !slot.KeepEmpty:
				assert.True(t, at(checked, slot.path).IsNull(), "%s is still set", slot.path)
			case slot.Replace:
				assert.Equal(t, []shape.Problem{{Path: slot.path, Reason: "cannot be empty"}}, refused)
			}

			refused, warned := tree.NewlyEmpty(tree.Declared(given), checked)
			assert.Empty(t, slices.Concat(refused, warned), "state that holds it is accepted")
			requireNoChanges(t, tree.Diff(tree.Declared(given), checked, given), "on state that holds it")
		}
	})
}

// stringsIn lists the string inputs that can be given without adding a block, by their paths.
func stringsIn(tree *shape.Field, inputs property.Map) map[string]*shape.Field {
	found := map[string]*shape.Field{}
	add := func(f *shape.Field, path property.Path) {
		if f.Kind == shape.String {
			found[shape.PathText(path)] = f
		}
	}
	tree.Visit(inputs, func(f *shape.Field, path property.Path, v property.Value) {
		for _, child := range f.Fields {
			add(child, path.AppendKey(child.Name))
		}
		if f.Kind == shape.List && v.AsArray().Len() > 0 {
			add(f.Elem, path.AppendIndex(0))
		}
		if f.Kind == shape.Map && v.AsMap().Len() > 0 {
			add(f.Elem, path.AppendKey(slices.Sorted(v.AsMap().Keys())[0]))
		}
	})
	return found
}

func withEmpty(inputs property.Map, paths ...string) property.Map {
	for _, text := range paths {
		var path property.Path
		must(text, path.UnmarshalText([]byte(text)))
		inputs = must(path.Set(property.New(inputs), emptyText)).AsMap()
	}
	return inputs
}

// TestAnEmptyStringIsRefusedByNameOrDoesNoHarm goes through each resource's own steps, and the server. The strings
// that a case leaves out are emptied together. So are tried, one by one, those that say where an object is, and those
// that cannot count as unset.
func TestAnEmptyStringIsRefusedByNameOrDoesNoHarm(t *testing.T) {
	ran := tally.AtLeast(t, 300, "programs")
	var tried sync.Map
	forEachCase(t, func(t *testing.T, c cases.Case) {
		var singles []string
		live(t, c, func(l *life) {
			var unset []string
			for path, f := range stringsIn(catalog.Resource(c.Kind).Signature().Inputs, l.first.Map()) {
				if isUnset := f.Optional && !f.KeepEmpty; isUnset && at(l.first.Map(), path).IsNull() {
					unset = append(unset, path)
				} else if !isUnset || f.Replace || f.AutoName {
					singles = append(singles, path)
				}
			}
			l.liveWithEmpty(unset...)
			ran.Add(1)
		})
		for _, path := range singles {
			if _, repeated := tried.LoadOrStore(c.Kind+"."+path, true); !repeated {
				ran.Run(t, path, func(t *testing.T) { live(t, c, func(l *life) { l.liveWithEmpty(path) }) })
			}
		}
	})
}

func (l *life) liveWithEmpty(paths ...string) {
	inputs := providertest.PropsOf(withEmpty(l.first.Map(), paths...))
	if _, err := l.subject.Preview(inputs); err != nil {
		require.Len(l.T, paths, 1, "what was unset is refused as empty: %v", err)
		name, _, _ := strings.Cut(paths[0][strings.LastIndex(paths[0], ".")+1:], "[")
		root, _, _ := strings.Cut(strings.Split(paths[0], ".")[0], "[")
		// As for an unset one, the message may name what is required in its place.
		require.Regexp(l.T, fmt.Sprintf(`\b(%s|%s)\b|: one of .* is required`, name, root), err.Error())
		return
	}
	l.subject.MustUp(inputs).MustBeClean(inputs)
	l.Sandbox.Settle()
	written := l.subject.Inputs
	l.subject.MustRefresh().MustBeClean(inputs)

	// Earlier releases kept every empty string in state.
	l.subject.Inputs = withEmpty(written, paths...)
	l.subject.MustBeClean(inputs)
	l.subject.MustRefresh().MustBeClean(inputs)
	require.NotEmpty(l.T, l.subject.ID)
	require.NoError(l.T, l.subject.Destroy())
}

func TestAnEmptyBlockThatMeansSomethingIsKept(t *testing.T) {
	tried := tally.AtLeast(t, 3, "blocks")
	forEachShape(t, func(t *testing.T, _ string, tree *shape.Field) {
		for _, block := range blocksOf(tree) {
			if !block.KeepEmpty {
				continue
			}
			tried.Add(1)
			with := block.fill(property.New(property.Map{}))
			without, object := withValueAt(with, block.path, property.Value{}), stored(t, tree, with)
			assert.True(t, at(tree.Importable(tree.Decode(object)), block.path).IsMap(), "an import has %s", block.path)
			assert.NotEmpty(t, tree.Diff(without, with, without), "to add %s is a change", block.path)
			assert.NotEmpty(t, tree.Diff(with, without, with), "to drop %s is a change", block.path)
			assert.NotEmpty(t, drift(tree, stored(t, tree, without), with), "to lose %s is drift", block.path)
			assert.True(t, at(tree.Decode(merged(t, tree, stored(t, tree, without), without, with)), block.path).IsMap(), "%s is added", block.path)
			assert.True(t, at(tree.Decode(merged(t, tree, object, with, without)), block.path).IsNull(), "%s is dropped", block.path)
		}
	})
}
