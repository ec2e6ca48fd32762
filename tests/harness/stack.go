package harness

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// The names that appear in the URNs of a stack made by NewStack.
const (
	ProjectName = "test"
	StackName   = "test"
)

// Env holds environment variables by name.
type Env map[string]string

// Stack is a Pulumi project with one stack on a local backend.
type Stack struct {
	// Dir is the project's folder, and Home its PULUMI_HOME.
	Dir, Home string
	// Env is added to the environment of every command. A test may change it between commands.
	Env Env

	t       testing.TB
	backend string
}

// NewStack makes a stack that runs a YAML program on the plugin in bin/.
// The program leaves out `name` and `runtime`, and is empty for a stack that is used through Inline.
func NewStack(t testing.TB, env Env, program string) *Stack {
	t.Helper()
	s := NewFolder(t, env)
	s.LinkPlugin()
	s.SetProgram(program)
	s.Init(StackName)
	return s
}

// NewFolder makes an empty project folder and an empty Pulumi home: no program, no stack and no plugin.
func NewFolder(t testing.TB, env Env) *Stack {
	t.Helper()
	Make(t, "cli")
	s := &Stack{t: t, Dir: t.TempDir(), Home: t.TempDir(), backend: t.TempDir()}
	s.Env = Env{
		"PATH":                     Tools() + string(os.PathListSeparator) + os.Getenv("PATH"),
		"PULUMI_HOME":              s.Home,
		"PULUMI_BACKEND_URL":       "file://" + filepath.ToSlash(s.backend),
		"PULUMI_CONFIG_PASSPHRASE": "test",
		"PULUMI_SKIP_UPDATE_CHECK": "true",

		"PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
	}
	// A developer's own RANCHER_ variables must not send a test to their server.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "RANCHER_") {
			s.Env[name] = ""
		}
	}
	maps.Copy(s.Env, env)
	return s
}

// Plugin returns the path at which the stack's Pulumi home holds the plugin.
func (s *Stack) Plugin() string {
	return filepath.Join(s.Home, "plugins", "resource-rancher2-v"+Version(s.t), "pulumi-resource-rancher2")
}

// LinkPlugin builds the plugin and puts it in the stack's Pulumi home.
func (s *Stack) LinkPlugin() {
	s.t.Helper()
	Make(s.t, "build")
	require.NoError(s.t, os.MkdirAll(filepath.Dir(s.Plugin()), 0o755))
	require.NoError(s.t, os.Symlink(Path("bin", "pulumi-resource-rancher2"), s.Plugin()))
}

// SetProgram replaces the stack's YAML program.
func (s *Stack) SetProgram(program string) {
	s.t.Helper()
	s.WriteFile("Pulumi.yaml", "name: "+ProjectName+"\nruntime: yaml\n"+program)
}

// WriteFile writes a file in the project's folder.
func (s *Stack) WriteFile(name, text string) {
	s.t.Helper()
	require.NoError(s.t, os.WriteFile(filepath.Join(s.Dir, name), []byte(text), 0o600))
}

// ReadFile returns the text of a file in the project's folder.
func (s *Stack) ReadFile(name string) string {
	s.t.Helper()
	return ReadFile(s.t, filepath.Join(s.Dir, name))
}

// SetSecrets sets secret configuration values.
func (s *Stack) SetSecrets(values map[string]string) {
	s.t.Helper()
	args := []string{"config", "set-all"}
	for key, value := range values {
		args = append(args, "--secret", key+"="+value)
	}
	s.Run(args...)
}
