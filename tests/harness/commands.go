package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/stretchr/testify/require"
)

// Command prepares any program to run in the stack's folder and environment.
func (s *Stack) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.Dir
	cmd.Env = cmd.Environ()
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// Exec runs any program, which must succeed, and returns its standard output.
func (s *Stack) Exec(program string, args ...string) string {
	s.t.Helper()
	return s.succeed(s.Command(program, args...))
}

// Pulumi prepares a command of the CLI.
func (s *Stack) Pulumi(args ...string) *exec.Cmd {
	return s.Command(filepath.Join(Tools(), "pulumi"), append([]string{"--non-interactive", "--color=never"}, args...)...)
}

// Run runs a command of the CLI, which must succeed, and returns its standard output.
func (s *Stack) Run(args ...string) string {
	s.t.Helper()
	return s.succeed(s.Pulumi(args...))
}

// Fail runs a command of the CLI, which must fail, and returns all that it printed.
func (s *Stack) Fail(args ...string) string {
	s.t.Helper()
	return s.Start(args...).Fails()
}

// Up runs `pulumi up` with no preview.
func (s *Stack) Up(flags ...string) string {
	s.t.Helper()
	return s.Run(append([]string{"up", "--yes", "--skip-preview"}, flags...)...)
}

// Refresh runs `pulumi refresh` with no preview.
func (s *Stack) Refresh(flags ...string) string {
	s.t.Helper()
	return s.Run(append([]string{"refresh", "--yes", "--skip-preview"}, flags...)...)
}

// Destroy runs `pulumi destroy` with no preview.
func (s *Stack) Destroy(flags ...string) string {
	s.t.Helper()
	return s.Run(append([]string{"destroy", "--yes", "--skip-preview"}, flags...)...)
}

// Import runs `pulumi import` on resources of another stack, and returns the code that it wrote and what it printed.
func (s *Stack) Import(resources ...apitype.ResourceV3) (code, screen string) {
	s.t.Helper()
	var entries []map[string]any
	for _, r := range resources {
		id := string(r.ID)
		if r.Type.Name() == "Namespace" { // Its ID alone does not say which cluster it is in.
			id = fmt.Sprint(r.Outputs["projectId"], ".", id)
		}
		entries = append(entries, map[string]any{"type": r.Type, "name": r.URN.Name(), "id": id})
	}
	list, err := json.Marshal(map[string]any{"resources": entries})
	require.NoError(s.t, err)
	s.WriteFile("import.json", string(list))
	screen = s.Run("import", "--yes", "--skip-preview", "--file", "import.json", "--out", "imported.txt")
	return s.ReadFile("imported.txt"), screen
}

// Inline returns the stack as the Automation API sees it, running a Go function in place of the YAML program.
func (s *Stack) Inline(program pulumi.RunFunc) auto.Stack {
	s.t.Helper()
	// The Automation API looks for the CLI in the bin folder of an installation.
	root := s.t.TempDir()
	require.NoError(s.t, os.Symlink(Tools(), filepath.Join(root, "bin")))
	cli, err := auto.NewPulumiCommand(&auto.PulumiCommandOptions{Root: root})
	require.NoError(s.t, err)
	stack, err := auto.SelectStackLocalSource(s.t.Context(), StackName, s.Dir,
		auto.Pulumi(cli), auto.EnvVars(s.Env), auto.Program(program))
	require.NoError(s.t, err)
	return stack
}

func (s *Stack) decode(into any, args ...string) {
	s.t.Helper()
	output := s.Run(args...)
	require.NoError(s.t, json.Unmarshal([]byte(output), into), output)
}

func (s *Stack) succeed(cmd *exec.Cmd) string {
	s.t.Helper()
	var problems strings.Builder
	cmd.Stderr = &problems
	output, err := cmd.Output()
	require.NoError(s.t, err, "%s\n%s%s", cmd, output, &problems)
	return string(output)
}
