package guarantees

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

var logicalNames = []string{"byId", "My App_v2.", "日本", "-", "7up", strings.Repeat("Long-name", 40)}

// forNamedCases tests each case that works with a generated name.
func forNamedCases(t *testing.T, test func(l *life, c cases.Case, name *shape.Field)) {
	forCases(t, 40, func(t *testing.T, c cases.Case) {
		name, works := catalog.Resource(c.Kind).Signature().Inputs.Child("name"), false
		if name != nil && name.AutoName {
			live(t, c, func(l *life) {
				l.first = l.first.With(Props{"name": nil})
				if _, err := l.subject.Preview(l.first); err == nil {
					works = true
					test(l, c, name)
				}
			})
		}
		if !works {
			t.Skip("its name is not the program's to choose")
		}
	})
}

func TestAGeneratedNameIsValidWhateverTheLogicalName(t *testing.T) {
	forNamedCases(t, func(l *life, c cases.Case, field *shape.Field) {
		for _, logical := range logicalNames {
			r := l.Resource(c.Kind, logical)
			assert.NoError(l.T, r.Up(l.first), "as %.20s", logical)
			require.NoError(l.T, r.Destroy())
			l.Sandbox.Settle()
		}
		for _, logical := range append(logicalNames, "web") {
			if _, err := l.subject.Preview(l.first.With(Props{"name": logical + "-0123abc"})); err == nil && field.Format != "" {
				name := at(l.Resource(c.Kind, logical).MustPreview(l.first).Inputs, "name").AsString()
				assert.Regexp(l.T, "^"+regexp.QuoteMeta(logical)+"-[0-9a-f]{7}$", name, "a valid name is left as it is")
			}
		}
	})
}

func TestAnImportedObjectWithoutANameIsGivenNone(t *testing.T) {
	forNamedCases(t, func(l *life, _ cases.Case, name *shape.Field) {
		r := l.subject.MustUp(l.first)
		r.Inputs = r.Inputs.Delete(name.Name, shape.DefaultsKey)
		plan := r.MustPreview(l.first)
		assert.Equal(l.T, "same", plan.Step)
		assert.Empty(l.T, providertest.Values{Map: plan.Inputs}.String(name.Name))
	})
}
