package compat

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// fixture is the state that a release wrote for one case.
type fixture struct {
	Case, Kind, ID  string
	Inputs, Outputs map[string]any
}

// identityKey is the engine's own output, which no resource declares.
const identityKey = "__identity"

func TestTheIdentityInEveryReleasesStateIsStillRead(t *testing.T) {
	s, read := providertest.OnSandbox(t, sandbox.Options{}), tally.AtLeast(t, bridgedResources, "identities")
	for _, release := range releases(t) {
		for _, f := range release.State {
			if identity, _ := f.Outputs[identityKey].(string); strings.Contains(identity, "installation") {
				read.Add(1)
				r := s.Adopt(f.Kind, f.ID, fromState(t, f.Inputs), fromState(t, f.Outputs))
				assert.ErrorContains(t, r.Refresh(), "is another Rancher", f.Case)
			}
		}
	}
}

func TestStateOfEveryReleaseStillOpens(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{}).With(providertest.Props{"apiUrl": nil})
	for _, release := range releases(t) {
		ran := tally.AtLeast(t, max(len(release.State), bridgedResources), "fixtures")
		for _, f := range release.State {
			ran.Run(t, release.Version+"/"+f.Case, func(t *testing.T) {
				r := s.Adopt(f.Kind, f.ID, fromState(t, f.Inputs), fromState(t, f.Outputs))
				plan, err := r.Preview(providertest.PropsOf(r.Inputs.Delete(shape.DefaultsKey)))
				require.NoError(t, err)
				assert.Equal(t, "same", plan.Step, "the preview changes %v", plan.Paths())
				delete(f.Outputs, identityKey)
				assert.Equal(t, f.Outputs, objectState(resources.Catalog().Resource(f.Kind).Signature().Outputs.Tidy(r.Outputs)), "an output is no longer understood")
			})
		}
	}
}

func TestEveryReleasedResourceHasAFixture(t *testing.T) {
	for _, release := range releases(t) {
		checked := tally.AtLeast(t, bridgedResources, "resources")
		for owner := range release.Schema {
			if strings.HasPrefix(owner, "inputs ") {
				checked.Add(1)
				assert.True(t, slices.ContainsFunc(release.State, func(f fixture) bool { return f.Kind == typeName(owner) }), "%s: %s", release.Version, owner)
			}
		}
	}
}

func currentFixtures(t *testing.T) (all []fixture) {
	for _, c := range cases.All() {
		s := providertest.OnSandbox(t, sandbox.Options{})
		// Credentials that expire are due for renewal, which is a change. These never come due.
		s.Sandbox.Advance(farFuture)
		first, _ := c.Declare(s)
		r := s.Resource(c.Kind, "subject").MustUp(first)
		all = append(all, fixture{c.Name(), c.Kind, r.ID, objectState(r.Inputs), objectState(r.Outputs)})
	}
	return all
}

const farFuture = 100 * 365 * 24 * time.Hour

func objectState(values property.Map) map[string]any {
	return toState(property.New(values)).(map[string]any)
}

func toState(v property.Value) any {
	switch {
	case v.Secret():
		text, _ := json.Marshal(plain(v)) // it holds only what JSON can
		return map[string]any{"plaintext": string(text)}
	case v.IsMap():
		object := map[string]any{}
		for key, child := range v.AsMap().All {
			object[key] = toState(child)
		}
		return object
	case v.IsArray():
		list := []any{}
		for _, child := range v.AsArray().All {
			list = append(list, toState(child))
		}
		return list
	case v.IsNumber():
		return v.AsNumber()
	}
	return plain(v)
}

func plain(v property.Value) any {
	return providertest.Values{Map: property.Map{}.Set("value", v)}.Plain("value")
}
