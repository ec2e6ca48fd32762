package guarantees

import (
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

var soundsLikeADocument = regexp.MustCompile(`(?i)(manifest|values|body|(user|custom)data\w*|cloud(init|config))$`)

// canHoldAPassword picks the properties whose content the provider knows nothing about.
func canHoldAPassword(f *shape.Field) bool {
	return f.Format == "yaml" || f.Format == "yamltext" || f.Kind == shape.String && soundsLikeADocument.MatchString(f.Name) ||
		f.Kind == shape.Map && f.Elem.Kind == shape.Any && !f.Volatile
}

func hasField(f *shape.Field, wanted func(*shape.Field) bool) bool {
	return f != nil && (wanted(f) || hasField(f.Elem, wanted) || slices.ContainsFunc(f.Fields, func(c *shape.Field) bool { return hasField(c, wanted) }))
}

// TestWhatIsImportedInFreeFormIsSecret covers the inputs, from which Pulumi generates code, and the state.
func TestWhatIsImportedInFreeFormIsSecret(t *testing.T) {
	checked := tally.AtLeast(t, 60, "imported documents")
	forCases(t, 25, func(t *testing.T, c cases.Case) {
		signature := catalog.Resource(c.Kind).Signature()
		if !hasField(signature.Inputs, canHoldAPassword) {
			t.Skip("it has no free-form input")
		}
		live(t, c, func(l *life) {
			l.mustRun(creating)
			imported, err := l.Import(c.Kind, c.IDToImport(l.subject))
			if err != nil && regexp.MustCompile(`cannot be imported`).MatchString(err.Error()) {
				return
			}
			require.NoError(l.T, err)
			mustBeSecret := func(when string, values property.Map) {
				var secrets []property.Path
				signature.Outputs.Visit(values, func(f *shape.Field, path property.Path, v property.Value) {
					if v.Secret() {
						secrets = append(secrets, path)
					}
					content := fmt.Sprint(providertest.Values{Map: property.Map{}.Set("v", v)}.Plain("v"))
					if canHoldAPassword(f) && !slices.Contains([]string{"", "{}\n", "map[]"}, content) {
						checked.Add(1)
						covers := func(secret property.Path) bool { return secret.AsGlob().Matches(path) }
						assert.True(l.T, slices.ContainsFunc(secrets, covers), "%s of the %s is plain", shape.PathText(path), when)
					}
				})
			}
			mustBeSecret("imported inputs", imported.Inputs)
			mustBeSecret("imported outputs", imported.Outputs)
			imported.MustBeClean(providertest.PropsOf(imported.Inputs))
			mustBeSecret("refreshed inputs", imported.MustRefresh().Inputs)
			mustBeSecret("refreshed outputs", imported.Outputs)
		})
	})
}
