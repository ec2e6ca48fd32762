package adoption_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// TestAProgramOfThePublishedPackageRuns takes the two steps of docs/migrating.md: first our plugin under the
// package from npm, and then our package in its place.
func TestAProgramOfThePublishedPackageRuns(t *testing.T) {
	t.Parallel()
	tarball := "dist/pulumi-rancher2-" + harness.Version(t) + ".tgz"
	harness.Make(t, "node_modules/.package-lock.json", tarball)
	sandbox := harness.StartSandbox(t)
	stack := harness.NewFolder(t, sandbox.Env())
	stack.WriteFile("Pulumi.yaml", "name: test\nruntime: nodejs\nplugins:\n  providers:\n    - name: rancher2\n      path: "+harness.Path("bin")+"\n")
	stack.WriteFile("package.json", `{"main": "index.ts"}`)
	stack.WriteFile("index.ts", harness.ReadFile(t, filepath.Join("testdata", "index.ts")))
	stack.WriteFile("tsconfig.json", `{"compilerOptions": {"outDir": "bin", "target": "es2022", "module": "nodenext", "types": ["node"], "strict": true, "skipLibCheck": true}}`)
	for _, name := range []string{"@pulumi/pulumi", "@types", "typescript", ".bin"} {
		install(t, stack, name, name)
	}
	sdk := install(t, stack, "@pulumi/rancher2", "rancher2-bridged")
	stack.Init(harness.StackName)

	stack.Deploy()
	outputs, before := stack.Outputs(), stack.Resources()
	assert.Contains(t, before["shop"].Provider, "default_13_0_0", "the program ran on the published package")
	require.Regexp(t, "^checkout-[0-9a-f]{7}$", outputs["namespaceName"])
	assert.True(t, sandbox.Exists("/v3/clusters/"+outputs["clusterId"].(string)+"/namespaces/"+outputs["namespaceName"].(string)))
	for _, name := range []string{"systemProject", "brand", "joinCommand", "kubeconfig", "pipelineToken"} {
		assert.NotEmpty(t, outputs[name], name)
	}
	stored := stack.Stored()
	for _, credential := range append(sandbox.Credentials(), "made-up-secret", "made-up-password") {
		assert.NotContains(t, stored, credential, "the published package does not mark every credential")
	}

	require.NoError(t, os.Remove(sdk))
	require.NoError(t, os.Mkdir(sdk, 0o755))
	stack.Exec("tar", "-xzf", harness.Path(tarball), "-C", sdk, "--strip-components=1")
	sandbox.ResetRequests()
	stack.Deploy()
	assert.Empty(t, sandbox.Writes())
	assert.Equal(t, outputs, stack.Outputs())
	assert.NotContains(t, stack.Resources()["shop"].Provider, "default_13_0_0", "the program ran on our package")
}

// install links a package of the repository's into the stack's project, and returns where.
func install(t *testing.T, stack *harness.Stack, name, from string) string {
	link := filepath.Join(stack.Dir, "node_modules", name)
	require.NoError(t, os.MkdirAll(filepath.Dir(link), 0o755))
	require.NoError(t, os.Symlink(harness.Path("node_modules", from), link))
	return link
}
