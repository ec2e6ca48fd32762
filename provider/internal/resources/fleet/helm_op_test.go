package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

var ingress = Props{"name": "ingress", "repo": "https://charts.example.com", "chart": "ingress", "version": "1.0.0"}

func TestAFleetHelmOpReturnsOnceThisSpecIsDeployed(t *testing.T) {
	slowly(t, func(s *Stack) {
		readyCluster(s, Props{})
		op := s.Resource("FleetHelmOp", "ingress")
		for _, edit := range []Props{{}, {"version": "1.1.0"}, {"version": "1.1.0", "values": "replicas: 2"}} {
			inputs := ingress.With(everywhere).With(edit)
			op.MustUp(inputs)
			mustBeDeployed(s, 1)
			require.Equal(t, inputs["version"], op.Out().String("resolvedVersion"))
		}
		require.Equal(t, int64(2), bundles(s)[0].Int("spec", "helm", "values", "replicas"))

		imported, err := s.Import("FleetHelmOp", op.ID)
		require.NoError(t, err)
		require.True(t, imported.In().At("values").Secret())
	})
}

func TestMistakesInAHelmOp(t *testing.T) {
	t.Parallel()
	const file = "https://charts.example.com/ingress-1.0.0.tgz"
	var mistakes []providertest.Mistake
	for fails, slip := range map[string]Props{
		"repo: cannot be set":    {"chart": file},
		"version: cannot be set": {"chart": file, "repo": nil},
		"chart: cannot be set":   {"repo": "oci://registry.example.com/charts"},
		"chart: is required":     {"chart": nil},
		"repo: is required":      {"repo": nil},
		"valuesFrom[0]: needs":   {"valuesFrom": []Props{{}}},
	} {
		mistakes = append(mistakes, providertest.Mistake{Name: fails, Kind: "FleetHelmOp", Valid: ingress, Slip: slip, Fails: fails})
	}
	providertest.New(t).Catches(t, mistakes)
}
