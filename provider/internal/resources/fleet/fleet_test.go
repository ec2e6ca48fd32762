package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type Props = providertest.Props

const inFleet = "/k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/"

var shop = Props{"name": "shop", "repo": "https://git.example.com/shop"}

func TestPreviewCatchesFleetMistakes(t *testing.T) {
	t.Parallel()
	rule := func(rule Props) Props {
		return Props{"selector": Props{"matchExpressions": []Props{rule.With(Props{"key": "region"})}}}
	}
	configMap := Props{"clusterId": "local", "apiVersion": "v1", "kind": "ConfigMap", "namespace": "default"}
	providertest.New(t).Catches(t, []providertest.Mistake{
		{
			Name: "a misspelt operator", Kind: "FleetClusterGroup", Valid: rule(Props{"operator": "Exists"}), Slip: rule(Props{"operator": "Exist"}),
			Fails: `selector.matchExpressions[0].operator: "Exist" is not one of In, NotIn, Exists, DoesNotExist; did you mean "Exists"?`,
		},
		{
			Name: "a comparison with nothing", Kind: "FleetClusterGroup", Valid: rule(Props{"operator": "In", "values": []string{"eu"}}),
			Slip: rule(Props{"operator": "In"}), Fails: "selector.matchExpressions: values: ",
		},
		{
			Name: "an interval without a unit", Kind: "FleetGitRepo", Valid: shop.With(Props{"pollingInterval": "1m"}), Slip: Props{"pollingInterval": 60},
			Fails: `pollingInterval: "60" is not a duration`,
		},
		{
			Name: "a misspelt kind", Kind: "Manifest", Valid: configMap, Slip: Props{"kind": "Configmap"}, AsksServer: true,
			Warns: `kind: v1 has no kind "Configmap"; did you mean "ConfigMap"?`,
		},
		{
			Name: "a namespace on a kind without one", Kind: "Manifest", Valid: configMap, Slip: Props{"kind": "Namespace"}, AsksServer: true,
			Fails: "namespace: cannot be set, since a Namespace is in no namespace",
		},
		{
			Name: "a whole object as the body", Kind: "Manifest", Valid: configMap, Slip: Props{"body": Props{"metadata": Props{"name": "web"}}},
			Fails: "body.metadata: is not part of the body",
		},
	})
}

func TestAWorkspaceIsUsableAtOnceAndItsNameIsFreeAfterwards(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	workspace := s.Create("FleetWorkspace", Props{"name": s.Name("edge")})
	s.Create("FleetGitRepo", shop.With(Props{"workspace": workspace.ID, "waitFor": "created", "targets": []Props{{"clusterSelector": Props{}}}}))

	targets := s.Get(inFleet+workspace.ID+"/gitrepos/shop").Get("spec", "targets")
	require.Equal(t, []any{map[string]any{"clusterSelector": map[string]any{}}}, targets, "an empty selector means every cluster, so it is sent")

	require.NoError(t, s.Destroy())
	workspace.MustUp(Props{"name": s.Name("edge")})
}

func TestARepositoryThatFleetCannotFetchFailsUntilItIsMended(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	repo := s.Resource("FleetGitRepo", "shop")

	require.ErrorContains(t, repo.Up(shop.With(Props{"repo": "https://unreachable.example.com/shop"})), "the repository cannot be deployed: Get ")

	out := repo.MustUp(shop).Out()
	require.NotEmpty(t, out.String("commit"))
	require.Empty(t, out.String("failure"))
}

func TestARepositoryReportsItsClustersWhileItWaits(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	repo := s.Create("FleetGitRepo", shop.With(Props{"waitFor": "fetched"}))
	report := func(ready int) {
		s.Edit(inFleet+"fleet-default/gitrepos/shop/status", Props{"status": Props{"readyClusters": ready, "desiredReadyClusters": 3}})
	}
	report(1)

	require.NoError(t, s.Meanwhile(func() error { return repo.Up(shop) }, "1 of 3 clusters ready", func() { report(3) }))

	require.Equal(t, 3, repo.Out().Plain("readyClusters"))
}
