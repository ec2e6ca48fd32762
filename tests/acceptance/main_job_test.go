package acceptance

import (
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// TestMainJob follows one stack from its first preview to its destroy. Each step builds on those before it.
func TestMainJob(t *testing.T) {
	t.Parallel()
	j := newJob(t)
	firstPreviewKeepsUnknownsAndWritesNothing(j)
	firstUpMakesEverything(j)
	laterRunsChangeNothing(j)
	stateHoldsNoCredential(j)
	importedResourcesPreviewClean(j)
	destroyGetsPastObstacles(j)
}

func firstPreviewKeepsUnknownsAndWritesNothing(j *job) {
	plan := j.stack.Preview()

	assert.Subset(j.t, plan.Changes(), []string{"create aws", "create machines", "create shop", "create payments", "create checkout"})
	shop := plan.Inputs("shop")
	assert.Equal(j.t, plugin.UnknownStringValue, shop["cloudCredentialSecretName"])
	assert.Equal(j.t, plugin.UnknownStringValue, shop["rkeConfig"].(object)["machineGlobalConfig"])
	assert.Empty(j.t, j.recorder.TakeWrites())
}

func firstUpMakesEverything(j *job) {
	assert.NotContains(j.t, j.stack.Up(), "warning")

	j.state = j.stack.Resources()
	if j.FirstPassword != "" {
		j.server = j.server.LogIn("admin", j.secrets["adminPassword"])
	}
	for name, path := range j.paths() {
		assert.True(j.t, j.server.Exists(path), name)
	}
	var cluster struct {
		Spec struct {
			CloudCredentialSecretName string
			RKEConfig                 struct{ MachineGlobalConfig object }
		}
	}
	j.server.Get(j.paths()["shop"], &cluster)
	assert.Equal(j.t, j.id("aws"), cluster.Spec.CloudCredentialSecretName)
	assert.Equal(j.t, object{"cni": "calico", "tls-san": []any{j.output("machines", "name") + ".example.com"}},
		cluster.Spec.RKEConfig.MachineGlobalConfig)
	assert.NotEmpty(j.t, j.recorder.TakeWrites())
}

func laterRunsChangeNothing(j *job) {
	for _, name := range []string{"shop", "checkout"} {
		require.Contains(j.t, string(j.server.Must("GET", j.paths()[name], nil)), "cattle.io/", "Rancher has marked %s", name)
	}

	j.stack.Up("--expect-no-changes")
	j.stack.Refresh()

	assert.Empty(j.t, j.stack.Preview().Changes())
	assert.Empty(j.t, j.recorder.TakeWrites())
}

var kubeconfigToken = regexp.MustCompile(`token: "?[\w/-]+:(\w+)`)

func stateHoldsNoCredential(j *job) {
	outputs := j.stack.Outputs()
	kubeconfig, joinCommand, joinToken := outputs["kubeconfig"].(string), outputs["joinCommand"].(string), outputs["joinToken"].(string)
	require.Contains(j.t, kubeconfig, "/k8s/clusters/"+j.output("shop", "clusterV1Id"))
	require.Regexp(j.t, kubeconfigToken, kubeconfig)
	require.Contains(j.t, joinCommand, "--token "+joinToken)

	stored := j.stack.Stored()
	require.Contains(j.t, stored, j.id("payments"))
	credentials := map[string]string{
		"kubeconfig": "current-context", "kubeconfig's token": kubeconfigToken.FindStringSubmatch(kubeconfig)[1],
		"join command": "system-agent-install.sh", "join token": joinToken,
	}
	adminToken, bootstrapped := outputs["adminToken"].(string)
	if !bootstrapped {
		adminToken = j.server.Token
	}
	_, credentials["admin's token"], _ = strings.Cut(adminToken, ":")
	maps.Copy(credentials, j.secrets)
	for name, credential := range credentials {
		assert.False(j.t, strings.Contains(stored, credential), "%s is in state", name)
	}
}

func importedResourcesPreviewClean(j *job) {
	env := j.recorder.EnvWithoutToken()
	env["RANCHER_TOKEN_KEY"] = j.server.Token
	other := harness.NewStack(j.t, env, "")

	code, screen := other.Import(j.state["shop"], j.state["payments"], j.state["checkout"])
	other.SetProgram(code)

	assert.NotContains(j.t, screen, "warning")
	assert.Contains(j.t, code, "calico")
	assert.NotContains(j.t, code, "cattle.io/", "what Rancher manages stays out of the program")
	assert.Empty(j.t, other.Preview().Changes(), code)
	assert.Empty(j.t, j.recorder.TakeWrites())
	for _, credential := range []string{j.server.Token, "current-context", "system-agent-install.sh"} {
		assert.False(j.t, strings.Contains(other.Stored(), credential), "the import stored a credential")
	}
}
