package engine

import (
	"cmp"
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// View is one operation on one object, without the means to change it. Steps put the outputs that are
// not on the wire in State.
type View[A, S any] struct {
	*Task
	Client rancher.Reader
	// ID is the Pulumi ID. Once it is set, a create that fails still leaves the resource in state.
	ID string
	// Args is what the program declares, and OldArgs what it declared before. Unset reads as the default.
	Args, OldArgs A
	// State becomes the outputs. It starts as the stored ones with Args laid over them, and follows Live.
	State S
	// Live is Rancher's JSON as it was last seen, or nil.
	Live rancher.Object

	resource                  *Resource[A, S]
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
func (v *View[A, S]) Input(name string) property.Value { return v.inputs.Get(name) }

// Dropped reports whether the program has stopped declaring an input.
func (v *View[A, S]) Dropped(name string) bool {
	return v.inputs.Get(name).IsNull() && !v.oldInputs.Get(name).IsNull()
}

// Changed reports whether anything at, under or above one of the paths differs from the old inputs.
func (v *View[A, S]) Changed(paths ...string) bool {
	return treeOf(v.resource.inputs().Diff(v.oldInputs, v.inputs, property.Map{})).touches(paths)
}

// Encode returns the object that the inputs would make from nothing.
func (v *View[A, S]) Encode() (rancher.Object, error) { return v.resource.inputs().Encode(v.inputs) }

// Stored returns the outputs from before the operation.
func (v *View[A, S]) Stored() S { return shape.ToStruct[S](v.stored) }

// API locates the object.
func (v *View[A, S]) API() API { return v.resource.API(v.normanID, v.State) }

// SetLive records the object as Rancher returned it: it becomes Live and State, and gives a new resource its ID.
func (v *View[A, S]) SetLive(object rancher.Object) {
	if v.resource.FromWire != nil {
		v.resource.FromWire(v, object)
	}
	v.noteUID(object)
	v.Live, v.normanID = object, cmp.Or(object.String("id"), v.normanID)
	v.State = shape.ToStruct[S](v.observed())
	if v.ID == "" {
		v.ID = v.resource.idForm().format(v.idParts())
	}
}

// Fetch reads the object into Live and State.
func (v *View[A, S]) Fetch(ctx context.Context) error {
	object, err := v.Client.Get(ctx, v.API().ObjectPath())
	if err != nil {
		return err
	}
	v.SetLive(object)
	return v.verifyObject()
}

// locate sets State from what is known before the object is seen, the parts of its ID first.
func (v *View[A, S]) locate(parts property.Map) {
	if id := parts.Get(normanID); id.IsString() {
		v.normanID = id.AsString()
	}
	v.State = shape.ToStruct[S](overlay(parts.Delete(normanID), v.stored, v.inputs))
}

func (v *View[A, S]) idParts() property.Map {
	return shape.FromStruct(v.State).Set(normanID, property.New(v.normanID))
}
