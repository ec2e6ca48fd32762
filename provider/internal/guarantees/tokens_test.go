package guarantees

import (
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// tokensMade lists the tokens that the resource has caused, sessions included, and that the server still has.
func (l *life) tokensMade() (ids []string) {
	for _, stored := range l.Sandbox.Stored() {
		if stored.Resource == "tokens.management.cattle.io" && stored.Revision > l.born {
			ids = append(ids, rancher.Object(stored.Object).String("metadata", "name"))
		}
	}
	return ids
}

// TestNoTokenIsMadeThatStateDoesNotHold covers what a login or an action of Rancher's makes on the side.
func TestNoTokenIsMadeThatStateDoesNotHold(t *testing.T) {
	held := tally.AtLeast(t, 10, "tokens")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			secrets := strings.Join(shape.Secrets(property.New(l.subject.Outputs)), " ")
			for _, id := range l.tokensMade() {
				require.Contains(l.T, secrets, id+":")
				held.Add(1)
			}
		})
	})
}

// TestAnObjectThatVanishesLeavesNoTokenUnnamed ends a resource whose cluster has gone behind its back, as it has
// some time after an interrupted delete.
func TestAnObjectThatVanishesLeavesNoTokenUnnamed(t *testing.T) {
	named, revoked := tally.AtLeast(t, 8, "warnings"), tally.AtLeast(t, 8, "revocations")
	forCases(t, 8, func(t *testing.T, c cases.Case) {
		if !slices.ContainsFunc(catalog.Resource(c.Kind).Signature().Outputs.Fields, func(f *shape.Field) bool { return f.Name == "kubeConfig" }) {
			t.Skip("it holds no kubeconfig")
		}
		live(t, c, func(l *life) {
			l.mustRun(creating)
			before := *l.subject
			for _, stored := range l.Sandbox.Stored() {
				object := rancher.Object(stored.Object)
				if name := object.String("metadata", "name"); stored.Resource == "clusters.provisioning.cattle.io" && name != "local" {
					l.Sandbox.Do("DELETE", "/v1/provisioning.cattle.io.clusters/"+object.String("metadata", "namespace")+"/"+name, nil)
				} else if stored.Resource == "clusters.management.cattle.io" && name != "local" {
					l.Sandbox.Do("DELETE", "/v3/clusters/"+name, nil)
				}
			}
			l.Sandbox.Settle()
			left := l.tokensMade()

			l.Configure(nil)
			l.Sandbox.ResetRequests()
			if l.subject.MustRefresh().ID == "" {
				for _, id := range left {
					require.Contains(l.T, l.Log.Warnings(), id)
					named.Add(1)
				}
			}
			require.Empty(l.T, l.Changes())

			*l.subject = before // without the refresh
			l.mustRun(deleting)
			require.Empty(l.T, l.tokensMade())
			revoked.Add(len(left))
		})
	})
}

// TestAnExtTokenWorksOrIsRefusedBeforeAnyWrite runs on the last release whose /v3/tokens is closed to one, and on the next.
func TestAnExtTokenWorksOrIsRefusedBeforeAnyWrite(t *testing.T) {
	const reason = "before Rancher 2.15, a token that starts with ext/"
	refused := tally.AtLeast(t, 10, "refusals")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		for _, r := range []release{{"v2.14.4", []string{"2.15"}}, {"v2.15.0", nil}} {
			providertest.InFakeTime(t, sandbox.Options{Version: r.version, PlainHTTP: true}, func(s *Stack) {
				s.Adapt = func(kind string, inputs Props) Props {
					supported, _ := r.split(kind, inputs)
					return supported
				}
				l := begin(s, c)
				l.first = s.Adapt(c.Kind, l.first)
				l.Configure(Props{"tokenKey": s.ExtToken()})
				_, inPreview := l.subject.Preview(l.first)
				if _, err := l.run(creating); err != nil {
					require.NotEmpty(l.T, r.lacks, "%v", err)
					require.ErrorContains(l.T, err, reason)
					require.ErrorContains(l.T, inPreview, reason)
					require.Empty(l.T, l.Changes())
					refused.Add(1)
					return
				}
				l.subject.MustRefresh().MustBeClean(l.first)
				l.mustRun(deleting)
				require.Empty(l.T, l.tokensMade())
			})
		}
	})
}
