// Package bridged reads the recordings of the bridged provider: its surface and the state that it wrote.
package bridged

import (
	"strings"
	"testing"

	"github.com/pulumi/pulumi-rancher2/tests/recorded"
)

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
	return recorded.Read[Surface](t, "bridged/surface")
}
