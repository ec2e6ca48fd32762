package compat

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestEveryWritableFieldIsAnInputOrLeftOutForAReason shows what to add when the schemas are those of a newer Rancher.
func TestEveryWritableFieldIsAnInputOrLeftOutForAReason(t *testing.T) {
	server, kinds := readServer(t), map[string]*coverage{}
	for _, c := range cases.All() {
		inputs := resources.Catalog().Resource(c.Kind).Signature().Inputs
		eachUp(t, c, func(_ *providertest.Resource, requests []sandbox.Request) {
			own := inputs
			for _, request := range requests {
				if server.cover(t, kinds, own, request) {
					own = &shape.Field{} // Later writes are to other objects, such as a user's token.
				}
			}
		})
	}

	var gaps []string
	compared, covered := tally.AtLeast(t, 40, "kinds"), tally.AtLeast(t, 1000, "fields that are inputs")
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		compared.Add(1)
		missing, found := kinds[name].compare(kinds[name].schema, "")
		covered.Add(found)
		for _, field := range missing {
			gaps = append(gaps, name+" "+field)
		}
	}
	unexplained, stale := explain(gaps, leftOut)
	assert.Empty(t, strings.Join(unexplained, "\n"), "make each an input, or add it to leftOut")
	assert.Empty(t, stale, "these entries of leftOut excuse no field")
}

func TestAGapAndAStaleEntryAreFound(t *testing.T) {
	var schema jsonSchema
	require.NoError(t, json.Unmarshal([]byte(`{"properties": {"status": {}, "spec": {"properties": {
		"pools": {"items": {"properties": {"name": {}, "size": {}}}}, "old": {}, "new": {"properties": {"inner": {}}}}}}}`), &schema))
	missing, found := (&coverage{set: map[string]bool{"spec.pools.name": true}}).compare(&schema, "")
	require.Equal(t, []string{"spec.new", "spec.old", "spec.pools.size"}, missing)
	require.Equal(t, 1, found)

	unexplained, stale := explain([]string{"widget spec.new", "widget spec.old"}, []omission{{"widget", "spec.old spec.gone", "It is unused"}})
	require.Equal(t, []string{"widget spec.new"}, unexplained)
	require.Equal(t, []string{"widget spec.gone"}, stale)
}

// coverage is a kind's schema, and the paths in it that a program can set. Lists and maps add nothing to a path.
type coverage struct {
	schema *jsonSchema
	set    map[string]bool
}

// cover notes the kind that a request writes to, the inputs of its resource, and the fields that steps derive from those.
// It reports whether the request writes to a known kind.
func (s server) cover(t *testing.T, kinds map[string]*coverage, inputs *shape.Field, request sandbox.Request) bool {
	address, err := url.Parse(request.Path)
	require.NoError(t, err)
	if request.Body == "" || unrecorded.MatchString(request.Path) {
		return false
	}
	name, schema := s.kindAt(address.Path)
	if schema == nil {
		return false
	}
	kind := cmp.Or(kinds[name], &coverage{schema, map[string]bool{}})
	kinds[name] = kind
	kind.addInputs(name, inputs, "")
	// A PUT repeats what the server showed, and an action has a schema of its own.
	if request.Method != http.MethodPut && !address.Query().Has("action") {
		var body any
		require.NoError(t, json.Unmarshal([]byte(request.Body), &body))
		kind.addSent(schema, body, "")
	}
	return true
}

// kindAt names a Norman type by its ID, and a custom resource by its plural.
func (s server) kindAt(address string) (string, *jsonSchema) {
	if match := kubePath.FindStringSubmatch(address); match != nil {
		return match[2], s.crds[match[2]+"."+match[1]]
	}
	for id, described := range s.norman {
		if match := normanPath.FindStringSubmatch(address); match != nil && strings.EqualFold(described.PluralName, match[1]) {
			return id, s.openAPI(id, false)
		}
	}
	return "", nil
}

func below(at string, keys ...string) string {
	return strings.TrimPrefix(strings.Join(append([]string{at}, keys...), "."), ".")
}

func (c *coverage) addInputs(kind string, f *shape.Field, at string) {
	if f.Local || f.Retired != "" || f.ForKind != "" && !strings.EqualFold(f.ForKind+"s", kind) {
		return
	}
	if at = below(at, f.Wire...); f.Elem != nil {
		f = f.Elem
	}
	if f.Kind != shape.Object && at != "" {
		c.set[at] = true
	}
	for _, child := range f.Fields {
		c.addInputs(kind, child, at)
	}
}

func (c *coverage) addSent(schema *jsonSchema, value any, at string) {
	switch value := value.(type) {
	case nil:
	case []any:
		for _, item := range value {
			c.addSent(cmp.Or(schema.Items, schema), item, at)
		}
	case map[string]any:
		for key, child := range value {
			if field := schema.Properties[key]; field != nil {
				c.addSent(field, child, below(at, key))
			} else {
				c.addSent(cmp.Or(schema.AdditionalProperties, &jsonSchema{}), child, at)
			}
		}
	default:
		if len(schema.Properties) == 0 && at != "" {
			c.set[at] = true
		}
	}
}

// compare lists the writable fields that no program can set, a whole block as one, and counts the others.
func (c *coverage) compare(schema *jsonSchema, at string) (missing []string, found int) {
	if element := cmp.Or(schema.Items, schema.AdditionalProperties); element != nil {
		return c.compare(element, at)
	}
	if c.set[at] {
		return nil, 1
	}
	for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
		if field := schema.Properties[key]; !field.serversOwn && (at != "" || !slices.Contains(shape.Envelope, key)) {
			gaps, count := c.compare(field, below(at, key))
			missing, found = append(missing, gaps...), found+count
		}
	}
	if found == 0 && at != "" {
		return []string{at}, 0
	}
	return missing, found
}

// An omission is fields that are no inputs. Kinds and fields are lists of patterns, in which * stands for any text.
type omission struct{ kinds, fields, why string }

// explain returns the gaps that no omission covers, and the patterns that cover no gap.
func explain(gaps []string, omissions []omission) (unexplained, stale []string) {
	unexplained = slices.Clone(gaps)
	for _, o := range omissions {
		for field := range strings.FieldsSeq(o.fields) {
			covers := func(gap string) bool {
				return slices.ContainsFunc(strings.Fields(o.kinds), func(kind string) bool {
					matched, _ := path.Match(kind+" "+field, gap) // a bad pattern matches nothing, and so is stale
					return matched
				})
			}
			if unexplained = slices.DeleteFunc(unexplained, covers); !slices.ContainsFunc(gaps, covers) {
				stale = append(stale, o.kinds+" "+field)
			}
		}
	}
	return unexplained, stale
}
