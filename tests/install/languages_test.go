package install

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// language is an example of the main job, and the ways to give it our SDK.
type language struct {
	example, runtime, program string
	fromPackage               func(*harness.Stack)
	fromGit                   func(s *harness.Stack, repo repository, version string)
}

var languages = []language{
	{
		example: "go", runtime: "go", program: "main.go",
		fromPackage: func(s *harness.Stack) { pointAtCheckout(s, "go.mod") },
		fromGit: func(s *harness.Stack, repo repository, version string) {
			maps.Copy(s.Env, repo.goEnv)
			s.Exec("go", "mod", "edit", "-dropreplace", module+"/sdk/v14")
			s.Exec("go", "get", module+"/sdk/v14@v"+version)
		},
	},
	{
		example: "typescript", runtime: "nodejs", program: "index.ts",
		fromPackage: func(s *harness.Stack) {
			pointAtCheckout(s, "package.json")
			npmInstall(s)
		},
		fromGit: func(s *harness.Stack, repo repository, version string) {
			s.Exec("npm", "pkg", "delete", "dependencies.@pulumi/rancher2")
			npmInstall(s, "git+"+repo.url+"#nodejs/v"+version)
		},
	},
	{
		example: "python", runtime: "python", program: "__main__.py",
		fromPackage: func(s *harness.Stack) {
			pointAtCheckout(s, "requirements.txt")
			pipInstall(s, "--requirement", "requirements.txt")
		},
		fromGit: func(s *harness.Stack, repo repository, version string) {
			pipInstall(s, "git+"+repo.url+"@sdk/v"+version+"#subdirectory=sdk/python")
		},
	},
	{example: "yaml", runtime: "yaml", program: "Pulumi.yaml", fromPackage: func(*harness.Stack) {}},
}

func TestTheMainJobRunsFromThePackages(t *testing.T) {
	t.Parallel()
	ran := tally.AtLeast(t, len(languages), "languages")
	for _, lang := range languages {
		ran.Run(t, lang.example, func(t *testing.T) {
			t.Parallel()
			s, sandbox := lang.copyExample(t)
			lang.fromPackage(s)

			assert.Contains(t, failsAndDownloadsNothing(t, s.Deployment()), nowhere)
			installArchive(t, s)
			deploysTheMainJob(t, s, sandbox)
			if harness.HasHost(lang.runtime) {
				lang.importsWhatItMade(t, s, sandbox)
			}
			s.Destroy()
			assert.Empty(t, s.Resources())
			assert.False(t, sandbox.Exists(shop))
		})
	}
}

func TestTheMainJobRunsFromAGitURL(t *testing.T) {
	t.Parallel()
	repo := newRepository(t)
	ran := tally.AtLeast(t, 3, "languages")
	for _, lang := range languages {
		if lang.fromGit == nil {
			continue
		}
		ran.Run(t, lang.example, func(t *testing.T) {
			t.Parallel()
			s, sandbox := lang.copyExample(t)
			lang.fromGit(s, repo, harness.Version(t))
			if lang.runtime == "go" {
				goCanInstallThePlugin(t, s)
			}
			installArchive(t, s)

			deploysTheMainJob(t, s, sandbox)
		})
	}
}

// copyExample returns the example in a new folder, configured for a server that nobody has logged in to.
func (lang language) copyExample(t *testing.T) (*harness.Stack, harness.Sandbox) {
	t.Helper()
	harness.Make(t, "dist-host", "python-host")
	if lang.runtime == "python" && !harness.HasHost(lang.runtime) {
		harness.Unavailable(t, "Pulumi's Python host is needed: install Pulumi, or micromamba")
	}
	sandbox := harness.StartSandbox(t, "--first-login")
	s := harness.NewFolder(t, sandbox.EnvWithoutToken())
	s.CopyExample("examples/" + lang.example)
	s.SetSecrets(map[string]string{
		"initialPassword": sandbox.Password, "adminPassword": adminPassword,
		"awsAccessKey": "an-access-key", "awsSecretKey": awsSecretKey,
	})
	return s, sandbox
}

// importsWhatItMade has `pulumi import` write the program of a second stack, which must preview clean.
func (lang language) importsWhatItMade(t *testing.T, s *harness.Stack, sandbox harness.Sandbox) {
	t.Helper()
	made := s.Resources()
	s.Env["RANCHER_TOKEN_KEY"] = sandbox.Token
	s.Init("imported")
	defer s.Run("stack", "select", harness.StackName)
	var header string
	if lang.runtime == "yaml" { // Here one file is both the project and its program.
		header, _, _ = strings.Cut(s.ReadFile(lang.program), "\nconfig:")
	}
	s.WriteFile(lang.program, header)

	code, _ := s.Import(made["shop"], made["payments"], made["checkout"])
	s.WriteFile(lang.program, header+code)

	require.Len(t, s.Resources(), 3)
	assert.Empty(t, s.Preview().Changes(), code)
}
