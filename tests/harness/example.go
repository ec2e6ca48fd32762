package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	"github.com/stretchr/testify/require"
)

// CopyExample copies a project such as "examples/go" into the folder, and makes its stack.
func (s *Stack) CopyExample(folder string) {
	s.t.Helper()
	entries, err := os.ReadDir(Path(folder))
	require.NoError(s.t, err)
	for _, entry := range entries {
		// Leave out what a developer's own run of the example has installed.
		if !entry.IsDir() && entry.Name() != "package-lock.json" {
			s.WriteFile(entry.Name(), ReadFile(s.t, Path(folder, entry.Name())))
		}
	}
	s.Init(StackName)
}

// HasHost reports whether the CLI can run programs of a runtime such as "python".
func HasHost(runtime string) bool {
	return slices.ContainsFunc([]string{Tools(), ""}, func(folder string) bool {
		_, err := exec.LookPath(filepath.Join(folder, "pulumi-language-"+runtime))
		return err == nil
	})
}

// Deploy runs the Deployment, which must succeed.
func (s *Stack) Deploy() {
	s.t.Helper()
	s.succeed(s.Deployment())
}

// Deployment prepares `pulumi up` for a project whose dependencies are installed. The Go and Node.js hosts come
// only with Pulumi's installer, so where they are missing the program runs inline, through the Automation API.
// For that, a Go project has its body in a function named program.
func (s *Stack) Deployment() *exec.Cmd {
	s.t.Helper()
	project, err := workspace.LoadProject(filepath.Join(s.Dir, "Pulumi.yaml"))
	require.NoError(s.t, err)
	addDriver := func(name string) { s.WriteFile(name, ReadFile(s.t, Path("tests", "harness", "testdata", name))) }
	switch runtime := project.Runtime.Name(); {
	case runtime == "go" && !HasHost(runtime):
		addDriver("inline_test.go")
		// The Automation API needs a few more modules, whose checksums we have.
		s.WriteFile("go.sum", s.ReadFile("go.sum")+ReadFile(s.t, Path("go.sum")))
		s.Exec("go", "test", "-c", "-mod=mod", "-vet=off", "-ldflags=-s -w", "-o", "inline")
		return s.Command("./inline")
	case runtime == "nodejs" && !HasHost(runtime):
		addDriver("inline.ts")
		s.Exec("npx", "tsc")
		return s.Command("node", "bin/inline.js")
	default:
		return s.Pulumi("up", "--yes")
	}
}
