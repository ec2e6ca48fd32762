package adoption_test

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/tests/bridged"
	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// bridgedStack gathers entries of the bridged provider into one state, and one YAML program that declares them.
type bridgedStack struct {
	t       *testing.T
	state   []apitype.ResourceV3
	program map[string]any
	// providers holds the references to the providers in state, by name.
	providers map[string]string
}

var root = urn(resource.RootStackType, harness.ProjectName+"-"+harness.StackName)

func urn(kind tokens.Type, name string) resource.URN {
	return resource.NewURN(harness.StackName, harness.ProjectName, "", kind, name)
}

func newBridgedStack(t *testing.T) *bridgedStack {
	return &bridgedStack{
		t: t, state: []apitype.ResourceV3{{URN: root, Type: resource.RootStackType}}, program: map[string]any{}, providers: map[string]string{},
	}
}

func (b *bridgedStack) addWithDefaultProvider(entry bridged.Entry) {
	b.add(entry.Name, entry, b.provider(entry.Provider.URN.Name(), entry.Provider), map[string]any{})
}

// addWithExplicitProvider adds an entry whose provider the program declares, with these further settings.
func (b *bridgedStack) addWithExplicitProvider(entry bridged.Entry, settings map[string]any) {
	name, declared := "admin", with(settings, map[string]any{"insecure": true})
	if entry.Name == "Bootstrap" {
		name, declared["bootstrap"] = "first-login", true
	}
	provider := entry.Provider
	provider.Parent, provider.Inputs, provider.Outputs = root, with(provider.Inputs, settings), with(provider.Outputs, settings)
	b.program[name] = map[string]any{"type": provider.Type, "properties": b.inYAML(declared)}
	b.add("explicit-"+entry.Name, entry, b.provider(name, provider), map[string]any{"provider": "${" + name + "}"})
}

func (b *bridgedStack) provider(name string, provider apitype.ResourceV3) string {
	if b.providers[name] == "" {
		provider.URN = urn(provider.Type, name)
		b.state, b.providers[name] = append(b.state, provider), string(provider.URN)+"::"+provider.ID.String()
	}
	return b.providers[name]
}

func (b *bridgedStack) add(name string, entry bridged.Entry, provider string, options map[string]any) {
	r := entry.Resource
	r.URN, r.Parent, r.Provider, r.Dependencies, r.PropertyDependencies = urn(r.Type, name), root, provider, nil, nil
	b.state = append(b.state, r)
	b.program[name] = map[string]any{"type": r.Type, "properties": b.inYAML(entry.Program), "options": options}
}

func (b *bridgedStack) inYAML(inputs map[string]any) json.RawMessage {
	text, err := json.Marshal(bridged.Unseal(b.t, inputs, func(content any) any { return map[string]any{"fn::secret": content} }))
	require.NoError(b.t, err)
	return json.RawMessage(strings.ReplaceAll(string(text), "$", "$$"))
}

func (b *bridgedStack) programText() string {
	program, err := yaml.Marshal(map[string]any{
		"config": map[string]any{"rancher2:insecure": map[string]any{"value": true}}, "resources": b.program,
	})
	require.NoError(b.t, err)
	return string(program)
}

// load makes a stack with the state and the program. Its Pulumi home has our plugin, and cannot fetch another.
func (b *bridgedStack) load() *harness.Stack {
	stack := harness.NewStack(b.t, harness.Env{"PULUMI_SKIP_CHECKPOINTS": "true"}, b.programText())

	var settings struct{ SecretsProvider, EncryptedKey string }
	require.NoError(b.t, yaml.Unmarshal([]byte(stack.ReadFile("Pulumi."+harness.StackName+".yaml")), &settings))
	export, err := json.Marshal(map[string]any{"version": 3, "deployment": map[string]any{
		"secrets_providers": map[string]any{"type": "cloud", "state": map[string]string{"url": settings.SecretsProvider, "encryptedkey": settings.EncryptedKey}},
		"resources":         b.state,
	}})
	require.NoError(b.t, err)
	stack.WriteFile("bridged.json", string(export))
	stack.Run("stack", "import", "--file", "bridged.json")
	return stack
}

func with(object, changes map[string]any) map[string]any {
	changed := maps.Clone(object)
	maps.Copy(changed, changes)
	return changed
}
