package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

// adopting returns a stack that takes over what it finds. It goes back to a plain provider at the end, as
// the next command would start a new one.
func adopting(s *providertest.Stack) *providertest.Stack {
	other := s.With(providertest.Props{"adoptExisting": true})
	s.T.Cleanup(func() { other.Configure(nil) })
	return other
}

func TestAdoptExistingTakesOverAnObjectOfTheSameName(t *testing.T) {
	s := providertest.New(t)
	inputs := providertest.Props{"clusterId": "local", "name": s.Name("settings"), "data": providertest.Props{"theirs": "1", "both": "old"}}
	existing := s.Create("ConfigMapV2", inputs)
	inputs = inputs.With(providertest.Props{"data": providertest.Props{"both": "new"}})

	require.ErrorContains(t, s.Resource("ConfigMapV2", "plain").Up(inputs), "pulumi import", "it is off by default")

	other := adopting(s)
	adopted := other.Create("ConfigMapV2", inputs)
	require.Equal(t, existing.ID, adopted.ID)
	require.Contains(t, other.Log.Warnings(), "Took over the existing ConfigMapV2")
	require.Equal(t, map[string]any{"theirs": "1", "both": "new"}, existing.MustRefresh().Out().Plain("data"))

	other.Configure(nil)
	require.NoError(t, adopted.Destroy())
	require.Empty(t, existing.MustRefresh().ID, "the object goes with the resource that adopted it")
}

func TestAdoptExistingCreatesWhatIsMissing(t *testing.T) {
	s := providertest.New(t)
	other := adopting(s)
	inputs := providertest.Props{"clusterId": "local", "name": s.Name("fresh")}
	first, second := other.Create("Project", inputs), other.Create("Project", inputs)
	require.NotEqual(t, first.ID, second.ID, "two resources of one run never share an object")
	require.Empty(t, other.Log.Warnings())
}

func TestAdoptExistingFindsAnObjectByItsDisplayName(t *testing.T) {
	s := providertest.New(t)
	inputs := providertest.Props{"clusterId": "local", "name": s.Name("payments")}
	existing := s.Create("Project", inputs.With(providertest.Props{"description": "Kept"}))

	inputs = inputs.With(providertest.Props{"labels": providertest.Props{"team": "payments"}})
	adopted := adopting(s).Create("Project", inputs)
	require.Equal(t, existing.ID, adopted.ID)
	require.Equal(t, "Kept", adopted.Out().String("description"))
	adopted.MustRefresh().MustBeClean(inputs)

	s.Create("Project", inputs)
	require.ErrorContains(t, adopting(s).Resource("Project", "third").Up(inputs), "adoptExisting cannot choose")
}

func TestAdoptExistingRefusesWhatAnUpdateCannotReach(t *testing.T) {
	s := providertest.New(t)
	inputs := providertest.Props{"clusterId": "local", "name": s.Name("login"), "data": providertest.Props{"username": "me"}}
	s.Create("SecretV2", inputs)

	r := adopting(s).Resource("SecretV2", "typed")
	require.ErrorContains(t, r.Up(inputs.With(providertest.Props{"type": "kubernetes.io/basic-auth"})), "type: adoptExisting cannot take over")
	require.Empty(t, r.ID)
}

func TestRenamingAResourceUnderAdoptExistingKeepsItsObject(t *testing.T) {
	s := providertest.New(t)
	inputs := providertest.Props{"clusterId": "local", "name": s.Name("kept"), "data": providertest.Props{"a": "1"}}
	before := s.Create("ConfigMapV2", inputs)

	run := adopting(s)
	renamed := run.Resource("ConfigMapV2", "renamed").MustUp(inputs)
	require.NoError(t, run.Adopt("ConfigMapV2", before.ID, before.Inputs, before.Outputs).Destroy())
	require.NotEmpty(t, renamed.MustRefresh().ID)
}
