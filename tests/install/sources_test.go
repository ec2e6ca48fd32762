// Package install does what docs/installing.md tells a user to, outside the checkout and with an empty Pulumi home.
package install

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const module = "github.com/pulumi/pulumi-rancher2"

// repository is a git repository that holds the working tree, tagged as a release is.
type repository struct {
	url string
	// goEnv makes Go fetch our modules from it.
	goEnv harness.Env
}

func newRepository(t *testing.T) repository {
	t.Helper()
	folder, s := t.TempDir(), harness.NewFolder(t, nil)
	s.Exec("git", "init", "--bare", "--initial-branch=main", folder)
	s.Dir = harness.Path()
	maps.Copy(s.Env, harness.Env{
		"GIT_DIR": folder, "GIT_WORK_TREE": s.Dir, "GIT_CONFIG_GLOBAL": os.DevNull,
		"GIT_AUTHOR_NAME": "test", "GIT_AUTHOR_EMAIL": "test@example.com",
		"GIT_COMMITTER_NAME": "test", "GIT_COMMITTER_EMAIL": "test@example.com",
	})
	s.Exec("git", "add", "--all")
	s.Exec("git", "commit", "--message", "Release")
	s.Exec("make", "tags")

	url := "file://" + folder
	return repository{url, harness.Env{
		"GOPRIVATE": module, "GIT_CONFIG_COUNT": "1",
		"GIT_CONFIG_KEY_0": "url." + url + ".insteadOf", "GIT_CONFIG_VALUE_0": "https://" + module,
		// A module cache of its own keeps this release out of the developer's, which supplies all the rest.
		"GOMODCACHE": t.TempDir(), "GOFLAGS": goSetting(t, "GOFLAGS") + " -modcacherw", "GOSUMDB": "off",
		"GOPROXY": "file://" + filepath.Join(goSetting(t, "GOMODCACHE"), "cache", "download") + "," + goSetting(t, "GOPROXY"),
	}}
}

func goSetting(t *testing.T, name string) string {
	t.Helper()
	value, err := exec.Command("go", "env", name).Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(value))
}

// archive is the name under which Pulumi asks a server for this machine's plugin.
func archive(t *testing.T) string {
	t.Helper()
	harness.Make(t, "dist-host")
	return "pulumi-resource-rancher2-v" + harness.Version(t) + "-" + goSetting(t, "GOOS") + "-" + goSetting(t, "GOARCH") + ".tar.gz"
}

// installArchive installs the plugin as it is released.
func installArchive(t *testing.T, s *harness.Stack) {
	t.Helper()
	s.Run("plugin", "install", "resource", "rancher2", harness.Version(t), "--file", harness.Path("dist", archive(t)))
}

// pointAtCheckout mends the relative path by which a copied example finds the SDK.
func pointAtCheckout(s *harness.Stack, manifest string) {
	s.WriteFile(manifest, strings.ReplaceAll(s.ReadFile(manifest), "../..", harness.Path()))
}

// pipInstall makes the project's virtual environment, with the Pulumi SDK that the type checker sees.
func pipInstall(s *harness.Stack, what ...string) {
	s.Exec("python3", "-m", "venv", "venv")
	s.Exec("venv/bin/pip", append([]string{"install", "--no-compile", "--constraint", harness.Path("tools", "requirements.txt")}, what...)...)
}

func npmInstall(s *harness.Stack, what ...string) {
	s.Exec("npm", append([]string{"install", "--prefer-offline", "--no-audit", "--no-fund"}, what...)...)
}
