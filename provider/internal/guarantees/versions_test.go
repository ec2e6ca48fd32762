package guarantees

import (
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// A release is a version that the sandbox plays, and the later ones whose properties it lacks.
type release struct {
	version string
	lacks   []string
}

var releases = []release{
	{"v2.12.12", []string{"2.13", "2.14", "2.15"}},
	{"v2.13.8", []string{"2.14", "2.15"}},
	{"v2.14.4", []string{"2.15"}},
	{"v2.15.0-rc3", nil},
	{"dev", nil},
}

// TestEveryCaseOnEveryRelease expects a refusal of just what a release lacks, and a whole life without that.
func TestEveryCaseOnEveryRelease(t *testing.T) {
	refused := tally.AtLeast(t, 20, "refusals")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		ran := tally.AtLeast(t, len(releases), "releases")
		for _, r := range releases {
			ran.Run(t, r.version, func(t *testing.T) {
				providertest.InFakeTime(t, sandbox.Options{Version: r.version}, func(s *Stack) { refused.Add(r.liveThrough(s, c)) })
			})
		}
	})
}

func (r release) liveThrough(s *Stack, c cases.Case) (refused int) {
	s.Adapt = func(kind string, inputs Props) Props {
		supported, _ := r.split(kind, inputs)
		return supported
	}
	l := begin(s, c)
	if since := catalog.Resource(c.Kind).Signature().Since; slices.Contains(r.lacks, since) {
		r.refuses(l, l.first, []string{c.Kind + " needs Rancher " + since})
		return 1
	}
	for _, inputs := range []Props{l.first, l.second} {
		supported, refusals := r.split(c.Kind, inputs)
		if len(refusals) > 0 {
			r.refuses(l, inputs, refusals)
			refused += len(refusals)
		}
		l.subject.MustUp(supported)
		l.Sandbox.Settle()
		l.subject.MustRefresh().MustBeClean(supported)
	}
	l.mustRun(deleting)
	return refused
}

// split takes out of inputs what the release lacks, and returns the refusal that each part earns.
func (r release) split(kind string, inputs Props) (supported Props, refusals []string) {
	values := inputs.Map()
	catalog.Resource(kind).Signature().Inputs.Visit(values, func(f *shape.Field, path property.Path, value property.Value) {
		if slices.Contains(r.lacks, f.Since) {
			values = withValueAt(values, shape.PathText(path), property.Value{})
			if !value.Equals(property.New(false)) && !value.Equals(property.New(0.0)) {
				refusals = append(refusals, shape.PathText(path)+" needs Rancher "+f.Since)
			}
		}
	})
	return providertest.PropsOf(values), refusals
}

func (r release) refuses(l *life, inputs Props, refusals []string) {
	l.Sandbox.ResetRequests()
	_, inPreview := l.subject.Preview(inputs)
	for _, err := range []error{inPreview, l.subject.Up(inputs)} {
		for _, refusal := range refusals {
			require.ErrorContains(l.T, err, refusal+" or later, and this server is "+strings.TrimPrefix(r.version, "v"))
		}
	}
	require.Empty(l.T, l.Changes())
}
