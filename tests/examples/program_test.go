package examples_test

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// program is a Pulumi YAML program.
type program struct {
	Config    map[string]setting `json:"config,omitempty"`
	Variables map[string]any     `json:"variables,omitempty"`
	Resources map[string]any     `json:"resources,omitempty"`
	Outputs   map[string]any     `json:"outputs,omitempty"`

	folder, source string
	// isLookup is set for the example of a resource's lookup, which finds what testdata/existing.yaml makes.
	isLookup bool
}

type setting struct {
	Type    string `json:"type,omitempty"`
	Secret  bool   `json:"secret,omitempty"`
	Default any    `json:"default,omitempty"`
}

// findPrograms returns the programs that the reference and the guides show. The other examples need a story,
// and have one in another test.
func findPrograms(t *testing.T) (programs []program) {
	t.Helper()
	for _, folder := range []string{"reference", "guides"} {
		files, _ := filepath.Glob(harness.Path("examples", folder, "*", "Pulumi.yaml")) // the pattern is valid
		require.NotEmpty(t, files)
		for _, file := range files {
			p := program{source: harness.ReadFile(t, file), folder: folder + "/" + filepath.Base(filepath.Dir(file))}
			require.NoError(t, yaml.Unmarshal([]byte(p.source), &p), file)
			found, isFunction := strings.CutPrefix(filepath.Base(p.folder), "get")
			p.isLookup = isFunction && slices.Contains(files, harness.Path("examples", folder, found, "Pulumi.yaml"))
			programs = append(programs, p)
		}
	}
	return programs
}

var (
	token     = regexp.MustCompile(`\brancher2:(\w+)`)
	reference = regexp.MustCompile(`\$\{[\w-]+`)
)

// uses returns the names of the resources and functions in the program.
func (p program) uses() (names []string) {
	for _, match := range token.FindAllStringSubmatch(p.source, -1) {
		names = append(names, match[1])
	}
	return names
}

func (p program) usesAny(prefixes ...string) bool {
	return slices.ContainsFunc(p.uses(), func(name string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}

func (p program) needsRunningCluster() bool {
	return p.Config["runningClusterId"].Type != "" || p.Config["harvesterClusterId"].Type != "" || p.Config["pooledClusterId"].Type != ""
}

// provide adds the resources of a file, whose variables take the place of the settings of their names.
func (p *program) provide(t *testing.T, file string) {
	t.Helper()
	require.NoError(t, yaml.Unmarshal([]byte(harness.ReadFile(t, file)), p))
	maps.DeleteFunc(p.Config, func(name string, _ setting) bool { return p.Variables[name] != nil })
}

// merge makes one program of many, since each run of the engine costs a second. They share their configuration,
// and every other name gets its program's folder in front.
func merge(t *testing.T, programs []program) program {
	t.Helper()
	all := program{Config: map[string]setting{}, Variables: map[string]any{}, Resources: map[string]any{}, Outputs: map[string]any{}}
	for _, p := range programs {
		name := strings.ToLower(filepath.Base(p.folder))
		prefix := strings.TrimRight(name[:min(len(name), 20)], "-") + "-"
		var renamed program
		require.NoError(t, yaml.Unmarshal([]byte(reference.ReplaceAllStringFunc(p.source, func(text string) string {
			if p.Resources[text[2:]] == nil && p.Variables[text[2:]] == nil {
				return text
			}
			return "${" + prefix + text[2:]
		})), &renamed))
		add := func(into, from map[string]any) {
			for key, value := range from {
				require.NotContains(t, into, prefix+key)
				into[prefix+key] = value
			}
		}
		add(all.Variables, renamed.Variables)
		add(all.Resources, renamed.Resources)
		add(all.Outputs, renamed.Outputs)
		maps.Copy(all.Config, p.Config)
	}
	return all
}

// stack makes a stack that runs the program, with a value for each setting that has no default.
func (p program) stack(t *testing.T, env harness.Env, values map[string]string) *harness.Stack {
	t.Helper()
	asJSON, err := json.Marshal(p)
	require.NoError(t, err)
	text, err := yaml.JSONToYAML(asJSON)
	require.NoError(t, err)
	stack := harness.NewStack(t, env, string(text))
	stack.Env["PULUMI_SKIP_CHECKPOINTS"] = "true" // or the whole state is written after every step
	var flags []string
	for name, setting := range p.Config {
		value, isKnown := values[name]
		if !isKnown {
			value = "the-example-" + name
		}
		if setting.Default == nil {
			flags = append(flags, map[bool]string{true: "--secret", false: "--plaintext"}[setting.Secret], name+"="+value)
		}
	}
	if len(flags) > 0 {
		stack.Run(append([]string{"config", "set-all"}, flags...)...)
	}
	return stack
}
