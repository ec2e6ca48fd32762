package importing

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const withSecrets = `
resources:
  login:
    type: rancher2:SecretV2
    properties: { clusterId: local, name: login, data: { password: hunter2-data }, binaryData: { store: //79/A== } }
  backup:
    type: rancher2:AppV2
    properties:
      { clusterId: local, repoName: rancher-charts, chartName: rancher-backup, name: backup, namespace: backup, values: "password: hunter2-values" }
  settings:
    type: rancher2:Manifest
    properties: { clusterId: local, apiVersion: v1, kind: ConfigMap, namespace: default, name: settings, body: { data: { password: hunter2-body } } }
`

func TestGeneratedCodePrintsSecretsInsideWrappers(t *testing.T) {
	t.Parallel()
	server := harness.StartSandbox(t)
	maker := harness.NewStack(t, server.Env(), withSecrets)
	maker.Up()
	made := maker.Resources()

	stack := harness.NewStack(t, server.Env(), "")
	code, _ := stack.Import(made["login"], made["backup"], made["settings"])
	assert.NotContains(t, stack.Stored(), "hunter2")
	for _, text := range []string{"hunter2-data", "//79/A==", "hunter2-body"} {
		assert.Contains(t, code, "fn::secret: "+text)
	}
	// Pulumi's YAML generator takes the wrapper off a whole property (genResource in its gen_program.go). The guide says to put it back.
	const bare = "values: |\n        password: hunter2-values\n"
	require.Contains(t, code, bare)
	stack.SetProgram(strings.Replace(code, bare, `values: { "fn::secret": "password: hunter2-values\n" }`+"\n", 1))
	assert.Contains(t, stack.Up(), "4 unchanged")
	assert.NotContains(t, stack.Stored(), "hunter2", "the generated program keeps them out of plain state")

	t.Run("Python", func(t *testing.T) {
		harness.Make(t, "python-host")
		stack := harness.NewStack(t, server.Env(), "")
		stack.WriteFile("Pulumi.yaml", "name: "+harness.ProjectName+"\nruntime: python\n")
		code, _ := stack.Import(made["login"], made["backup"], made["settings"])
		for _, text := range []string{"hunter2-data", "//79/A==", "password: hunter2-values", "hunter2-body"} {
			assert.Regexp(t, `pulumi\.Output\.secret\("+`+text, code)
		}
	})
}

const madeByTerraform = `
resources:
  project: { type: rancher2:Project, properties: { clusterId: local, name: payments } }
  namespace: { type: rancher2:Namespace, properties: { projectId: "${project.id}", name: checkout } }
  secret: { type: rancher2:SecretV2, properties: { clusterId: local, namespace: "${namespace.name}", name: app, data: { a: b } } }
  config: { type: rancher2:ConfigMapV2, properties: { clusterId: local, namespace: "${namespace.name}", name: app, data: { a: b } } }
`

const terraformState = `{"version": 4, "resources": [
  {"mode": "managed", "type": "rancher2_project", "name": "main", "instances": [{"attributes": {"id": %[1]q}}]},
  {"mode": "managed", "type": "rancher2_namespace", "name": "main", "instances": [{"attributes": {"id": "checkout", "project_id": %[1]q}}]},
  {"module": "module.shop", "mode": "managed", "type": "rancher2_secret_v2", "name": "login",
   "instances": [{"index_key": "eu", "attributes": {"id": "local.checkout/app"}}]},
  {"mode": "managed", "type": "rancher2_config_map_v2", "name": "app_config", "instances": [{"index_key": 0, "attributes": {"id": "local.checkout/app"}}]},
  {"mode": "managed", "type": "rancher2_token", "name": "ci", "instances": [{"attributes": {"id": "token-abcde", "token": "hunter2"}}]}
]}`

func TestATerraformStateBecomesAProgramWithItsNamesAndReferences(t *testing.T) {
	t.Parallel()
	server := harness.StartSandbox(t)
	maker := harness.NewStack(t, server.Env(), madeByTerraform)
	maker.Up()

	survey := harness.NewStack(t, server.Env(), "")
	program := harness.ReadFile(t, harness.Path("examples", "import-terraform", "Pulumi.yaml"))
	survey.WriteFile("Pulumi.yaml", strings.Replace(program, "name: import-terraform", "name: "+harness.ProjectName, 1))
	survey.WriteFile("terraform.tfstate", fmt.Sprintf(terraformState, maker.Resources()["project"].ID))
	assert.NotContains(t, survey.Up()+survey.Stored(), "hunter2")
	var file struct{ Parts, Skipped []string }
	require.NoError(t, json.Unmarshal([]byte(survey.Run("stack", "output", "--json", "--show-secrets")), &file))
	require.Len(t, file.Skipped, 1)
	assert.Contains(t, file.Skipped[0], "rancher2_token.ci: a Token cannot be imported")
	require.Len(t, file.Parts, 2, "the secret and the config map have one name")

	stack, code := harness.NewStack(t, server.Env(), ""), "resources:\n"
	for _, part := range file.Parts {
		stack.WriteFile("import.json", part)
		stack.Run("import", "--file", "import.json", "--out", "imported.yaml", "--yes", "--skip-preview")
		code += strings.TrimPrefix(stack.ReadFile("imported.yaml"), "resources:\n")
	}
	assert.Contains(t, code, "projectId: ${main.id}")
	assert.NotRegexp(t, `cattle\.io|kubernetes\.io|resourceVersion|: (""|\{\}|\[\]|false)`, code)
	for _, urn := range []string{"Project::main", "Namespace::main", "SecretV2::shop-login-eu", "ConfigMapV2::app_config-0"} {
		assert.Contains(t, stack.Stored(), urn+`"`)
	}
	stack.SetProgram(code)
	require.Empty(t, stack.Preview("--refresh").Changes())
}
