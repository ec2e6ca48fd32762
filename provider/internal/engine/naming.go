package engine

import (
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const nameSuffixLength = 7

// autoName fills in a name that the program leaves out: the old one, else `<resource>-<7 hex>`. It also
// returns the entry that records this in the stored inputs.
func autoName(tree *shape.Field, req protocol.Request) (inputs, generated property.Map, err error) {
	naming := req.Naming
	for _, field := range tree.Fields {
		if !field.AutoName || !req.Inputs.Get(field.Name).IsNull() {
			continue
		}
		name := req.OldInputs.Get(field.Name)
		switch {
		case name.IsString():
		case naming.Disabled:
			return inputs, generated, shape.Problem{Path: field.Name, Reason: "is required, since the stack disables automatic naming"}
		case naming.Proposed != "":
			name = property.New(naming.Proposed)
		default:
			text, err := resource.NewUniqueName(naming.Seed, req.URN.Name()+"-", nameSuffixLength, 0, nil)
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
