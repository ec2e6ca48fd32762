// Package bridged reads the reference material on the bridged provider, which lies in ../shared beside the repository.
package bridged

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// Path locates a part of the reference material. A test that finds none is skipped, or fails in CI.
func Path(t testing.TB, elem ...string) string {
	t.Helper()
	path := harness.Path(append([]string{"..", "shared"}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		harness.Unavailable(t, "no reference material: "+err.Error())
	}
	return path
}

// Read decodes a JSON file of the reference material.
func Read[T any](t testing.TB, elem ...string) (content T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(harness.ReadFile(t, Path(t, elem...))), &content))
	return content
}

// Surface is what a program can use of a release. Resources and functions are filed by token, and types by name.
type Surface struct {
	Config               Properties
	Resources, Functions map[string]Signature
	Types                map[string]Type
}

// Signature is what a resource or function takes and gives.
type Signature struct{ Inputs, Outputs Properties }

// Type is a nested object.
type Type struct {
	Token      string
	Properties Properties
}

// Properties holds properties by name.
type Properties map[string]Property

// Property has a type such as "string", "map<string>" or "list<ClusterAgentEnvVar>".
type Property struct {
	Type                       string
	Required, Secret, Replaces bool
}

// Element is the type of a list's elements, or the property's own type if it is no list.
func (p Property) Element() string {
	if element, isList := strings.CutPrefix(p.Type, "list<"); isList {
		return strings.TrimSuffix(element, ">")
	}
	return p.Type
}

// IsScalar reports whether the property is a string, a number or a boolean.
func (p Property) IsScalar() bool {
	return p.Type == "string" || p.Type == "integer" || p.Type == "boolean"
}

// ReadSurface returns the surface of @pulumi/rancher2 13.0.0.
func ReadSurface(t testing.TB) Surface {
	t.Helper()
	return Read[Surface](t, "bridged", "surface.json")
}
