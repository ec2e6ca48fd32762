package engine

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// maxReported keeps a warning readable.
const maxReported = 20

// undeclared fingerprints, by path, the values that an import would take and that the program does not declare.
// What Rancher cannot update is left out, since nobody can have changed it.
func (v *Subject) undeclared() map[string]string {
	tree, observed := v.resource.inputs(), v.observed()
	significant, spelt := tree.Seal(tree.Importable(observed)), map[string]bool{}
	tree.Visit(v.inputs, func(f *shape.Field, path property.Path, _ property.Value) {
		if f.Alias != "" {
			spelt[strings.TrimSuffix(shape.PathText(path), f.Name)+f.Alias] = true
		}
	})
	for _, field := range tree.Fields {
		if field.Local || field.WriteOnly {
			significant = significant.Delete(field.Name)
		}
	}
	found := map[string]string{}
	for _, change := range tree.Diff(tree.Project(v.inputs, observed), significant, property.Map{}) {
		if change.Edit == shape.Added && !change.Replace && !spelt[shape.PathText(change.Path)] {
			value, _ := change.Path.Get(property.New(significant)) // the diff has found it there
			fingerprint(found, change.Path, value)
		}
	}
	return found
}

func fingerprint(into map[string]string, path property.Path, value property.Value) {
	switch {
	case value.IsMap() && !value.Secret():
		for key, child := range value.AsMap().All {
			// Rancher's Go types fill a block with zero values.
			if !isZero(child) {
				fingerprint(into, path.AppendKey(key), child)
			}
		}
	case value.Equals(property.New("fleet-default")):
		// A controller fills in the default workspace after the create.
	case value.HasSecrets():
		into[shape.PathText(path)] = "secret" // a hash could be guessed at
	default:
		into[shape.PathText(path)] = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(value.GoString())))
	}
}

// reportUndeclared names the undeclared values that are not as Rancher filled them in when the object was made.
func (v *Subject) reportUndeclared(ctx context.Context) {
	var paths []string
	for path, value := range v.undeclared() {
		if v.identity.Filled[path] != value {
			paths = append(paths, path)
		}
	}
	if slices.Sort(paths); len(paths) > maxReported {
		paths = append(paths[:maxReported], fmt.Sprintf("and %d more", len(paths)-maxReported))
	}
	if len(paths) > 0 {
		v.Warn(ctx, "set on the server, and not declared in the program: "+strings.Join(paths, ", "))
	}
}

func isZero(value property.Value) bool {
	value = value.WithSecret(false)
	return value.Equals(property.New(false)) || value.Equals(property.New(0.0)) || value.IsArray() && value.AsArray().Len() == 0
}
