package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/schema"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/bridged"
	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// bridgedResources is how many the bridged provider has, and so the fewest that a release can have.
const bridgedResources = 44

func TestProgramsOfTheBridgedProviderStillCompile(t *testing.T) {
	theirs := bridged.ReadSurface(t)
	require.Len(t, theirs.Resources, bridgedResources)
	require.Len(t, theirs.Functions, 24)
	require.Len(t, theirs.Types, 190)

	for _, broken := range breaks(flatten(theirs), flatten(ourSurface(t))) {
		t.Error(broken)
	}
}

func TestEachKindOfBreakIsFound(t *testing.T) {
	optional, required := bridged.Property{Type: "string"}, bridged.Property{Type: "string", Required: true}
	for want, c := range map[string]struct{ was, is bridged.Properties }{
		"is missing":                {bridged.Properties{"a": optional}, bridged.Properties{}},
		"was string, and is number": {bridged.Properties{"a": optional}, bridged.Properties{"a": {Type: "number"}}},
		"is now required":           {bridged.Properties{"a": optional}, bridged.Properties{"a": required}},
		"is new and required":       {bridged.Properties{}, bridged.Properties{"a": required}},
		"is no longer secret":       {bridged.Properties{"a": {Type: "string", Secret: true}}, bridged.Properties{"a": optional}},
	} {
		assert.Equal(t, []string{"inputs T: a " + want}, breaks(objects{"inputs T": c.was}, objects{"inputs T": c.is}))
	}
	assert.Equal(t, []string{"outputs T: a is now optional"}, breaks(objects{"outputs T": {"a": required}}, objects{"outputs T": {"a": optional}}))
	assert.Equal(t, []string{"type T is missing"}, breaks(objects{"type T": {}}, objects{}))
}

// objects holds every set of properties in a surface, by role and token: "inputs rancher2:index/project:Project".
type objects map[string]bridged.Properties

func flatten(surface bridged.Surface) objects {
	all := objects{"config rancher2": surface.Config}
	for token, resource := range surface.Resources {
		all["inputs "+token], all["outputs "+token] = resource.Inputs, resource.Outputs
	}
	for token, function := range surface.Functions {
		all["arguments "+token], all["result "+token] = function.Inputs, function.Outputs
	}
	for _, nested := range surface.Types {
		all["type "+nested.Token] = nested.Properties
	}
	return all
}

// breaks lists what would stop a program that was written against was from compiling against is.
func breaks(was, is objects) (found []string) {
	for _, owner := range slices.Sorted(maps.Keys(was)) {
		properties, exists := is[owner]
		if !exists {
			found = append(found, owner+" is missing")
			continue
		}
		names := slices.AppendSeq(slices.Collect(maps.Keys(was[owner])), maps.Keys(properties))
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			if how := change(owner, was[owner][name], properties[name]); how != "" {
				found = append(found, fmt.Sprintf("%s: %s %s", owner, name, how))
			}
		}
	}
	return found
}

func change(owner string, was, is bridged.Property) string {
	role, token, _ := strings.Cut(owner, " ")
	isGiven := role != "outputs" && role != "result" && !strings.Contains(strings.ToLower(token), ":index/get") || role == "arguments"
	// In Go, whether a property is required decides whether it is a pointer, but for lists and maps.
	isPointer := !strings.Contains(was.Type, "<")
	switch {
	case was.Type == "" && is.Required && isGiven:
		return "is new and required"
	case was.Type == "":
		return ""
	case is.Type == "":
		return "is missing"
	case is.Type != was.Type:
		return fmt.Sprintf("was %s, and is %s", was.Type, is.Type)
	case was.Secret && !is.Secret:
		return "is no longer secret"
	case is.Required && !was.Required && (isGiven || isPointer):
		return "is now required"
	case was.Required && !is.Required && role != "inputs":
		return "is now optional"
	}
	return ""
}

// ourSurface is built from the catalog, as schema.json is, so that it is never stale.
func ourSurface(t *testing.T) bridged.Surface {
	t.Helper()
	text, err := schema.Generate(harness.Path(), provider.Version, shape.Of[provider.Config](), resources.Catalog())
	require.NoError(t, err)
	var spec pschema.PackageSpec
	require.NoError(t, json.Unmarshal(text, &spec))

	surface := bridged.Surface{
		Config:    propertiesOf(spec.Config.Variables, spec.Config.Required),
		Resources: map[string]bridged.Signature{}, Functions: map[string]bridged.Signature{}, Types: map[string]bridged.Type{},
	}
	for token, r := range spec.Resources {
		surface.Resources[token] = bridged.Signature{Inputs: propertiesOf(r.InputProperties, r.RequiredInputs), Outputs: propertiesOf(r.Properties, r.Required)}
	}
	for token, f := range spec.Functions {
		result := f.ReturnType.ObjectTypeSpec
		surface.Functions[token] = bridged.Signature{
			Inputs: propertiesOf(f.Inputs.Properties, f.Inputs.Required), Outputs: propertiesOf(result.Properties, result.Required),
		}
	}
	for token, nested := range spec.Types {
		surface.Types[typeName(token)] = bridged.Type{Token: token, Properties: propertiesOf(nested.Properties, nested.Required)}
	}
	return surface
}

func propertiesOf(specs map[string]pschema.PropertySpec, required []string) bridged.Properties {
	properties := bridged.Properties{}
	for name, spec := range specs {
		properties[name] = bridged.Property{
			Type: typeText(spec.TypeSpec), Required: slices.Contains(required, name), Secret: spec.Secret, Replaces: spec.WillReplaceOnChanges,
		}
	}
	return properties
}

func typeText(spec pschema.TypeSpec) string {
	switch {
	case spec.Items != nil:
		return "list<" + typeText(*spec.Items) + ">"
	case spec.AdditionalProperties != nil:
		return "map<" + typeText(*spec.AdditionalProperties) + ">"
	case spec.Ref != "":
		return typeName(spec.Ref)
	}
	return spec.Type
}

// typeName is the name that the SDKs give a type.
func typeName(token string) string {
	name := token[strings.LastIndexAny(token, ":/")+1:]
	return strings.ToUpper(name[:1]) + name[1:]
}
