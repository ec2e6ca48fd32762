package main

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

type properties = map[string]schema.PropertySpec

// page is a Markdown page of the reference.
type page struct {
	strings.Builder
	types map[string]schema.ComplexTypeSpec
	// nested lists the types that tables have linked to, and named finds one by its shape, so that each is shown once.
	nested []string
	named  map[string]string
}

func newPage(spec schema.PackageSpec, title, text string) *page {
	p := &page{types: spec.Types, named: map[string]string{}}
	p.printf("<!-- Written by `%s`. Edit the doc comments or the example instead. -->\n\n# %s\n\n%s\n", tool, title, text)
	return p
}

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *page) example(heading string, e *example) {
	if e == nil {
		return
	}
	p.printf("\n%s\n\n%s\n", heading, e.description)
	open := " open"
	tab := func(title, block string) {
		p.printf("\n<details%s><summary>%s</summary>\n\n%s\n</details>\n", open, title, block)
		open = ""
	}
	for _, lang := range languages {
		tab(lang.title, fenced(lang.fence, e.in(lang)))
	}
	tab("YAML", codeBlock(e.file, e.source))
	p.printf("\nRun it from [%s](../../../%[1]s).\n", path.Dir(e.file))
}

// table lists required properties first.
func (p *page) table(heading string, props properties, required []string) {
	if len(props) == 0 {
		return
	}
	p.printf("\n%s\n\n| Name | Type | Description |\n|---|---|---|\n", heading)
	for _, isRequired := range []bool{true, false} {
		for _, name := range slices.Sorted(maps.Keys(props)) {
			if slices.Contains(required, name) == isRequired {
				p.row(name, props[name], isRequired)
			}
		}
	}
}

func (p *page) row(name string, property schema.PropertySpec, required bool) {
	kind, text := p.typeName(property.TypeSpec), property.Description
	if required {
		kind += ", **required**"
	}
	if property.Secret {
		kind += ", secret"
	}
	if property.DeprecationMessage != "" {
		text += " **Deprecated.** " + property.DeprecationMessage
	}
	p.printf("| `%s` | %s | %s |\n", name, kind, cell(text))
}

func (p *page) typeName(t schema.TypeSpec) string {
	token, isNested := strings.CutPrefix(t.Ref, "#/types/")
	switch {
	case t.Items != nil:
		return "list of " + p.typeName(*t.Items)
	case t.AdditionalProperties != nil:
		return "map of " + p.typeName(*t.AdditionalProperties)
	case !isNested:
		return cmp.Or(t.Type, "any")
	}
	shape := p.shapeOf(t)
	if p.named[shape] == "" {
		p.named[shape], p.nested = nameOf(token), append(p.nested, token)
	}
	return fmt.Sprintf("[object](#%s)", strings.ToLower(p.named[shape]))
}

// shapeOf is the same for two types that differ only in name.
func (p *page) shapeOf(t schema.TypeSpec) string {
	if element := cmp.Or(t.Items, t.AdditionalProperties); element != nil {
		return t.Type + p.shapeOf(*element)
	}
	object := p.types[strings.TrimPrefix(t.Ref, "#/types/")]
	shape := fmt.Sprint(t.Type, object.Required)
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		shape += fmt.Sprintf("{%s %s %s}", name, object.Properties[name].Description, p.shapeOf(object.Properties[name].TypeSpec))
	}
	return shape
}

// finish adds the types that the page links to, and those that they link to.
func (p *page) finish() []byte {
	if len(p.nested) > 0 {
		p.printf("\n## Types\n")
	}
	for i := 0; i < len(p.nested); i++ {
		object := p.types[p.nested[i]]
		p.table(fmt.Sprintf("### %s\n\n%s", nameOf(p.nested[i]), object.Description), object.Properties, object.Required)
	}
	return []byte(p.String())
}

func cell(text string) string {
	return strings.NewReplacer("|", `\|`, "\n\n", " ", "\n", " ").Replace(strings.TrimSpace(text))
}
