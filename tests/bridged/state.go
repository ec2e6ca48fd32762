package bridged

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/sig"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

// Entry is a resource in the state that the bridged provider wrote, and the program that declared it.
type Entry struct {
	Name               string
	Provider, Resource apitype.ResourceV3
	// Program holds the declared inputs, with secrets in the form that state gives them.
	Program map[string]any
}

// Entries returns the recorded entries, by name.
func Entries(t testing.TB) []Entry {
	t.Helper()
	var entries []Entry
	for _, name := range recorded.Names(t, "bridged/state", 70) {
		entry := recorded.Read[Entry](t, "bridged/state/"+name)
		entry.Name, entry.Program = name, entry.Resource.Inputs
		entries = append(entries, entry)
	}
	return entries
}

// Published returns the entry as the published provider writes it, which lists under __defaults the inputs that it
// has filled in by itself. Here that is every scalar that the program omits and the outputs have, which is more
// than the real one fills, and the name wherever the real one would generate it.
func (e Entry) Published(surface Surface) Entry {
	signature := surface.Resources[string(e.Resource.Type)]
	e.Resource.Outputs = singular(signature.Outputs, e.Resource.Outputs)
	e.Resource.Inputs = surface.withDefaults(signature.Inputs, e.Program, e.Resource.Outputs)
	if name, named := signature.Inputs["name"]; named && !name.Required && signature.Outputs["name"].Required && e.Program["name"] != nil {
		e.Program = maps.Clone(e.Program)
		delete(e.Program, "name")
		e.Resource.Inputs[defaultsKey] = append(e.Resource.Inputs[defaultsKey].([]any), "name")
	}
	e.Provider.Inputs = surface.withDefaults(surface.Config, e.Provider.Inputs, map[string]any{"bootstrap": "false", "timeout": "120s"})
	return e
}

const defaultsKey = "__defaults"

func (s Surface) withDefaults(properties Properties, inputs, outputs map[string]any) map[string]any {
	filled, defaults := maps.Clone(inputs), []any{}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		switch property := properties[name]; {
		case inputs[name] != nil:
			filled[name] = s.nestedDefaults(property, inputs[name], outputs[name])
		case property.IsScalar() && outputs[name] != nil:
			filled[name], defaults = outputs[name], append(defaults, name)
		}
	}
	filled[defaultsKey] = defaults
	return filled
}

func (s Surface) nestedDefaults(property Property, input, output any) any {
	if _, isSecret := Plaintext(input); isSecret {
		return input
	}
	switch input := input.(type) {
	case map[string]any:
		outputs, _ := output.(map[string]any)
		return s.withDefaults(s.Types[property.Element()].Properties, input, outputs)
	case []any:
		outputs, _ := output.([]any)
		filled := slices.Clone(input)
		for i := range min(len(input), len(outputs)) {
			filled[i] = s.nestedDefaults(property, input[i], outputs[i])
		}
		return filled
	}
	return input
}

// singular turns the lists of one that the recorder's bridge made of some outputs into the published objects.
func singular(properties Properties, outputs map[string]any) map[string]any {
	outputs = maps.Clone(outputs)
	for name := range properties {
		if list, _ := outputs[name+"s"].([]any); len(list) == 1 && properties[name+"s"].Type == "" {
			outputs[name] = list[0]
			delete(outputs, name+"s")
		}
	}
	return outputs
}

// Plaintext returns the JSON text inside a value that state marks secret.
func Plaintext(value any) (text string, isSecret bool) {
	object, _ := value.(map[string]any)
	text, isSecret = object["plaintext"].(string)
	return text, isSecret
}

// Seal returns a value as state marks it secret.
func Seal(t testing.TB, content any) map[string]any {
	t.Helper()
	text, err := json.Marshal(content)
	require.NoError(t, err)
	return map[string]any{sig.Key: sig.Secret, "plaintext": string(text)}
}

// Unseal returns a value of state with each secret replaced by what mark makes of its content.
func Unseal(t testing.TB, value any, mark func(content any) any) any {
	t.Helper()
	if text, isSecret := Plaintext(value); isSecret {
		var content any
		require.NoError(t, json.Unmarshal([]byte(text), &content))
		return mark(Unseal(t, content, mark))
	}
	switch value := value.(type) {
	case map[string]any:
		object := map[string]any{}
		for key, child := range value {
			object[key] = Unseal(t, child, mark)
		}
		return object
	case []any:
		list := make([]any, len(value))
		for i, child := range value {
			list[i] = Unseal(t, child, mark)
		}
		return list
	}
	return value
}
