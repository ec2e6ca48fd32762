// Package schema writes the Pulumi schema from the field trees. The plugin serves the result and never runs this.
package schema

import (
	"bytes"
	"encoding/json"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Generate returns schema.json. It reads descriptions and examples from the files under root, the repository's top folder.
func Generate(root, version string, config *shape.Field, catalog engine.Catalog) ([]byte, error) {
	comments, err := readComments(root)
	if err != nil {
		return nil, err
	}
	examples, err := readExamples(root)
	if err != nil {
		return nil, err
	}
	b := builder{comments: comments, examples: examples, spec: packageSpec(version)}
	b.addProvider(config)
	b.addConstants()
	for _, resource := range catalog.Resources {
		b.addResource(resource)
	}
	for _, listing := range catalog.Listings {
		b.addListing(listing)
	}
	for _, function := range catalog.Functions {
		b.addFunction(function)
	}

	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err = encoder.Encode(b.spec)
	return text.Bytes(), err
}

// packageSpec holds the settings that give SDKs of the same form as the bridged provider's.
func packageSpec(version string) pschema.PackageSpec {
	return pschema.PackageSpec{
		Name:        engine.Package,
		DisplayName: "Rancher",
		Version:     version,
		Description: "An independent, native Pulumi provider for Rancher: clusters, credentials, projects, access and apps.",
		Keywords:    []string{"pulumi", "rancher", "rancher2", "category/infrastructure", "kind/native"},
		License:     "Apache-2.0",
		Meta:        &pschema.MetadataSpec{ModuleFormat: "(.*)(?:/[^/]*)"},
		Resources:   map[string]pschema.ResourceSpec{},
		Functions:   map[string]pschema.FunctionSpec{},
		Types:       map[string]pschema.ComplexTypeSpec{},
		// Without an address, Pulumi would fetch a missing plugin from the bridged provider's releases.
		// It cannot fetch from this one, and prints it in its error, which tells the user what to do.
		PluginDownloadURL: "unpublished://run-make-install-in-pulumi-rancher2",
		Language: map[string]pschema.RawMessage{
			"csharp": raw(map[string]any{
				"compatibility": "tfbridge20", "namespaces": map[string]string{engine.Package: "Rancher2"}, "respectSchemaVersion": true,
			}),
			"go": raw(map[string]any{
				"importBasePath":                 "github.com/pulumi/pulumi-rancher2/sdk/v14/go/rancher2",
				"generateResourceContainerTypes": true, "generateExtraInputTypes": true, "respectSchemaVersion": true,
			}),
			"nodejs": raw(map[string]any{
				"compatibility": "tfbridge20", "disableUnionOutputTypes": true, "respectSchemaVersion": true,
				"typescriptVersion": "^5.9.0",
			}),
			"python": raw(map[string]any{
				"compatibility": "tfbridge20", "respectSchemaVersion": true, "pyproject": map[string]bool{"enabled": true},
			}),
		},
	}
}

func raw(settings map[string]any) pschema.RawMessage {
	text, _ := json.Marshal(settings) // plain maps always marshal
	return text
}
