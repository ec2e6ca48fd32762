package engine

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const nameSuffixLength = 7

// Naming is how Pulumi wants a resource to be named when its program gives no name.
type Naming struct {
	Seed []byte
	// Proposed is the name that the stack's `pulumi:autonaming` setting gives.
	Proposed string
	Disabled bool
}

type namingKey struct{}

// WithNaming carries to Check what pulumi-go-provider leaves out of its request.
func WithNaming(ctx context.Context, naming Naming) context.Context {
	return context.WithValue(ctx, namingKey{}, naming)
}

// autoName fills in a name that the program leaves out: the old one, else `<resource>-<7 hex>`. It also
// returns the entry that records this in the stored inputs.
func autoName(ctx context.Context, tree *shape.Field, req p.CheckRequest) (inputs, generated property.Map, err error) {
	naming, given := ctx.Value(namingKey{}).(Naming)
	if !given {
		naming.Seed = req.RandomSeed
	}
	for _, field := range tree.Fields {
		if !field.AutoName || !req.Inputs.Get(field.Name).IsNull() {
			continue
		}
		name := req.State.Get(field.Name)
		switch {
		case name.IsString():
		case naming.Disabled:
			return inputs, generated, shape.Problem{Path: field.Name, Reason: "is required, since the stack disables automatic naming"}
		case naming.Proposed != "":
			name = property.New(naming.Proposed)
		default:
			text, err := resource.NewUniqueName(naming.Seed, req.Urn.Name()+"-", nameSuffixLength, 0, nil)
			if err != nil {
				return inputs, generated, err
			}
			name = property.New(text)
		}
		return req.Inputs.Set(field.Name, name), generatedName(field.Name), nil
	}
	return req.Inputs, generated, nil
}

func generatedName(field string) property.Map {
	return property.Map{}.Set(shape.DefaultsKey, property.New([]property.Value{property.New(field)}))
}

func keepGeneratedName(tree *shape.Field, stored, inputs property.Map) property.Map {
	for _, field := range tree.Fields {
		if field.AutoName && shape.IsDefaulted(stored, field.Name) {
			return overlay(inputs, generatedName(field.Name))
		}
	}
	return inputs
}
