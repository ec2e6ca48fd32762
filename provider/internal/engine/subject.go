package engine

import (
	"cmp"
	"context"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Subject is the part of a View that is the same for every resource.
type Subject struct {
	*Task
	Client rancher.Reader
	// ID is the Pulumi ID. Once it is set, a create that fails still leaves the resource in state.
	ID string
	// Live is Rancher's JSON as it was last seen, or nil.
	Live rancher.Object

	resource                  *definition
	typed                     typedView
	inputs, oldInputs, stored property.Map
	normanID                  string
	// identity is what state records, and server and seenUID are what the operation has met.
	identity      identity
	server        installation
	seenUID       string
	ignoreChanges []string
	secretOutputs []string
}

// Input is one input with its marks, and null if it is unset.
func (v *Subject) Input(name string) property.Value { return v.inputs.Get(name) }

// Dropped reports whether the program has stopped declaring an input.
func (v *Subject) Dropped(name string) bool {
	return v.inputs.Get(name).IsNull() && !v.oldInputs.Get(name).IsNull()
}

// Changed reports whether anything at, under or above one of the paths differs from the old inputs.
func (v *Subject) Changed(paths ...string) bool {
	return treeOf(v.resource.inputs().Diff(v.oldInputs, v.inputs, property.Map{})).touches(paths)
}

// Encode returns the object that the inputs would make from nothing.
func (v *Subject) Encode() (rancher.Object, error) { return v.resource.inputs().Encode(v.inputs) }

// API locates the object.
func (v *Subject) API() API { return v.resource.API(v) }

// SetLive records the object as Rancher returned it: it becomes Live and State, and gives a new resource its ID.
func (v *Subject) SetLive(object rancher.Object) {
	if v.resource.FromWire != nil {
		v.resource.FromWire(v, object)
	}
	v.noteUID(object)
	v.Live, v.normanID = object, cmp.Or(object.String("id"), v.normanID)
	v.setState(v.observed())
	if v.ID == "" {
		v.ID = v.resource.idForm().format(v.idParts())
	}
}

// Fetch reads the object into Live and State.
func (v *Subject) Fetch(ctx context.Context) error {
	object, err := v.Client.Get(ctx, v.API().ObjectPath())
	if err != nil {
		return err
	}
	v.SetLive(object)
	return v.verifyObject()
}

// locate sets State from what is known before the object is seen, the parts of its ID first.
func (v *Subject) locate(parts property.Map) {
	if id := parts.Get(normanID); id.IsString() {
		v.normanID = id.AsString()
	}
	v.setState(overlay(parts.Delete(normanID), v.stored, v.inputs))
}

// idParts is the texts of State, which an ID is made of.
func (v *Subject) idParts() property.Map {
	parts := map[string]property.Value{}
	for _, field := range v.resource.outputs().Fields {
		if field.Kind == shape.String {
			parts[field.Name] = field.ReadIn(v.typed.state)
		}
	}
	parts[normanID] = property.New(v.normanID)
	return property.NewMap(parts)
}

func (v *Subject) state() property.Map { return v.resource.outputs().Read(v.typed.state) }

func (v *Subject) setState(values property.Map) { v.resource.outputs().Fill(v.typed.state, values) }

// clone returns a copy to try something on.
func (v *Subject) clone() *Subject {
	copied := *v
	copied.typed = v.resource.newView(&copied)
	assign(copied.typed.args, v.typed.args)
	assign(copied.typed.oldArgs, v.typed.oldArgs)
	assign(copied.typed.state, v.typed.state)
	return &copied
}

// assign is *to = *from.
func assign(to, from any) { reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem()) }
