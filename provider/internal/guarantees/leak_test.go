package guarantees

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestNoCredentialLeaks runs every operation, with the credentials given as plain text, as YAML programs and
// imports give them. Then it has the server refuse each request with a message that quotes it.
func TestNoCredentialLeaks(t *testing.T) {
	sought := tally.AtLeast(t, 550, "searches for a credential")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		longest := 0
		liveOverTLS(t, c, func(l *life) {
			w := &witness{life: l}
			for p := range phases {
				w.preview(p)
				longest = max(longest, len(l.mustRun(p)))
				w.seeState(p.String(), l.subject)
				if p != deleting {
					w.read(c)
				}
			}
			sought.Add(w.testify())
		})
		quoted := tally.AtLeast(t, longest, "quoted requests")
		for i := range longest {
			quoted.Run(t, fmt.Sprint("request ", i, " quoted"), func(t *testing.T) {
				live(t, c, func(l *life) { quoteRequest(l, i) })
			})
		}
	})
}

func quoteRequest(l *life, i int) {
	w := &witness{life: l}
	for p := range phases {
		// The 503 is retried, and so shows as a status. The 422 is an error.
		l.Sandbox.Inject(sandbox.Fault{Kind: sandbox.Echo, Status: 503, Skip: i})
		l.Sandbox.Inject(sandbox.Fault{Kind: sandbox.Echo, Skip: i})
		if _, err := l.run(p); err != nil {
			w.see("the error of "+p.String(), err.Error())
			w.seeState("a failed "+p.String(), l.subject)
			l.mustRun(p)
		}
		w.seeState(p.String(), l.subject)
	}
	w.testify()
}

func (w *witness) preview(p phase) {
	if p != deleting {
		plan := w.subject.MustPreview(w.inputs(p))
		w.seeValues("a preview's inputs", plan.Inputs)
		w.seeValues("a preview's outputs", plan.Outputs.Map)
		w.see("a diff", fmt.Sprint(plan.Paths()))
	}
}

// read refreshes, imports and looks up.
func (w *witness) read(c cases.Case) {
	r := w.subject
	w.seeState("a refresh", r.MustRefresh())
	if catalog.Resource(c.Kind).Signature().NoImport == "" {
		imported, err := w.Import(c.Kind, c.IDToImport(r))
		require.NoError(w.T, err)
		w.seeState("an import", imported)
	}
	if c.Lookup != nil {
		w.seeValues("a lookup", w.MustInvoke("get"+c.Kind, c.Lookup(r)).Map)
	}
}

// TestASecretInputStaysSecret marks every input, credential or not, and looks at the output of the same name.
func TestASecretInputStaysSecret(t *testing.T) {
	checked := tally.AtLeast(t, 10000, "secret values")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			for _, p := range []phase{creating, updating} {
				inputs := providertest.PropsOf(mapLeaves(l.inputs(p).Map(), func(_ property.Path, v property.Value) property.Value { return v.WithSecret(true) }))
				checked.Add(requireSecret(l.T, "a preview", inputs, l.subject.MustPreview(inputs).Outputs))
				checked.Add(requireSecret(l.T, p.String(), inputs, l.subject.MustUp(inputs).Out()))
				checked.Add(requireSecret(l.T, "a refresh", inputs, l.subject.MustRefresh().Out()))
				checked.Add(requireSecret(l.T, "refreshed inputs", inputs, l.subject.In()))
			}
		})
	})
}

func requireSecret(t testing.TB, where string, inputs Props, got providertest.Values) (checked int) {
	mapLeaves(inputs.Map(), func(path property.Path, v property.Value) property.Value {
		if at := got.At(shape.PathText(path)); !at.IsNull() && !at.IsComputed() {
			checked++
			assert.True(t, at.Secret(), "%s is plain in %s", shape.PathText(path), where)
		}
		return v
	})
	return checked
}

var (
	soundsSecret = regexp.MustCompile(`(?i)(password|passphrase|secret|secretKey|token|tokenKey|privateKey\w*|spKey|^key|kubeConfig(Content)?|command|manifestUrl|authEncodedJson)$`)
	// namesASecret lists the properties that sound like a credential and only name or describe one.
	namesASecret = regexp.MustCompile(`(?i)KeyRef\.key$|(taints|tolerations|expressions|items)\.key$|\.(webhook|ociRegistry)Secret$`)
)

// TestWhatSoundsLikeACredentialIsSecret does not trust the tags, from which the leak test takes its markers.
func TestWhatSoundsLikeACredentialIsSecret(t *testing.T) {
	matched := tally.AtLeast(t, 150, "properties that sound like a credential")
	var walk func(path string, f *shape.Field)
	walk = func(path string, f *shape.Field) {
		if f == nil {
			return
		}
		if f.Kind == shape.String && soundsSecret.MatchString(f.Name) {
			matched.Add(1)
			assert.True(t, f.Secret || namesASecret.MatchString(path), "mark %s secret, or list it as harmless", path)
		}
		if f.Secret {
			return
		}
		walk(path, f.Elem)
		for _, child := range f.Fields {
			walk(path+"."+child.Name, child)
		}
	}
	for _, declaration := range declarations() {
		walk(declaration.Named(), declaration.Signature().Inputs)
		walk(declaration.Named(), declaration.Signature().Outputs)
	}
}

func declarations() (all []engine.Declaration) {
	for _, resource := range catalog.Resources {
		all = append(all, resource)
	}
	for _, function := range catalog.Functions {
		all = append(all, function)
	}
	return all
}
