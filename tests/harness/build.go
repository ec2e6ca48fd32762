// Package harness runs programs through the real Pulumi engine, against a sandbox or a real Rancher.
//
//	server := harness.StartSandbox(t)
//	stack := harness.NewStack(t, server.Env(), program) // the body of a YAML program
//	stack.Up()
//	assert.Empty(t, stack.Preview().Changes())
//
// It builds the plugin, the sandbox and the pinned CLI on first use. Each stack has a folder, a Pulumi home
// and a backend of its own, so tests can run in parallel.
package harness

import (
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// root is the top of the repository: the nearest folder with make/tools.mk, from where `go test` starts a package.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "make", "tools.mk")); err == nil {
			return folder
		}
	}
	panic("harness: tests must run inside the repository")
}()

// Path returns the absolute path of something in the repository.
func Path(elem ...string) string {
	return filepath.Join(root, filepath.Join(elem...))
}

// Tools returns the folder that holds the Pulumi CLI and its language hosts.
func Tools() string {
	return cmp.Or(os.Getenv("TOOLS"), Path(".cache", "tools"))
}

// Version returns the version of the plugin and its SDKs.
func Version(t testing.TB) string {
	t.Helper()
	var schema struct{ Version string }
	require.NoError(t, json.Unmarshal([]byte(ReadFile(t, Path("schema.json"))), &schema))
	return schema.Version
}

// ReadFile returns the text of a file.
func ReadFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

var made sync.Map

// Make brings make targets up to date, once for all the tests of a package.
// `make test` makes them once for all packages, and lists them in MADE.
func Make(t testing.TB, targets ...string) {
	t.Helper()
	for _, target := range targets {
		if slices.Contains(strings.Fields(os.Getenv("MADE")), target) {
			continue
		}
		run, _ := made.LoadOrStore(target, sync.OnceValues(exec.Command("make", "-C", Path(), target).CombinedOutput))
		output, err := run.(func() ([]byte, error))()
		require.NoError(t, err, "make %s:\n%s", target, output)
	}
}

// Unavailable skips a test that lacks something. In CI, where nothing may be missing, it fails the test.
func Unavailable(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
