package main

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-yaml/pkg/pulumiyaml"
	"github.com/pulumi/pulumi-yaml/pkg/pulumiyaml/codegen"
	"github.com/pulumi/pulumi/pkg/v3/codegen/hcl2/syntax"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"gopkg.in/yaml.v3"
)

// example is a YAML program that is shown in every language. In examples/reference, its folder is named
// after the resource or function that it shows.
type example struct {
	name, file, description, source string
	isGuide                         bool
	translations                    sync.Map // by language.fence
}

type examples []*example

func readExamples() (examples, error) {
	var all examples
	for _, folder := range []string{"reference", "guides"} {
		found, _ := filepath.Glob(path.Join("examples", folder, "*", "Pulumi.yaml")) // the pattern is valid
		for _, file := range found {
			source, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			var project struct{ Description string }
			if err := yaml.Unmarshal(source, &project); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
			all = append(all, &example{
				name: filepath.Base(filepath.Dir(file)), file: filepath.ToSlash(file), isGuide: folder == "guides",
				description: project.Description + ".", source: string(source),
			})
		}
	}
	return all, nil
}

// of returns the example of a resource or function, or nil.
func (all examples) of(token string) *example {
	return all.find(func(e *example) bool { return !e.isGuide && e.name == nameOf(token) })
}

func (all examples) find(match func(*example) bool) *example {
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i]
	}
	return nil
}

func (e *example) in(lang language) string {
	code, _ := e.translations.Load(lang.fence)
	return code.(string)
}

// translate binds the program strictly, unlike `pulumi convert`, so that a misspelt property is an error.
func (e *example) translate(lang language, loader schema.ReferenceLoader, cache *pcl.PackageCache) (string, error) {
	template, problems, err := pulumiyaml.LoadYAMLBytes(e.file, []byte(e.source))
	if err != nil || problems.HasErrors() {
		return "", errors.Join(err, problems)
	}
	text, diagnostics, err := codegen.ConvertTemplateIL(template, loader)
	if err != nil || len(diagnostics) > 0 {
		return "", errors.Join(err, diagnostics)
	}
	parser := syntax.NewParser()
	if err := parser.ParseFile(strings.NewReader(text), e.name+".pp"); err != nil || parser.Diagnostics.HasErrors() {
		return "", errors.Join(err, parser.Diagnostics)
	}
	program, diagnostics, err := pcl.BindProgram(parser.Files, pcl.Loader(loader), pcl.Cache(cache), pcl.PreferOutputVersionedInvokes)
	if err != nil || diagnostics.HasErrors() {
		return "", errors.Join(err, diagnostics)
	}
	written, diagnostics, err := lang.program(program)
	if err != nil || diagnostics.HasErrors() {
		return "", errors.Join(err, diagnostics)
	}
	return string(written[lang.mainFile]), nil
}

var projectHeader = regexp.MustCompile(`(?m)^(name|description|runtime): .*\n`)

// programBody leaves out the lines of a Pulumi.yaml that only name the project.
func programBody(source string) string { return projectHeader.ReplaceAllString(source, "") }
