package engine

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Package is the name of the Pulumi package.
const Package = "rancher2"

// Token returns the Pulumi token of a resource or function, in the bridged provider's form.
func Token(name string) tokens.Type {
	return tokens.Type(Package + ":index/" + strings.ToLower(name[:1]) + name[1:] + ":" + name)
}

// Entry is a Resource, a Function or a Listing.
type Entry interface{ addTo(*Catalog) }

// Catalog is everything that the provider serves.
type Catalog struct {
	Resources []AnyResource
	Functions []AnyFunction
	Listings  []*Listing

	byToken map[tokens.Type]Declaration
}

// Signature is what the schema needs of a resource or function.
type Signature struct {
	Inputs, Outputs *shape.Field
	// ImportIDs is empty for a function, and for a resource that NoImport excuses.
	ImportIDs []string
	NoImport  string
	// Since is the first Rancher version that has a resource, if a supported one lacks it.
	Since string
	// LookupOf names the resource that a function looks up.
	LookupOf string
}

// Declaration is a resource or function whose field trees are built on demand.
type Declaration interface {
	Named() string
	Signature() Signature
}

// AnyResource is a Resource of any type, as a Catalog holds it.
type AnyResource interface {
	Searchable
	protocol.Lifecycle
}

// AnyFunction is a Function of any type, or a resource's lookup.
type AnyFunction interface {
	Declaration
	Invoke(ctx context.Context, args property.Map) (property.Map, []protocol.Failure, error)
}

// NewCatalog gathers entries.
func NewCatalog(entries ...Entry) Catalog {
	catalog := Catalog{byToken: map[tokens.Type]Declaration{}}
	for _, entry := range entries {
		entry.addTo(&catalog)
	}
	for _, resource := range catalog.Resources {
		catalog.byToken[Token(resource.Named())] = resource
	}
	for _, function := range catalog.Functions {
		catalog.byToken[Token(function.Named())] = function
	}
	return catalog
}

// Resource returns the resource of a name that the code gives, so a wrong one is a programming error.
func (c Catalog) Resource(name string) AnyResource {
	if resource, found := c.byToken[Token(name)].(AnyResource); found {
		return resource
	}
	panic("engine: no resource is called " + name)
}

func (r *Resource[A, S]) addTo(catalog *Catalog) { r.definition().addTo(catalog) }

func (r *definition) addTo(catalog *Catalog) {
	catalog.Resources = append(catalog.Resources, keeping{r})
	if r.Lookup != nil {
		catalog.Functions = append(catalog.Functions, lookup{r})
	}
}

func (r *definition) Named() string { return r.Name }

func (r *definition) Signature() Signature {
	return Signature{Inputs: r.inputs(), Outputs: r.outputs(), ImportIDs: r.importForms(), NoImport: r.Import.whyNot, Since: r.Since}
}
