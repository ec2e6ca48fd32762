package engine

import (
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// MarkSecret makes an output secret, as one that is derived from a secret input must be.
func (v *Subject) MarkSecret(name string) { v.secretOutputs = append(v.secretOutputs, name) }

// observed is the live object, with the fields that are not on the wire taken from State.
func (v *Subject) observed() property.Map {
	tree := v.resource.outputs()
	decoded := withoutOwner(tree.Decode(v.Live))
	if _, trims := v.API().(Norman); trims {
		decoded = shape.Untrimmed(v.inputs, decoded)
	}
	observed := decoded.AsMap()
	for _, field := range tree.Fields {
		if !field.Local && !field.WriteOnly {
			continue
		}
		if value := field.ReadIn(v.typed.state); !value.IsNull() {
			observed[field.Name] = value
		}
	}
	return property.NewMap(observed)
}

// outputs is the resource's state: the live object, in the program's spelling and with its secret marks.
func (v *Subject) outputs() property.Map {
	tree, live := v.resource.outputs(), v.observed()
	if v.Live == nil {
		named, _ := v.resource.idForm().parse(v.ID) // a Create step may have chosen what the inputs leave open
		live = overlay(v.stored, live, named.Delete(normanID), v.inputs)
	}
	for _, field := range v.resource.inputs().Fields {
		// A step fills only what is computed. Any other local input that the program omits is its default.
		if (field.Local || field.WriteOnly) && !field.Always() && v.Phase < Importing {
			live = live.Set(field.Name, field.Default)
		}
	}
	return tree.Seal(v.marked(tree.Outputs(v.inputs, live)))
}

// marked applies MarkSecret to outputs, or to the inputs of an import.
func (v *Subject) marked(values property.Map) property.Map {
	if v.Phase == Importing {
		values = concealFreeForm(v.resource.outputs(), property.New(values)).AsMap()
	}
	for name, value := range values.All {
		if slices.Contains(v.secretOutputs, name) {
			values = values.Set(name, value.WithSecret(true))
		}
	}
	return values
}

// overlay joins maps. A later value wins unless it is unset.
func overlay(layers ...property.Map) property.Map {
	joined := map[string]property.Value{}
	for _, layer := range layers {
		for name, value := range layer.All {
			if !value.IsNull() {
				joined[name] = value
			}
		}
	}
	return property.NewMap(joined)
}
