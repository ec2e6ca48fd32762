package schema

import (
	"fmt"
	"strings"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type builder struct {
	comments comments
	examples map[string]string
	spec     pschema.PackageSpec
}

// scope is the resource or function that types are named after.
type scope struct {
	name string
	// result is set for a function, whose nested types promise what a resource's only do as outputs.
	result bool
}

func (b *builder) addProvider(config *shape.Field) {
	object := b.object(scope{name: "Provider"}, config)
	strs := map[string]pschema.PropertySpec{}
	for name, property := range object.Properties {
		if property.Type == "string" {
			strs[name] = property // Pulumi keeps a provider's other settings as JSON text
		}
	}
	b.spec.Config = pschema.ConfigSpec{Variables: object.Properties}
	b.spec.Provider = &pschema.ResourceSpec{
		ObjectTypeSpec:  pschema.ObjectTypeSpec{Description: b.comments.ofType(config), Type: "object", Properties: strs},
		InputProperties: object.Properties,
	}
}

func (b *builder) addResource(resource engine.Declaration) {
	name, signature := resource.Named(), resource.Signature()
	inputs, state := b.object(scope{name: name}, signature.Inputs), b.object(scope{name: name}, signature.Outputs)
	outputs := b.object(scope{name: name}, signature.Outputs)
	outputs.Description = b.comments.ofDeclaration(name) + b.examples[name] + importSection(name, signature)
	outputs.Required = names(signature.Outputs, (*shape.Field).Always)
	state.Description, state.Required = fmt.Sprintf("Known properties of an existing %s.", name), nil
	for property, spec := range outputs.Properties {
		spec.WillReplaceOnChanges = false
		outputs.Properties[property] = spec
	}
	b.spec.Resources[string(engine.Token(name))] = pschema.ResourceSpec{
		ObjectTypeSpec: outputs, InputProperties: inputs.Properties, RequiredInputs: inputs.Required, StateInputs: &state,
	}
}

func (b *builder) addFunction(function engine.Declaration) {
	name, signature := function.Named(), function.Signature()
	inputs, outputs := b.object(scope{name, true}, signature.Inputs), b.object(scope{name, true}, signature.Outputs)
	inputs.Description, outputs.Description = fmt.Sprintf("The arguments of %s.", name), fmt.Sprintf("The result of %s.", name)
	outputs.Required = names(signature.Outputs, (*shape.Field).Always)
	spec := pschema.FunctionSpec{Description: b.comments.ofDeclaration(name), Inputs: &inputs, Outputs: &outputs}
	if signature.LookupOf != "" {
		spec.Description = fmt.Sprintf("Finds one existing %s, and fails if none or several match.", signature.LookupOf)
	}
	spec.Description += b.examples[name]
	b.spec.Functions[string(engine.Token(name))] = spec
}

func (b *builder) object(in scope, object *shape.Field) pschema.ObjectTypeSpec {
	spec := pschema.ObjectTypeSpec{
		Type: "object", Properties: map[string]pschema.PropertySpec{},
		Required: names(object, func(f *shape.Field) bool { return !f.Optional }),
	}
	for _, field := range object.Fields {
		spec.Properties[field.Name] = pschema.PropertySpec{
			TypeSpec:             b.typeOf(scope{in.name + typeSuffix(field), in.result}, field),
			Description:          describe(b.comments.ofField(field), field, in.result),
			DeprecationMessage:   deprecation(field),
			Secret:               field.Secret,
			WillReplaceOnChanges: field.Replace && !in.result,
		}
	}
	return spec
}

func (b *builder) typeOf(in scope, field *shape.Field) pschema.TypeSpec {
	switch field.Kind {
	case shape.List:
		return pschema.TypeSpec{Type: "array", Items: new(b.typeOf(in, field.Elem))}
	case shape.Map:
		return pschema.TypeSpec{Type: "object", AdditionalProperties: new(b.typeOf(in, field.Elem))}
	case shape.Any:
		return pschema.TypeSpec{Type: "object", AdditionalProperties: &pschema.TypeSpec{Ref: "pulumi.json#/Any"}}
	case shape.Object:
		return pschema.TypeSpec{Ref: "#/types/" + b.addType(in, field)}
	default:
		return pschema.TypeSpec{Type: map[shape.Kind]string{shape.String: "string", shape.Bool: "boolean", shape.Int: "integer"}[field.Kind]}
	}
}

// addType names a type by its path, as the bridged provider does, so one struct may give several.
func (b *builder) addType(in scope, field *shape.Field) string {
	spec, always := b.object(in, field), names(field, (*shape.Field).Always)
	if in.result {
		spec.Required = always
	} else if len(always) > len(spec.Required) {
		spec.Language = map[string]pschema.RawMessage{"nodejs": raw(map[string]any{"requiredOutputs": always})}
	}
	spec.Description = b.comments.ofType(field)
	token := typeToken(in.name)
	b.spec.Types[token] = pschema.ComplexTypeSpec{ObjectTypeSpec: spec}
	return token
}

func typeSuffix(field *shape.Field) string {
	name := upperFirst(field.Name)
	switch {
	case field.Kind != shape.List:
		return name
	case strings.HasSuffix(name, "ies"):
		return strings.TrimSuffix(name, "ies") + "y"
	case strings.HasSuffix(name, "sses"):
		return strings.TrimSuffix(name, "es")
	}
	return strings.TrimSuffix(name, "s")
}

func names(object *shape.Field, keep func(*shape.Field) bool) []string {
	var kept []string
	for _, field := range object.Fields {
		if keep(field) {
			kept = append(kept, field.Name)
		}
	}
	return kept
}
