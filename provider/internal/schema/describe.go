package schema

import (
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// describe adds to a doc comment what the field's tags say, so that the two cannot disagree.
func describe(comment string, field *shape.Field, inFunction bool) string {
	sentences := []string{comment}
	add := func(applies bool, format string, args ...any) {
		if applies {
			sentences = append(sentences, fmt.Sprintf(format, args...))
		}
	}
	enum := field.Enum
	if field.Elem != nil {
		enum = field.Elem.Enum
	}
	add(len(enum) > 0, "One of `%s`.", strings.Join(enum, "`, `"))
	add(!field.Default.IsNull() && (!inFunction || field.Optional), "Defaults to `%s`.", field.DefaultText())
	if !inFunction {
		add(field.AutoName, "Defaults to the resource's name with a random suffix.")
		add(field.Single, "At most one element.")
		add(field.Alias != "", "Give this or `%s`, not both.", field.Alias)
		add(field.Replace, "Changing it replaces the resource.")
		add(field.Since != "", "Needs Rancher %s or later.", field.Since)
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

func deprecation(field *shape.Field) string {
	if reason := field.Deprecated + field.Retired; reason != "" {
		return upperFirst(reason) + "."
	}
	return ""
}

func importSection(name string, signature engine.Signature) string {
	if signature.NoImport != "" {
		return fmt.Sprintf("\n\n## Import\n\nIt cannot be imported: %s.", signature.NoImport)
	}
	var commands strings.Builder
	for _, form := range signature.ImportIDs {
		fmt.Fprintf(&commands, "pulumi import %s example '%s'\n", engine.Token(name), strings.NewReplacer("{", "<", "}", ">").Replace(form))
	}
	return "\n\n## Import\n\n```sh\n" + commands.String() + "```"
}

func upperFirst(text string) string {
	if text == "" {
		return ""
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
