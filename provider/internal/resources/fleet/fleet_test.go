package fleet_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

type Props = providertest.Props

const inFleet = "/k8s/clusters/local/apis/fleet.cattle.io/v1alpha1/namespaces/"

var (
	shop       = Props{"name": "shop", "repo": "https://git.example.com/shop"}
	everywhere = Props{"targets": []Props{{"clusterSelector": Props{}}}}
)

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
		{Name: "an empty address", Kind: "FleetGitRepo", Valid: shop, Slip: Props{"repo": ""}, Fails: "repo: "},
		{Name: "a blank address", Kind: "FleetGitRepo", Valid: shop, Slip: Props{"repo": " "}, Fails: "repo: "},
		{
			Name: "a Helm login for no repository", Kind: "FleetGitRepo", Valid: shop.With(Props{"helmSecretName": "helm", "helmRepoUrlRegex": "^https://charts"}),
			Slip: Props{"helmRepoUrlRegex": nil}, Warns: "helmRepoUrlRegex: is not set",
		},
		{
			Name: "a target without a rule", Kind: "FleetGitRepo", Valid: shop.With(everywhere), Slip: Props{"targets": []Props{{"name": "all"}}},
			Warns: "targets[0]: has no rule",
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
