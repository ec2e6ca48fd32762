package tokens_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// statusWith is how the server answers a token, and 0 for success.
func statusWith(s *Stack, token, path string) int {
	_, err := s.Admin.WithToken(token).Get(s.T.Context(), path)
	return rancher.StatusOf(err)
}

const defaultNamespace = "/k8s/clusters/local/api/v1/namespaces/default"

func TestAKubeconfigOpensItsClustersAndNothingElse(t *testing.T) {
	s := anywhere(t)
	cluster := s.Create("ClusterV2", custom(s, Props{"localAuthEndpoint": Props{"enabled": true, "fqdn": "kube.example.com"}}))
	kubeconfig := s.Create("Kubeconfig", Props{"clusterIds": []string{cluster.ID, "local"}, "ttl": 3600})
	config, name := kubeconfigOf(s, kubeconfig), s.Name("edge")
	require.Equal(t, name, config.Current)
	require.Len(t, config.Contexts, 3)
	require.Equal(t, "https://kube.example.com", config.Contexts[name+"-fqdn"].Server)
	expiry, err := time.Parse(time.RFC3339, kubeconfig.Out().String("expiresAt"))
	require.NoError(t, err)
	require.WithinDuration(t, time.Now().Add(time.Hour), expiry, 5*time.Minute)

	local := config.Contexts["local"].Token
	require.Zero(t, statusWith(s, local, defaultNamespace))
	require.Equal(t, http.StatusUnauthorized, statusWith(s, local, "/v3/users"))
	require.Equal(t, http.StatusUnauthorized, statusWith(s, config.Contexts[name].Token, defaultNamespace))

	require.NoError(t, kubeconfig.Destroy())
	require.Equal(t, http.StatusNotFound, statusWith(s, adminToken(s), "/v3/tokens/"+idOf(local)))
	require.Len(t, tokensFor(s, name), 1, "the cluster's own")
}

func adminToken(s *Stack) string {
	token, err := s.Admin.Token(s.T.Context())
	require.NoError(s.T, err)
	return token
}

func TestAKubeconfigIsRenewedBeforeTheOldOneIsRevoked(t *testing.T) {
	s := onSandbox(t)
	inputs := Props{"clusterIds": []string{"local"}, "ttl": 7200, "renewBefore": 600}
	s.Sandbox.Advance(-115 * time.Minute)
	kubeconfig := s.Create("Kubeconfig", inputs)
	s.Sandbox.Advance(115 * time.Minute)
	old := kubeconfigOf(s, kubeconfig).Contexts["local"].Token
	require.Equal(t, "update", kubeconfig.MustPreview(inputs.With(Props{"renewBefore": 60})).Step)

	plan := kubeconfig.MustPreview(inputs)
	require.Equal(t, "replace", plan.Step)
	require.False(t, plan.DeleteFirst)
	kubeconfig.MustUp(inputs).MustBeClean(inputs)
	require.Equal(t, http.StatusUnauthorized, statusWith(s, old, defaultNamespace))
	require.Zero(t, statusWith(s, kubeconfigOf(s, kubeconfig).Contexts["local"].Token, defaultNamespace))
}

func TestALifetimeThatRancherCapsIsNoDiff(t *testing.T) {
	s := anywhere(t)
	const year = 365 * 24 * 60 * 60
	inputs := Props{"clusterIds": []string{"local"}, "ttl": year}
	kubeconfig := s.Create("Kubeconfig", inputs)
	kubeconfig.MustRefresh().MustBeClean(inputs)
	require.Less(t, kubeconfig.Out().String("expiresAt"), time.Now().AddDate(0, 0, 91).UTC().Format(time.RFC3339))

	s.Create("Kubeconfig", inputs.With(Props{"renewBefore": year / 2}))
	require.Contains(t, s.Log.Warnings(), "every up will replace the kubeconfig")
}

