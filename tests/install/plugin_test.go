package install

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const nowhere = "unpublished://run-make-install-in-pulumi-rancher2"

func TestMakeInstall(t *testing.T) {
	t.Parallel()
	harness.Make(t, "build")
	s := harness.NewFolder(t, nil)

	// --old-file: other tests are running the plugin, so it must not be built again.
	s.Exec("make", "-C", harness.Path(), "--old-file=build", "install")

	assert.Contains(t, s.Run("package", "get-schema", s.Plugin()), "rancher2:index/clusterV2:ClusterV2")
}

func TestAnyFileServerCanServeTheArchives(t *testing.T) {
	t.Parallel()
	name, version := archive(t), harness.Version(t)
	server := httptest.NewServer(http.FileServer(http.Dir(harness.Path("dist"))))
	defer server.Close()
	s := harness.NewFolder(t, nil)
	checksum := fmt.Sprintf("%x", sha256.Sum256([]byte(harness.ReadFile(t, harness.Path("dist", name)))))

	s.Run("plugin", "install", "resource", "rancher2", version, "--server", server.URL, "--checksum", checksum)

	assert.FileExists(t, s.Plugin())
	assert.Contains(t, harness.ReadFile(t, harness.Path("dist", "pulumi-resource-rancher2-v"+version+"-checksums.txt")), checksum+"  "+name)
}

func TestPackageAddOnThePlugin(t *testing.T) {
	t.Parallel()
	sandbox := harness.StartSandbox(t)
	s := harness.NewStack(t, sandbox.Env(), `
resources:
  payments:
    type: rancher2:Project
    properties: { clusterId: local }
`)

	s.Run("package", "add", s.Plugin(), "--server", nowhere)
	s.Up()

	assert.Contains(t, s.ReadFile("sdks/rancher2/rancher2-"+harness.Version(t)+".yaml"), nowhere)
	assert.True(t, sandbox.Exists("/v3/projects/"+string(s.Resources()["payments"].ID)))

	require.NoError(t, os.RemoveAll(filepath.Dir(s.Plugin())))
	assert.Contains(t, failsAndDownloadsNothing(t, s.Pulumi("install")), `unknown plugin source scheme: "unpublished"`)
}

// goCanInstallThePlugin has Go fetch the plugin's module and plan its build, which a replace directive would stop.
// Compiling it again under the version from git would take minutes.
func goCanInstallThePlugin(t *testing.T, s *harness.Stack) {
	t.Helper()
	plan, err := s.Command("go", "install", "-n", module+"/provider/cmd/pulumi-resource-rancher2@main").CombinedOutput()
	require.NoError(t, err, "%s", plan)
	assert.Regexp(t, `(?m)^(mv|cp) .*/pulumi-resource-rancher2$`, string(plan))
}

// failsAndDownloadsNothing runs a command without the plugin, as a user's CLI would: ready to download it.
// It returns what the command printed.
func failsAndDownloadsNothing(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	internet := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		t.Errorf("the CLI went to %s", request.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	defer internet.Close()
	command.Env = append(command.Env, "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION=false",
		"HTTPS_PROXY="+internet.URL, "HTTP_PROXY="+internet.URL, "NO_PROXY=127.0.0.1,localhost")

	screen, err := command.CombinedOutput()

	require.Error(t, err, "%s", screen)
	return string(screen)
}
