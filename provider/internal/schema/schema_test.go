package schema_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	pschema "github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/schema"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

const root = "../../.."

var generate = sync.OnceValues(func() ([]byte, error) {
	return schema.Generate(root, provider.Version, shape.Of[provider.Config](), resources.Catalog())
})

func generated(t *testing.T) (spec pschema.PackageSpec) {
	t.Helper()
	text, err := generate()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &spec))
	return spec
}

func nameOf(token string) string { return token[strings.LastIndex(token, ":")+1:] }

// fromTags starts each sentence or section that is added to a doc comment. None of them says what a thing is.
var fromTags = []string{"\n\n## ", "One of `", "Defaults to ", "At most one", "Give this or", "Changing it replaces", "Needs Rancher"}

func TestEverythingHasADescription(t *testing.T) {
	spec := generated(t)
	var lacking []string
	checked := tally.AtLeast(t, 2500, "descriptions")
	check := func(name, description string) {
		checked.Add(1)
		for _, start := range fromTags {
			if description == "" || strings.HasPrefix(description, start) {
				lacking = append(lacking, name)
				return
			}
		}
	}
	checkObject := func(token, description string, objects ...map[string]pschema.PropertySpec) {
		check(nameOf(token), description)
		for _, properties := range objects {
			for name, property := range properties {
				check(nameOf(token)+"."+name, property.Description)
			}
		}
	}

	checkObject("Provider", spec.Provider.Description, spec.Provider.InputProperties)
	for token, resource := range spec.Resources {
		checkObject(token, resource.Description, resource.Properties)
	}
	for token, function := range spec.Functions {
		checkObject(token, function.Description, function.Inputs.Properties, function.ReturnType.ObjectTypeSpec.Properties)
	}
	for token, object := range spec.Types {
		checkObject(token, object.Description, object.Properties)
	}
	assert.Empty(t, lacking, "these need a doc comment")
}

func TestEveryResourceAndFunctionHasAnExample(t *testing.T) {
	catalog, spec := resources.Catalog(), generated(t)
	checked := tally.AtLeast(t, len(catalog.Resources)+len(catalog.Functions), "examples")
	check := func(token, description string) {
		checked.Add(1)
		assert.Regexp(t, "\n## Example\n\n..+\n\n```yaml\n[^`]*rancher2:"+nameOf(token)+"\n", description,
			"examples/reference/%s/Pulumi.yaml must have a description, and use it", nameOf(token))
	}
	for token, resource := range spec.Resources {
		check(token, resource.Description)
	}
	for token, function := range spec.Functions {
		check(token, function.Description)
	}
}

func TestEveryResourceSaysHowItIsImported(t *testing.T) {
	checked := tally.AtLeast(t, len(resources.Catalog().Resources), "resources")
	for token, resource := range generated(t).Resources {
		checked.Add(1)
		assert.Regexp(t, "## Import\n\n(It cannot be imported: .|```sh\npulumi import "+token+" example '.)", resource.Description)
		if strings.Contains(resource.Description, "'<id>") {
			assert.Contains(t, resource.Description, "\n\nIts ID ", "say what the ID of %s looks like", nameOf(token))
		}
	}
}

func TestNoPropertyHasAConstantsType(t *testing.T) {
	text, _ := generate()
	enums := tally.AtLeast(t, 5, "types of constants")
	for token, object := range generated(t).Types {
		if len(object.Enum) > 0 {
			enums.Add(1)
			assert.False(t, strings.Contains(string(text), `"#/types/`+token+`"`), "%s is the type of a property", token)
		}
	}
}
