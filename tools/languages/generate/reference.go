package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

const introduction = "Property names are spelt as in TypeScript and YAML. `clusterId` is `cluster_id` in Python and `ClusterId` in Go.\n\n" +
	"See also the [provider's settings](provider.md), the [constants](constants.md) and the [guides](../guides/README.md)."

// reference returns the pages of docs/reference. A lookup is on the page of the resource that it finds.
func reference(spec schema.PackageSpec, examples examples) files {
	pages, index := files{"constants.md": constantsPage(spec)}, newPage(spec, "Reference", introduction)
	functions := map[string]schema.FunctionSpec{}
	for token, function := range spec.Functions {
		functions[nameOf(token)] = function
	}

	index.printf("\n## Resources\n\n| Resource | What it is | Lookup |\n|---|---|---|\n")
	for _, token := range slices.Sorted(maps.Keys(spec.Resources)) {
		name, resource, link := nameOf(token), spec.Resources[token], ""
		p := resourcePage(spec, token, examples)
		if lookup, exists := functions["get"+name]; exists {
			p.lookup("get"+name, lookup, resource, examples)
			link = fmt.Sprintf("[get%s](resources/%[1]s.md#lookup)", name)
			delete(functions, "get"+name)
		}
		pages["resources/"+name+".md"] = p.finish()
		index.printf("| [%s](resources/%[1]s.md) | %s | %s |\n", name, summary(resource.Description), link)
	}

	index.printf("\n## Other functions\n\n| Function | What it does |\n|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(functions)) {
		function := functions[name]
		text, _ := split(function.Description)
		p := newPage(spec, name, text)
		p.example("## Example", examples.of(name))
		p.table("## Arguments", function.Inputs.Properties, function.Inputs.Required)
		p.table("## Result", resultOf(function), nil)
		pages["functions/"+name+".md"] = p.finish()
		index.printf("| [%s](functions/%[1]s.md) | %s |\n", name, summary(function.Description))
	}

	for _, e := range examples {
		if e.isGuide {
			p := newPage(spec, e.name, "A program of the [guides](../../guides/README.md), in each language.")
			p.example("## Example", e)
			pages["programs/"+e.name+".md"] = p.finish()
		}
	}
	provider := newPage(spec, "Provider", spec.Provider.Description+" The [guide](../guides/configuration.md) has examples.")
	provider.table("## Settings", spec.Provider.InputProperties, spec.Provider.RequiredInputs)
	pages["provider.md"], pages["README.md"] = provider.finish(), index.finish()
	return pages
}

// placeOf returns the page and the heading of the reference that show an example.
func (all examples) placeOf(e *example) string {
	found, isFunction := strings.CutPrefix(e.name, "get")
	switch {
	case e.isGuide:
		return "programs/" + e.name + ".md#example"
	case !isFunction:
		return "resources/" + e.name + ".md#example"
	case all.of(found) != nil:
		return "resources/" + found + ".md#example-of-the-lookup"
	}
	return "functions/" + e.name + ".md#example"
}

func resourcePage(spec schema.PackageSpec, token string, examples examples) *page {
	resource := spec.Resources[token]
	text, imports := split(resource.Description)
	p := newPage(spec, nameOf(token), text)
	p.example("## Example", examples.of(token))
	p.table("## Inputs", resource.InputProperties, resource.RequiredInputs)
	p.table("## Outputs\n\nBesides `id` and the inputs:", without(resource.Properties, resource.InputProperties), nil)
	p.printf("\n%s\n", imports)
	return p
}

func (p *page) lookup(name string, function schema.FunctionSpec, resource schema.ResourceSpec, examples examples) {
	text, _ := split(function.Description)
	result := resultOf(function)
	own := without(result, resource.Properties)
	shared := slices.Sorted(maps.Keys(without(result, own)))
	p.printf("\n## Lookup\n\n`%s`: %s Its result has these properties of the resource: `%s`.\n",
		name, text, strings.Join(shared, "`, `"))
	p.example("### Example of the lookup", examples.of(name))
	p.table("### Arguments", function.Inputs.Properties, function.Inputs.Required)
	p.table("### Other results", without(own, function.Inputs.Properties), nil)
}

func constantsPage(spec schema.PackageSpec) []byte {
	p := newPage(spec, "Constants", "The SDKs name the values that Rancher ships with. Each is a plain string, and goes wherever one does:\n"+
		"`rancher2.ProjectRoleId.Member` in TypeScript, `rancher2.ProjectRoleId.MEMBER` in Python and `rancher2.ProjectRoleIdMember` in Go.")
	for _, token := range slices.Sorted(maps.Keys(spec.Types)) {
		if enum := spec.Types[token]; len(enum.Enum) > 0 {
			p.printf("\n## %s\n\n%s\n\n| Name | Value | Meaning |\n|---|---|---|\n", nameOf(token), enum.Description)
			for _, constant := range enum.Enum {
				p.printf("| `%s` | `%s` | %s |\n", constant.Name, constant.Value, cell(constant.Description))
			}
		}
	}
	return p.finish()
}

func resultOf(function schema.FunctionSpec) properties {
	return function.ReturnType.ObjectTypeSpec.Properties
}

func without(all, others properties) properties {
	rest := maps.Clone(all)
	for name := range others {
		delete(rest, name)
	}
	return rest
}

// summary is the first sentence of a description.
func summary(description string) string {
	paragraph, _, _ := strings.Cut(description, "\n\n")
	sentence, _, _ := strings.Cut(paragraph, ". ")
	return cell(strings.TrimSuffix(sentence, ".")) + "."
}
