package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// adopt turns a create into an update of the object that has its name, if the provider's adoptExisting
// is set. The update declares nothing as dropped, so it only adds and changes.
func (op *Op[A, S]) adopt(ctx context.Context) (adopted bool, err error) {
	r := op.resource
	if !op.Session.AdoptExisting || r.NoImport != "" {
		return false, nil
	}
	existing, err := op.namesake(ctx)
	if err != nil || existing == nil {
		return false, err
	}
	old, state := r.inputs().Project(op.Inputs, existing.observed()), existing.outputs()
	for _, change := range r.plan(ctx, old, op.Inputs, state).Changes {
		if change.Replace && op.API().named() {
			return false, fmt.Errorf("%s: adoptExisting cannot take over %s, which has another value that Rancher cannot change",
				shape.PathText(change.Path), existing.ID)
		} else if change.Replace {
			return false, nil
		}
	}
	path := existing.API().ObjectPath()
	if !op.Session.claim(path) {
		return false, nil // another resource of this run has it
	}

	update := r.newOp(ctx, Updating, request{id: existing.ID, inputs: op.Inputs, state: state})
	update.Old = shape.ToStruct[A](readable(r.inputs(), old))
	lasting, stop := Outlast(ctx)
	defer stop()
	if err := stepOr(r.Update, (*Op[A, S]).Patch)(lasting, update); err != nil {
		return false, err
	}
	op.ID, op.normanID, op.State, op.Live = update.ID, update.normanID, update.State, update.Live
	op.Session.adopted.Store(path, true)
	op.Warn(ctx, fmt.Sprintf("Took over the existing %s %s (adoptExisting).", r.Name, op.ID))
	return true, nil
}

// namesake finds the object that has our name, unless it is on its way out.
func (op *Op[A, S]) namesake(ctx context.Context) (*Op[A, S], error) {
	filter, searchable := op.identity()
	if !searchable {
		return nil, nil
	}
	found, err := op.resource.Find(ctx, filter)
	found = slices.DeleteFunc(found, func(other *Op[A, S]) bool { return isLeaving(other.Live) })
	switch {
	// To a standard user a missing object is forbidden, and the create itself waits for a cluster.
	case rancher.IsForbidden(err) || rancher.IsClusterUnavailable(err) || err == nil && len(found) == 0:
		return nil, nil
	case err != nil:
		return nil, err
	case len(found) > 1:
		return nil, fmt.Errorf("adoptExisting cannot choose, so import one: %w", op.resource.ambiguous(filter, found))
	}
	return found[0], nil
}

// identity is the inputs that say which object is meant: those that are unique, else those of its lookup.
func (op *Op[A, S]) identity() (filter property.Map, searchable bool) {
	r := op.resource
	names := slices.Concat(r.Unique, r.idForm().names())
	if r.Lookup != nil && len(r.Unique) == 0 {
		names = append(names, r.Lookup.By...)
	}
	for _, name := range names {
		filter = overlay(filter, property.Map{}.Set(name, op.Inputs.Get(name)))
	}
	hasName := slices.Contains(names, "name") && !op.Inputs.Get("name").IsNull()
	return overlay(op.locals(), filter), op.API().named() || hasName || len(r.Unique) > 0
}

// readable drops the inputs that Rancher never shows, whose old values are therefore not known.
func readable(tree *shape.Field, inputs property.Map) property.Map {
	for _, field := range tree.Fields {
		if field.WriteOnly {
			inputs = inputs.Delete(field.Name)
		}
	}
	return inputs
}

func isLeaving(object rancher.Object) bool {
	return object.String("metadata", "deletionTimestamp") != "" || object.String("removed") != ""
}

// passedOn reports whether a new resource has adopted the object. Pulumi deletes the old resource last
// in a rename or a forced replacement, which must not take the object from the new one.
func (op *Op[A, S]) passedOn() bool {
	if !op.Session.AdoptExisting {
		return false
	}
	_, adopted := op.Session.adopted.Load(op.API().ObjectPath())
	return adopted
}
