package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// readSchema gives each caller a copy of its own, since generators change the package that they are given.
func readSchema() (spec schema.PackageSpec, err error) {
	text, err := os.ReadFile("schema.json")
	if err == nil {
		err = json.Unmarshal(text, &spec)
	}
	return spec, err
}

func bind(spec schema.PackageSpec) (*schema.Package, error) {
	pkg, diagnostics, err := schema.BindSpec(spec, onePackage{}, schema.ValidationOptions{})
	return pkg, errors.Join(append(diagnostics.Errs(), err)...)
}

// nameOf returns "Project" for "rancher2:index/project:Project".
func nameOf(token string) string { return token[strings.LastIndex(token, ":")+1:] }

// split returns a description's text and its section on importing, which keeps its heading. The example between
// them is in YAML alone, so each SDK and page puts its own there.
func split(description string) (text, imports string) {
	const heading = "## Import\n"
	text, imports, found := strings.Cut(description, "\n\n"+heading)
	if found {
		imports = heading + imports
	}
	text, _, _ = strings.Cut(text, "\n\n## Example\n")
	return text, imports
}

// onePackage stands in for Pulumi's schema loader, which would start or download a plugin.
type onePackage struct{ pkg *schema.Package }

func (o onePackage) LoadPackage(name string, _ *semver.Version) (*schema.Package, error) {
	if o.pkg == nil || name != o.pkg.Name {
		return nil, fmt.Errorf("the package %s is not part of this repository", name)
	}
	return o.pkg, nil
}

func (o onePackage) LoadPackageV2(_ context.Context, wanted *schema.PackageDescriptor) (*schema.Package, error) {
	return o.LoadPackage(wanted.Name, nil)
}

func (o onePackage) LoadPackageReference(name string, _ *semver.Version) (schema.PackageReference, error) {
	pkg, err := o.LoadPackage(name, nil)
	if err != nil {
		return nil, err
	}
	return pkg.Reference(), nil
}

func (o onePackage) LoadPackageReferenceV2(_ context.Context, wanted *schema.PackageDescriptor) (schema.PackageReference, error) {
	return o.LoadPackageReference(wanted.Name, nil)
}
