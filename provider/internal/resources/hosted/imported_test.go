package hosted_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
)

func TestAnImportedClusterGivesItsCommandBeforeItConnects(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("Cluster", Props{})

	out := cluster.Out()
	assert.Regexp(t, "^cluster-[0-9a-f]{7}$", out.String("name"))
	require.NotEmpty(t, out.String("clusterRegistrationToken.token"))
	assert.Contains(t, out.String("clusterRegistrationToken.command"), out.String("clusterRegistrationToken.manifestUrl"))
	assert.Contains(t, out.String("clusterRegistrationToken.manifestUrl"), out.String("clusterRegistrationToken.token"))
	assert.True(t, out.At("clusterRegistrationToken.command").Secret())
	assert.Equal(t, "Default", s.Get("/v3/projects/"+out.String("defaultProjectId")).String("name"))
	assert.Equal(t, "System", s.Get("/v3/projects/"+out.String("systemProjectId")).String("name"))

	planned := cluster.MustPreview(Props{"description": "Payments"}).Outputs
	for _, name := range []string{"defaultProjectId", "systemProjectId", "kubeConfig", "clusterRegistrationToken.command"} {
		assert.Equal(t, out.String(name), planned.String(name), "%s stays known in the preview of an update", name)
	}
}

func TestAClusterKeepsOneKubeconfigTokenAndRevokesIt(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := Props{"name": s.Name("kept")}
	cluster := s.Create("Cluster", inputs)
	kubeconfig := cluster.Out().String("kubeConfig")
	_, token, _ := strings.Cut(kubeconfig, "token: ")
	id, _, _ := strings.Cut(strings.Trim(token, `"`), ":")
	require.True(t, s.Exists("/v3/tokens/"+id))

	cluster.MustRefresh().MustUp(inputs.With(Props{"description": "Payments"}))
	assert.Equal(t, kubeconfig, cluster.Out().String("kubeConfig"))

	found := s.MustInvoke("getCluster", inputs)
	own, err := s.Admin.Token(t.Context())
	require.NoError(t, err)
	assert.Contains(t, found.String("kubeConfig"), own, "a lookup mints no token")
	assert.True(t, found.At("kubeConfig").Secret())

	require.NoError(t, cluster.Destroy())
	assert.False(t, s.Exists("/v3/tokens/"+id))
}

func TestTheFirstKubeconfigHasTheAuthorizedEndpoint(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("Cluster", Props{"clusterAuthEndpoint": Props{"fqdn": "kube.example.com"}})
	assert.Contains(t, cluster.Out().String("kubeConfig"), "https://kube.example.com")

	cluster.MustUp(Props{})
	assert.False(t, live(s, cluster).Bool("localClusterAuthEndpoint", "enabled"))
	assert.NotContains(t, cluster.Out().String("kubeConfig"), "kube.example.com")
}

func TestAnUpdateKeepsWhatTheProgramDoesNotDeclare(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("Cluster", Props{"labels": Props{"team": "payments"}})
	edit(s, cluster, Props{"description": "By hand", "agentEnvVars": []Props{{"name": "NO_PROXY", "value": ".example.com"}}})

	inputs := Props{"labels": Props{"team": "shop"}}
	cluster.MustUp(inputs).MustRefresh().MustBeClean(inputs)

	stored := live(s, cluster)
	assert.Equal(t, "shop", stored.String("labels", "team"))
	assert.Equal(t, "By hand", stored.String("description"))
	assert.Len(t, stored.List("agentEnvVars"), 1)
}

func TestATakenNameGivesTheImportCommand(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	inputs := Props{"name": s.Name("taken")}
	existing := s.Create("Cluster", inputs)
	require.ErrorContains(t, s.Resource("Cluster", "twin").Up(inputs), "pulumi import rancher2:index/cluster:Cluster twin "+existing.ID)
}

func TestAnUpgradeCannotChangeUntilTheClusterConnects(t *testing.T) {
	t.Parallel()
	s := providertest.New(t)
	cluster := s.Create("Cluster", Props{"rke2Config": Props{"version": "v1.33.7+rke2r1"}})
	require.ErrorContains(t, cluster.Up(Props{"rke2Config": Props{"version": "v1.34.3+rke2r1"}}), "rke2Config: Rancher takes a change to it only once the cluster has connected")
}

func TestAnUpgradeAndProjectIsolationGoInOneUpdate(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("Cluster", Props{"rke2Config": Props{"version": "v1.33.7+rke2r1"}})
	s.Sandbox.Connect(cluster.ID)
	s.Sandbox.Settle()

	cluster.MustUp(Props{"rke2Config": Props{"version": "v1.34.3+rke2r1"}, "enableNetworkPolicy": true, "waitFor": "ready"})

	assert.Equal(t, "v1.34.3+rke2r1", live(s, cluster).String("version", "gitVersion"))
	assert.True(t, live(s, cluster).Bool("enableNetworkPolicy"))
}

func TestAnOfflineClusterCanBeRefreshedEditedAndDestroyed(t *testing.T) {
	s := onSandbox(t)
	cluster := s.Create("Cluster", Props{})
	id := cluster.ID
	s.Sandbox.Connect(id)
	s.Sandbox.Disconnect(id)

	cluster.MustRefresh().MustUp(Props{"description": "Offline"})
	assert.Equal(t, "Offline", live(s, cluster).String("description"))
	require.NoError(t, cluster.Destroy())
	assert.False(t, s.Exists("/v3/clusters/"+id))
}

func TestAnAgentsPriorityClassNeedsItsFeature(t *testing.T) {
	s := onSandbox(t)
	const feature = "cluster-agent-scheduling-customization"
	inputs := Props{"clusterAgentDeploymentCustomizations": []Props{{"schedulingCustomizations": []Props{{"priorityClasses": []Props{{"value": 1000}}}}}}}
	cluster := s.Resource("Cluster", "shop")
	require.ErrorContains(t, cluster.Up(inputs), "the '"+feature+"' feature must be enabled")

	s.Create("Feature", Props{"name": feature, "value": true})
	cluster.MustUp(inputs)
}
