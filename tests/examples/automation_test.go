package examples_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// pythonFolder copies an example into a folder with a backend of its own, and returns a way to run it.
func pythonFolder(t *testing.T, env harness.Env, example string, files ...string) (*harness.Stack, func(...string) (string, int)) {
	t.Helper()
	harness.Make(t, ".cache/venv/sdk-installed")
	folder := harness.NewFolder(t, env)
	folder.LinkPlugin()
	for _, name := range files {
		folder.WriteFile(name, harness.ReadFile(t, harness.Path("examples", example, name)))
	}
	return folder, func(args ...string) (screen string, exitCode int) {
		cmd := folder.Command(harness.Path(".cache/venv/bin/python"), args...)
		output, err := cmd.CombinedOutput()
		require.NotNil(t, cmd.ProcessState, err)
		return string(output), cmd.ProcessState.ExitCode()
	}
}

func TestOneStackPerTeam(t *testing.T) {
	t.Parallel()
	server := harness.AnyServer(t)
	folder, python := pythonFolder(t, server.Env(), "automation-teams", "teams.py", "team.py", "teams.json")
	expect := func(command string, exitCode int, reports ...string) {
		t.Helper()
		screen, code := python(append([]string{"teams.py"}, strings.Fields(command)...)...)
		assert.Equal(t, exitCode, code, screen)
		for _, report := range reports {
			assert.Contains(t, screen, report)
		}
	}
	const namespaces = "/k8s/clusters/local/api/v1/namespaces/"

	expect("up", 0, "payments: up to date\n", "search: up to date\n")
	defer func() {
		expect("destroy payments search", 0, "payments: removed\n", "search: removed\n")
		assert.False(t, server.Exists(namespaces+"search-production"))
	}()
	var staging struct {
		Metadata struct{ Annotations map[string]string }
	}
	server.Get(namespaces+"payments-staging", &staging)
	assert.True(t, server.Exists(namespaces+"search-production"))

	// Somebody raises a quota by hand.
	project := "/k8s/clusters/local/apis/management.cattle.io/v3/namespaces/" +
		strings.Replace(staging.Metadata.Annotations["field.cattle.io/projectId"], ":", "/projects/", 1)
	server.Must(http.MethodPatch, project, object{"spec": object{"resourceQuota": object{"limit": object{"limitsCpu": "64"}}}})
	expect("drift", 1, "payments: drifted\n  update Project payments resourceQuota\n", "search: in step\n")
	assert.Contains(t, string(server.Must(http.MethodGet, project, nil)), `"limitsCpu":"64"`, "a report changes nothing")

	// One team leaves the list, and the other is repaired.
	listed := strings.SplitN(folder.ReadFile("teams.json"), ",\n  \"search\"", 2)
	folder.WriteFile("teams.json", listed[0]+"}")
	expect("up", 0, "payments: up to date\n")
	expect("drift", 1, "payments: in step\n", "search: has a stack, but is not on the list\n")
}

func TestHandingAKubeconfigToTheKubernetesProvider(t *testing.T) {
	t.Parallel()
	if harness.Real() {
		t.Skip("it sets the sandbox's clock")
	}
	sandbox := harness.StartSandbox(t)
	plugin := startKubernetesStandIn(t, sandbox)
	folder, python := pythonFolder(t, sandbox.Env(), "automation-kubernetes", "deploy.py")
	folder.Env["PULUMI_DEBUG_PROVIDERS"] = "kubernetes:" + plugin.port
	deploy := func() harness.Server {
		t.Helper()
		screen, code := python("deploy.py", "local")
		require.Zero(t, code, screen)
		holder := *plugin.cluster.Load()
		assert.NotEqual(t, sandbox.Token, holder.Token)
		assert.NotContains(t, screen+folder.Stored(), holder.Token)
		return holder
	}
	const greeting = "/api/v1/namespaces/default/configmaps/greeting"

	// The first run was 25 days ago, so the second renews the kubeconfig.
	sandbox.Must(http.MethodPost, "/sandbox/clock/-600h", nil)
	first := deploy()
	assert.Contains(t, string(first.Must(http.MethodGet, greeting, nil)), "Hello from Rancher")

	sandbox.Must(http.MethodPost, "/sandbox/clock/600h", nil)
	assert.True(t, deploy().Exists(greeting))
	status, _ := first.Do(http.MethodGet, greeting, nil)
	assert.Equal(t, http.StatusUnauthorized, status)
}

func TestUpgradingThirtyClustersInWaves(t *testing.T) {
	t.Parallel()
	if harness.Real() {
		t.Skip("it needs clusters that run")
	}
	const old, next, broken = "v1.34.3+rke2r1", "v1.35.1+rke2r1", "store-05"
	sandbox := harness.StartSandbox(t)
	folder, python := pythonFolder(t, sandbox.Env(), "automation-waves", "waves.py", "waves.json")
	var waves map[string][]string
	require.NoError(t, json.Unmarshal([]byte(folder.ReadFile("waves.json")), &waves))
	all := slices.Concat(waves["canary"], waves["early"], waves["rest"])
	require.Len(t, all, 30)
	for _, name := range all {
		sandbox.Must(http.MethodPut, "/sandbox/agents/"+name, nil)
	}
	run := func(version string, exitCode int) string {
		t.Helper()
		screen, code := python("waves.py", version)
		require.Equal(t, exitCode, code, screen)
		return screen
	}
	expect := func(names []string, version string, snapshots int) {
		t.Helper()
		for _, name := range names {
			var cluster struct {
				Spec struct {
					KubernetesVersion string
					RKEConfig         struct{ EtcdSnapshotCreate struct{ Generation int } }
				}
			}
			sandbox.Get("/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/"+name, &cluster)
			assert.Equal(t, version, cluster.Spec.KubernetesVersion, name)
			assert.Equal(t, snapshots, cluster.Spec.RKEConfig.EtcdSnapshotCreate.Generation, name)
		}
	}
	run(old, 0)

	sandbox.Must(http.MethodPut, "/sandbox/snapshot-failures/"+broken, object{"message": "no space left"})
	assert.Regexp(t, "early: stopped\n  "+broken+": .*no space left", run(next, 1))
	expect(waves["canary"], next, 1)
	expect([]string{broken}, old, 1)
	expect(waves["rest"], old, 0)

	sandbox.Must(http.MethodPut, "/sandbox/snapshot-failures/"+broken, object{"message": ""})
	assert.Equal(t, 30, strings.Count(run(next, 0), "-local-on-demand-"), "each cluster's snapshot is named")
	expect([]string{broken}, next, 2)
	expect(slices.DeleteFunc(all, func(name string) bool { return name == broken }), next, 1)
}

type object = map[string]any
