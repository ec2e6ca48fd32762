package cases

import (
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/property"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// LiveThrough creates the case's resource, lets it drift, looks it up, imports, edits and destroys it.
func (c Case) LiveThrough(s *Stack) {
	t := s.T
	first, second := c.Declare(s)
	r := s.Resource(c.Kind, "subject")

	withoutWrites(t, s, "the first preview", func() { require.Equal(t, "create", r.MustPreview(first).Step) })
	r.MustUp(first)
	staysClean(t, s, r, first)

	if c.Drift != nil {
		c.Drift(s, r)
		require.NotEqual(t, "same", r.MustRefresh().MustPreview(first).Step, "drift shows after a refresh")
		r.MustUp(first)
		staysClean(t, s, r, first)
	}
	if c.Lookup != nil {
		withoutWrites(t, s, "a lookup", func() { require.Equal(t, r.ID, s.MustInvoke("get"+c.Kind, c.Lookup(r)).String("id")) })
	}
	withoutWrites(t, s, "an import", func() { importsClean(t, s, c, r) })

	plan := r.MustPreview(second)
	require.Equal(t, map[bool]string{false: "update", true: "replace"}[c.Replaces], plan.Step, "for %v", plan.Paths())
	r.MustUp(second)
	staysClean(t, s, r, second)
	droppedValuesAreGone(t, c, r, first, second)

	last := *r
	require.NoError(t, r.Destroy())
	again := last
	require.NoError(t, again.Destroy(), "already gone is success")
	require.Equal(t, c.Stays, last.MustRefresh().ID != "", "whether the object is there after destroy")
}

func withoutWrites(t testing.TB, s *Stack, what string, do func()) {
	t.Helper()
	if s.Sandbox == nil {
		do()
		return
	}
	s.Sandbox.ResetRequests()
	do()
	require.Empty(t, s.Changes(), "%s wrote to the server", what)
}

func staysClean(t testing.TB, s *Stack, r *Resource, inputs Props) {
	t.Helper()
	if s.Sandbox != nil {
		s.Sandbox.Settle()
	}
	withoutWrites(t, s, "a refresh or preview", func() {
		r.MustBeClean(inputs)
		r.MustRefresh().MustBeClean(inputs)
	})
}

func importsClean(t testing.TB, s *Stack, c Case, r *Resource) {
	imported, err := s.Import(c.Kind, c.IDToImport(r))
	if why := resources.Catalog().Resource(c.Kind).Signature().NoImport; why != "" {
		require.ErrorContains(t, err, why)
		return
	}
	require.NoError(t, err)
	require.Equal(t, r.ID, imported.ID)
	program := providertest.PropsOf(imported.Inputs)
	imported.MustBeClean(program)
	imported.MustRefresh().MustBeClean(program)
	require.NotContains(t, []string{"create", "replace"}, imported.MustPreview(providertest.PropsOf(r.Inputs)).Step, "the original program fits the import")
}

// droppedValuesAreGone looks in the refreshed outputs for labels and plain properties that the edit dropped.
func droppedValuesAreGone(t testing.TB, c Case, r *Resource, first, second Props) {
	before, after := providertest.Values{Map: first.Map()}, providertest.Values{Map: second.Map()}
	resources.Catalog().Resource(c.Kind).Signature().Inputs.Visit(before.Map, func(f *shape.Field, path property.Path, was property.Value) {
		if f.Metadata {
			for key := range was.AsMap().All {
				if at := shape.PathText(path.AppendKey(key)); after.At(at).IsNull() {
					require.Nil(t, r.Out().Plain(at), "%s was dropped", at)
				}
			}
		} else if at := shape.PathText(path); at == f.Name && at != "" && after.At(at).IsNull() && !f.Computed && f.Default.IsNull() {
			require.NotEqual(t, before.Plain(at), r.Out().Plain(at), "%s was dropped", at)
		}
	})
}
