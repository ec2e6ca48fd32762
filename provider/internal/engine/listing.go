package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Listing lets the objects of a resource be enumerated, for Pulumi's List call and for an import file.
type Listing struct {
	Of Searchable
	// In names the inputs that say where to look, such as "clusterId".
	In []string
	// Locate adds to the query what else the resource needs to find its collection.
	Locate func(context.Context, property.Map) (property.Map, error)
	// Only picks the resource's objects from a collection that holds other things too.
	Only func(Found) bool
}

// Searchable is the part of an AnyResource that a Listing needs.
type Searchable interface {
	Declaration
	Search(ctx context.Context, filter property.Map) ([]Found, error)
}

func (l *Listing) addTo(catalog *Catalog) { catalog.Listings = append(catalog.Listings, l) }

// Query is the shape of a list's arguments: where to look, and perhaps a name.
func (l *Listing) Query() *shape.Field {
	query := &shape.Field{Kind: shape.Object}
	for _, field := range l.Of.Signature().Inputs.Fields {
		if scopes := slices.Contains(l.In, field.Name); scopes || field.Name == "name" {
			argument := *field
			argument.Optional, argument.Replace, argument.AutoName = !scopes || !field.Default.IsNull(), false, false
			query.Fields = append(query.Fields, &argument)
		}
	}
	return query
}

// List returns the objects that match query in the order of their IDs, without those that are being deleted.
func (l *Listing) List(ctx context.Context, query property.Map) ([]Found, error) {
	query, problems := l.Query().Check(query)
	var err error
	for _, problem := range problems {
		err = errors.Join(err, problem)
	}
	if err == nil && SessionOf(ctx).Client == nil {
		err = SessionOf(ctx).Unusable
	}
	if err == nil && l.Locate != nil {
		query, err = l.Locate(ctx, query)
	}
	if err != nil {
		return nil, err
	}
	found, err := l.Of.Search(ctx, query)
	found = slices.DeleteFunc(found, func(f Found) bool { return f.ImportID == "" || isLeaving(f.Live) || l.Only != nil && !l.Only(f) })
	slices.SortFunc(found, func(a, b Found) int { return cmp.Compare(a.ImportID, b.ImportID) })
	return found, err
}

// Name is what people call the object.
func (f Found) Name() string {
	for _, name := range []string{"username", "name"} {
		if value := f.Outputs.Get(name); value.IsString() && value.AsString() != "" {
			return value.AsString()
		}
	}
	return f.ID
}
