package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAnImportedTargetKeepsItsEmptySelector(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	everywhere := map[string]any{"clusterSelector": map[string]any{}}
	program := providertest.Props{"name": "baseline", "repo": "https://git.example.com/baseline", "waitFor": "created", "caBundle": ""}
	made := s.Create("FleetGitRepo", program.With(providertest.Props{"targets": []any{everywhere}}))

	repo, err := s.Import("FleetGitRepo", made.ID)

	require.NoError(t, err)
	require.Equal(t, []any{everywhere}, repo.In().Plain("targets"))
	targets := []any{map[string]any{"clusterName": "shop"}, everywhere}
	repo.MustUp(program.With(providertest.Props{"targets": targets}))
	require.Equal(t, targets, s.Get("/k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/fleet-default/gitrepos/baseline").Get("spec", "targets"))
}
