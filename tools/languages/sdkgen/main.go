// Command sdkgen writes the Go, Node.js and Python SDKs of a schema.
//
//	sdkgen SCHEMA FOLDER
//
// It replaces the folders go, nodejs and python in FOLDER, and touches nothing else there.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	gogen "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// tool names the generator in the header of each file.
const tool = "make generate"

// files holds the contents of an SDK by path.
type files = map[string][]byte

var generators = map[string]func(*schema.Package) (files, error){
	"go":     func(pkg *schema.Package) (files, error) { return gogen.GeneratePackage(tool, pkg, nil) },
	"nodejs": generateNodeJS,
	"python": func(pkg *schema.Package) (files, error) { return python.GeneratePackage(tool, pkg, nil, nil) },
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: sdkgen SCHEMA FOLDER")
	}
	for language := range generators {
		if err := generate(language, os.Args[1], filepath.Join(os.Args[2], language)); err != nil {
			log.Fatalf("sdkgen: %s: %v", language, err)
		}
	}
}

// generate binds the schema afresh for each language, since generators change the package that they are given.
func generate(language, schemaFile, folder string) error {
	pkg, err := bind(schemaFile)
	if err != nil {
		return err
	}
	sdk, err := generators[language](pkg)
	if err != nil {
		return err
	}
	return replace(folder, sdk)
}

func bind(schemaFile string) (*schema.Package, error) {
	text, err := os.ReadFile(schemaFile)
	if err != nil {
		return nil, err
	}
	var spec schema.PackageSpec
	if err := json.Unmarshal(text, &spec); err != nil {
		return nil, fmt.Errorf("%s: %w", schemaFile, err)
	}
	pkg, diagnostics, err := schema.BindSpec(spec, nil, schema.ValidationOptions{})
	return pkg, errors.Join(append(diagnostics.Errs(), err)...)
}

func replace(folder string, sdk files) error {
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	for name, contents := range sdk {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, contents, 0o644); err != nil {
			return err
		}
	}
	return nil
}