func TestAKubeconfigThatFailsHalfwayLeavesNoTokenBehind(t *testing.T) {
	s := onSandbox(t)
	inputs := Props{"clusterIds": []string{"local", s.Create("ClusterV2", custom(s, nil)).ID}}
	s.Sandbox.Inject(sandbox.Fault{Method: "POST", Path: "/v3/tokens", Skip: 1, Status: http.StatusUnprocessableEntity})
	kubeconfig := s.Resource("Kubeconfig", "both")
	require.Error(t, kubeconfig.Up(inputs))
	kubeconfig.MustRefresh().MustUp(inputs).MustBeClean(inputs)
	require.Equal(t, []string{kubeconfig.Out().String("tokenIds[0]")}, tokensFor(s, "local"))
}

func TestAKubeconfigFollowsTheCA(t *testing.T) {
	s := onSandbox(t)
	kubeconfig := s.Create("Kubeconfig", Props{"clusterIds": []string{"local"}})
	s.Edit("/k8s/clusters/local/apis/management.cattle.io/v3/settings/cacerts", Props{"value": authority})
	s.Configure(nil)
	require.Equal(t, authority, kubeconfigOf(s, kubeconfig.MustRefresh()).Contexts["local"].Authority)
}

func TestKubeconfigMistakesMakeNoToken(t *testing.T) {
	s := onSandbox(t)
	for says, inputs := range map[string]Props{
		"clusterIds: needs at least one cluster":                {"clusterIds": []string{}},
		"clusterIds[0]: is empty":                               {"clusterIds": []string{""}},
		"clusterIds[1]: GET /v3/clusters/c-m-missing: 404":      {"clusterIds": []string{"local", "c-m-missing"}},
		"clusterIds[1]: the cluster local is in the list":       {"clusterIds": []string{"local", "fleet-local/local"}},
		"ttl: is a number of seconds, and cannot be negative":   {"ttl": -1},
		"renewBefore: must be less than ttl (60 seconds), or e": {"ttl": 60, "renewBefore": 60},
	} {
		require.ErrorContains(t, s.Resource("Kubeconfig", "wrong").Up(Props{"clusterIds": []string{"local"}}.With(inputs)), says)
	}
	require.Empty(t, s.Changes())
}

func TestHarvesterGivesAGuestItsKubeconfigUntilThatIsDeleted(t *testing.T) {
	s := onSandbox(t)
	inputs := Props{"clusterId": "local", "namespace": "default", "serviceAccountName": "guest"}
	kubeconfig := s.Resource("HarvesterKubeconfig", "guest")
	require.ErrorContains(t, kubeconfig.Up(inputs), "clusterId: local is not a Harvester cluster")

	harvester := s.Create("ClusterV2", withPools(s, Props{"labels": Props{"provider.cattle.io": "harvester"}}))
	s.Sandbox.Inject(sandbox.Fault{Path: "harvester/kubeconfig", Kind: sandbox.DropAfter})
	kubeconfig.MustUp(inputs.With(Props{"clusterId": harvester.Out().String("clusterV1Id")}))
	require.Contains(t, s.Sandbox.Credentials(), kubeconfigOf(s, kubeconfig).Contexts["default"].Token)

	guests := func() []string {
		return slices.DeleteFunc(s.Sandbox.Objects(), func(object string) bool { return !strings.Contains(object, "guest") })
	}
	require.Len(t, guests(), 4)
	require.NoError(t, kubeconfig.Destroy())
	require.Empty(t, guests())
}

func TestAServiceAccountThatWasThereBeforeOutlivesItsKubeconfig(t *testing.T) {
	s := onSandbox(t)
	id := s.Create("ClusterV2", withPools(s, Props{"labels": Props{"provider.cattle.io": "harvester"}})).Out().String("clusterV1Id")
	accounts := "/k8s/clusters/" + id + "/api/v1/namespaces/default/serviceaccounts"
	_, err := s.Admin.Post(t.Context(), accounts, Props{"apiVersion": "v1", "kind": "ServiceAccount", "metadata": Props{"name": "shared"}})
	require.NoError(t, err)

	kubeconfig := s.Create("HarvesterKubeconfig", Props{"clusterId": id, "namespace": "default", "serviceAccountName": "shared"})
	require.Contains(t, s.Log.Warnings(), "the account exists already")
	require.NoError(t, kubeconfig.MustRefresh().Destroy())
	require.True(t, s.Exists(accounts+"/shared"))
	require.Contains(t, s.Log.Warnings(), "default/shared was there before")
}
