package guarantees

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestEverySpellingEqualsTheCleanOne takes each property that has a format, whether or not a case sets it.
func TestEverySpellingEqualsTheCleanOne(t *testing.T) {
	compared := tally.AtLeast(t, 450, "spellings")
	forEachShape(t, func(t *testing.T, _ string, tree *shape.Field) {
		for _, slot := range slotsOf(tree) {
			format := formats[slot.Format]
			for name, respell := range format.spellings {
				compared.Add(1)
				where := fmt.Sprintf("%s, with %s", slot.path, name)
				clean, typed := slot.fill(property.New(format.samples[0])), slot.fill(property.New(respell(format.samples[0])))
				require.Empty(t, problemAt(tree, typed, slot.path), where)
				requireNoChanges(t, tree.Diff(clean, typed, property.Map{}), where)
				requireNoChanges(t, tree.Diff(clean, tree.Project(clean, tree.Decode(stored(t, tree, typed))), property.Map{}), where+", on the wire")
			}
			if format.samples != nil {
				one, other := slot.fill(property.New(format.samples[0])), slot.fill(property.New(format.samples[1]))
				require.NotEmpty(t, tree.Diff(one, other, property.Map{}), "%s: another value is a change", slot.path)
			}
		}
	})
}

func problemAt(tree *shape.Field, inputs property.Map, path string) string {
	_, problems := tree.Check(inputs)
	if i := slices.IndexFunc(problems, func(problem shape.Problem) bool { return problem.Path == path }); i >= 0 {
		return problems[i].Reason
	}
	return ""
}

// TestAProgramAsTypedActsLikeTheCleanOne goes through each resource's own steps, and the server.
func TestAProgramAsTypedActsLikeTheCleanOne(t *testing.T) {
	ran := tally.AtLeast(t, 200, "respelled programs")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		tree, names := catalog.Resource(c.Kind).Signature().Inputs, map[string]bool{}
		for _, slot := range slotsOf(tree) {
			for name := range formats[slot.Format].spellings {
				names[name] = true
			}
		}
		typedWith := func(name string, l *life) property.Map {
			return respelled(tree, l.first.Map(), func(spellings) string { return name })
		}
		live(t, c, func(l *life) {
			maps.DeleteFunc(names, func(name string, _ bool) bool { return typedWith(name, l).Equals(l.first.Map()) })
		})
		for name := range names {
			live(t, c, func(l *life) {
				l.T.Log("typed with", name)
				typed := providertest.PropsOf(typedWith(name, l))
				l.subject.MustUp(typed)
				l.Sandbox.Settle()
				l.subject.MustRefresh().MustBeClean(typed)
				l.subject.MustBeClean(l.first)
				ran.Add(1)
			})
		}
	})
}

// respelled types each text that has a format in the way that choose names, if it is one of that format's.
func respelled(tree *shape.Field, inputs property.Map, choose func(spellings) string) property.Map {
	typed := inputs
	retype := func(f *shape.Field, path property.Path, v property.Value) {
		if ways := formats[f.Format].spellings; len(ways) > 0 && v.IsString() {
			if respell := ways[choose(ways)]; respell != nil {
				typed = withValueAt(typed, shape.PathText(path), property.WithGoValue(v, respell(v.AsString())))
			}
		}
	}
	tree.Visit(inputs, func(f *shape.Field, path property.Path, v property.Value) {
		if retype(f, path, v); f.Kind == shape.Map {
			for key, entry := range v.AsMap().AllStable {
				retype(f.Elem, path.AppendKey(key), entry)
			}
		}
	})
	return typed
}

func TestBadYAMLNamesThePropertyAndTheLine(t *testing.T) {
	refused := tally.AtLeast(t, 60, "mistakes")
	mistakes := map[string]string{
		"a: 1\nb: 2\n  c: 3\n":                        "line 3",
		"a: 1\nb:\n\tc: 3\n":                          "line 3",
		"a: 1\nb: {}\n c: 3\n":                        "line 3",
		"a: 1\nb: *nowhere\n":                         "line 2",
		"a: 1\n---\nb: 2\n":                           "line 3: a second document",
		"a: " + strings.Repeat("[", 101) + "]":        "line 1",
		"a: &a [*a]\n":                                "nested more than 100 levels",
		strings.Repeat(" ", shape.MaxYAMLBytes) + "#": "the limit is",
	}
	forEachShape(t, func(t *testing.T, kind string, tree *shape.Field) {
		for _, slot := range slotsOf(tree) {
			if !slices.Contains([]string{"yaml", "json", "yamltext"}, slot.Format) {
				continue
			}
			r := offline(t).Resource(kind, "subject")
			for text, want := range mistakes {
				if slot.Format != "yamltext" || !strings.Contains(want, "second document") {
					refused.Add(1)
					_, err := r.Preview(providertest.PropsOf(slot.fill(property.New(text))))
					assert.Regexp(t, regexp.QuoteMeta(slot.path)+": .*"+regexp.QuoteMeta(want), fmt.Sprint(err))
				}
			}
		}
	})
}

var soundsFormatted = regexp.MustCompile(`(?i)(cert|certs|certificate|caBundle|[a-z]Ca$|privateKey(File|Contents)?|yaml|values|manifest)$`)

// TestWhatSoundsLikeYAMLOrPEMHasAFormat does not trust the tags, by which the tests above find their properties.
func TestWhatSoundsLikeYAMLOrPEMHasAFormat(t *testing.T) {
	matched := tally.AtLeast(t, 25, "properties that sound formatted")
	forEachShape(t, func(t *testing.T, _ string, tree *shape.Field) {
		for _, slot := range slotsOf(tree) {
			if slot.Kind == shape.String && slot.Retired == "" && soundsFormatted.MatchString(slot.Name) {
				matched.Add(1)
				assert.NotEmpty(t, slot.Format, "give %s a codec", slot.path)
			}
		}
	})
}
