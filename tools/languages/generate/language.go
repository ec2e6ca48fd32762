package main

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// tool names the generator in the header of each file.
const tool = "make generate"

// language is one that gets an SDK and a translation of each example.
type language struct {
	title, fence string
	folder       string // under sdk/
	mainFile     string // of a program
	sdk          func(*schema.Package) (files, error)
	program      func(*pcl.Program) (files, hcl.Diagnostics, error)
}

var languages = []language{
	{"TypeScript", "typescript", "nodejs", "index.ts", generateNodeJS, nodejs.GenerateProgram},
	{"Python", "python", "python", "__main__.py", generatePython, python.GenerateProgram},
	{"Go", "go", "go", "main.go", generateGo, translateToGo},
}

func generatePython(pkg *schema.Package) (files, error) {
	return python.GeneratePackage(tool, pkg, nil, nil)
}

func generateGo(pkg *schema.Package) (files, error) { return gogen.GeneratePackage(tool, pkg, nil) }

// anyList is what Pulumi's generator writes for a list in a free-form map. pulumi.Any is a function, not a type.
var anyList = regexp.MustCompile(`pulumi\.Any\{([^{}]*)\}`)

// lookupsOf matches what Pulumi's generator calls a resource's lookup. In the SDK, that name is the resource's own getter.
func lookupsOf(program *pcl.Program) *regexp.Regexp {
	var names []string
	for _, pkg := range program.Packages() {
		for _, resource := range pkg.Resources {
			names = append(names, nameOf(resource.Token))
		}
	}
	return regexp.MustCompile(`rancher2\.Get(` + strings.Join(names, "|") + `)((?:Output)?(?:Args|Result)?)\b`)
}

func translateToGo(program *pcl.Program) (files, hcl.Diagnostics, error) {
	written, diagnostics, err := gogen.GenerateProgram(program)
	for name, code := range written {
		code = anyList.ReplaceAll(code, []byte("pulumi.Any([]interface{}{$1})"))
		written[name] = lookupsOf(program).ReplaceAll(code, []byte("rancher2.Lookup$1$2"))
	}
	return written, diagnostics, err
}

// asOnePackage lets the Go programs share a package, so that the compiler reads the SDK once and not for each.
var asOnePackage = strings.NewReplacer("package main\n", "package examples\n", "func main() {", "func _() {")

// write translates the examples, and then writes the SDK, whose comments show them.
func (l language) write(examples examples) error {
	if err := l.writePrograms(examples); err != nil {
		return fmt.Errorf("%s examples: %w", l.title, err)
	}
	if err := l.writeSDK(examples); err != nil {
		return fmt.Errorf("%s SDK: %w", l.title, err)
	}
	return nil
}

func (l language) writePrograms(examples examples) error {
	spec, err := readSchema()
	if err != nil {
		return err
	}
	pkg, err := bind(spec)
	if err != nil {
		return err
	}
	programs, cache := files{}, pcl.NewPackageCache()
	var problems []error
	for _, example := range examples {
		code, err := example.translate(l, onePackage{pkg}, cache)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", example.file, err))
		}
		example.translations.Store(l.fence, code)
		programs[strings.ReplaceAll(example.name, "-", "_")+"_example"+path.Ext(l.mainFile)] = []byte(asOnePackage.Replace(code))
	}
	return errors.Join(append(problems, replace(path.Join(".cache/examples", l.fence), programs))...)
}

// writeSDK shows each example in the SDK's own language.
func (l language) writeSDK(examples examples) error {
	spec, err := readSchema()
	if err != nil {
		return err
	}
	withExample := func(token, description string) string {
		example := examples.of(token)
		if example == nil {
			return description
		}
		text, imports := split(description)
		return fmt.Sprintf("%s\n\n## Example\n\n%s\n\n%s\n%s", text, example.description, fenced(l.fence, example.in(l)), imports)
	}
	for token, resource := range spec.Resources {
		resource.Description = withExample(token, resource.Description)
		spec.Resources[token] = resource
	}
	for token, function := range spec.Functions {
		function.Description = withExample(token, function.Description)
		spec.Functions[token] = function
	}
	pkg, err := bind(spec)
	if err != nil {
		return err
	}
	sdk, err := l.sdk(pkg)
	if err != nil {
		return err
	}
	return replace(path.Join("sdk", l.folder), sdk)
}
