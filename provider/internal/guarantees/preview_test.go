package guarantees

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// offline returns a stack whose provider waits for its address, as in the preview of a first run.
func offline(t *testing.T) *Stack {
	return providertest.OnSandbox(t, sandbox.Options{InMemory: true}).With(Props{"apiUrl": providertest.Unknown})
}

// TestAnyInputMayBeUnknown previews a create and an update with each value of a case unknown in turn.
func TestAnyInputMayBeUnknown(t *testing.T) {
	previewed := tally.AtLeast(t, 3300, "unknown values")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			previewed.Add(l.previewEachUnknown(l.first.Map()))
			l.mustRun(creating)
			previewed.Add(l.previewEachUnknown(l.second.Map()))
		})
	})
}

func (l *life) previewEachUnknown(inputs property.Map) (previewed int) {
	l.Sandbox.ResetRequests()
	for _, path := range pathsIn(inputs) {
		plan, err := l.subject.Preview(providertest.PropsOf(withValueAt(inputs, path, shape.Unknown)))
		if assert.NoError(l.T, err, "with %s unknown", path) {
			previewed++
			assert.NotEqual(l.T, "same", plan.Step, "with %s unknown", path)
			assert.True(l.T, at(plan.Inputs, path).IsComputed(), "%s in the inputs", path)
			assert.True(l.T, isUnknown(plan.Outputs.Map, path), "%s in the outputs", path)
		}
	}
	require.Empty(l.T, l.Changes(), "a preview wrote to the server")
	return previewed
}

// isUnknown reports whether the value at path, or one that holds it, is unknown.
func isUnknown(values property.Map, path string) bool {
	var parsed property.Path
	must(path, parsed.UnmarshalText([]byte(path)))
	value := property.New(values)
	for segment := range parsed.Segments {
		if value, _ = property.PathFromSegments(segment).Get(value); value.IsComputed() {
			return true
		}
	}
	return false
}

func TestAPreviewNeedsNoServer(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.Sandbox.ResetRequests()
			l.Configure(Props{"apiUrl": providertest.Unknown, "tokenKey": providertest.Unknown})
			require.Equal(l.T, "create", l.subject.MustPreview(l.first).Step)
			require.Empty(l.T, l.Sandbox.Requests())
		})
	})
}
