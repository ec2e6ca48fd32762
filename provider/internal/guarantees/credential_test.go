package guarantees

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// needers lists the objects whose spec names an ID.
func (l *life) needers(id string) (names []string) {
	for _, stored := range l.Sandbox.Stored() {
		if strings.Contains(fmt.Sprint(stored.Object["spec"]), id) {
			names = append(names, stored.Resource+" "+stored.Name)
		}
	}
	return names
}

// TestACredentialOutlivesWhatNeedsIt deletes the credential of each case that has one: while the case names it, after
// a swap for another, and at the end.
func TestACredentialOutlivesWhatNeedsIt(t *testing.T) {
	refused := tally.AtLeast(t, 6, "refused deletes")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) {
			declared := map[string]Props{}
			s.Adapt = func(kind string, inputs Props) Props { declared[kind] = inputs; return inputs }
			l, id := begin(s, c), ""
			eachPlainText(l.first.Map(), func(_, text string) {
				if strings.HasPrefix(text, "cattle-global-data:") {
					id = text
				}
			})
			for kind, inputs := range declared {
				if credential, err := s.Import(kind, id); id != "" && err == nil && credential.ID == id {
					refused.Add(l.deleteTooEarly(credential, s.Resource(kind, "twin").MustUp(inputs).ID))
				}
			}
		})
	})
}

func (l *life) deleteTooEarly(credential *providertest.Resource, twin string) (refused int) {
	id := credential.ID
	credential.Timeout = shortTimeout
	l.mustRun(creating)
	l.second = providertest.PropsOf(mapLeaves(l.first.Map(), func(_ property.Path, v property.Value) property.Value {
		if v.IsString() && v.AsString() == id {
			return property.New(twin)
		}
		return v
	}))
	for _, next := range []phase{updating, deleting} {
		if needers := l.needers(id); len(needers) > 0 {
			require.Error(l.T, credential.Destroy(), "it went before %v", needers)
			refused++
		}
		l.mustRun(next)
	}
	require.NoError(l.T, credential.Destroy())
	return refused
}
