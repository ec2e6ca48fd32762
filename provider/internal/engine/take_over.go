package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// TakeOver says whether a create edits an object that Rancher has from the start.
type TakeOver int

const (
	// Always is for a kind whose objects cannot be made.
	Always TakeOver = iota + 1
	// IfPresent takes the object over if its path is known and it is there, and otherwise makes one.
	IfPresent
)

// takeOver is the one way in which a create becomes an update of an existing object: a built-in one, or under
// adoptExisting one of the same name. Until that update has worked the object is not ours to reset or delete.
func (op *operation) takeOver(ctx context.Context) (taken bool, err error) {
	mode := op.resource.TakesOver
	update, write := op, op.stepOr(op.resource.steps.Update, op.patch)
	if builtIn := mode == Always || mode == IfPresent && op.API().named(); !builtIn {
		if update, err = op.adoption(ctx); update == nil {
			return false, err
		}
		if err := update.weighDisruption(ctx, false); err != nil {
			return false, err
		}
		write = update.update
	}
	lasting, stop := WithGracePeriod(ctx)
	defer stop()
	if err := write(lasting); err != nil {
		op.ID, op.Live = "", nil
		if mode == IfPresent && op.isGone(err) {
			return false, nil
		}
		return false, err
	}
	if update != op {
		op.ID, op.normanID, op.Live = update.ID, update.normanID, update.Live
		assign(op.typed.state, update.typed.state)
		op.identity.UID, op.seenUID = update.identity.UID, update.seenUID
		op.Warn(ctx, fmt.Sprintf("Took over the existing %s %s (adoptExisting).", op.resource.Name, op.ID))
	}
	return true, op.becomeOwner(lasting)
}

// adoption returns the update that brings the object of our name to the inputs, if adoptExisting is set and there
// is one. It declares nothing as dropped, so it only adds and changes.
func (op *operation) adoption(ctx context.Context) (*operation, error) {
	r := op.resource
	if !op.Session.AdoptExisting || r.Import.whyNot != "" || r.sharesObject() {
		return nil, nil
	}
	existing, err := op.namesake(ctx)
	if err != nil || existing == nil {
		return nil, err
	}
	old, state := r.inputs().Project(op.inputs, existing.observed()), existing.outputs()
	for _, change := range r.plan(ctx, old, op.inputs, state).Changes {
		if change.Replace && op.API().named() {
			return nil, fmt.Errorf("%s: adoptExisting cannot take over %s, which has another value that Rancher cannot change",
				shape.PathText(change.Path), existing.ID)
		} else if change.Replace {
			return nil, nil
		}
	}
	if !op.Session.claim(existing.API().ObjectPath()) {
		return nil, nil // another resource of this run has it
	}
	update := r.newOp(ctx, Updating, request{id: existing.ID, inputs: op.inputs, state: state})
	r.inputs().Fill(update.typed.oldArgs, readable(r.inputs(), old))
	return update, nil
}

// namesake finds the object that has our name, unless it is on its way out.
func (v *Subject) namesake(ctx context.Context) (*Subject, error) {
	filter, searchable := v.naming()
	if !searchable {
		return nil, nil
	}
	found, err := v.resource.find(ctx, filter, func(ctx context.Context, probe *Subject) error {
		assign(probe.typed.state, v.typed.state) // it has what the needs have found out about the object's place
		return probe.Fetch(ctx)
	})
	found = slices.DeleteFunc(found, func(other *operation) bool { return isLeaving(other.Live) })
	switch {
	// To a standard user a missing object is forbidden, and the create itself waits for a cluster.
	case rancher.IsForbidden(err) || rancher.IsClusterUnavailable(err) || err == nil && len(found) == 0:
		return nil, nil
	case err != nil:
		return nil, err
	case len(found) > 1:
		return nil, fmt.Errorf("adoptExisting cannot choose, so import one: %w", v.resource.ambiguous(filter, found))
	}
	return found[0].Subject, nil
}

// naming is the inputs that say which object is meant: those that are unique, else those of its lookup.
func (v *Subject) naming() (filter property.Map, searchable bool) {
	r := v.resource
	names := slices.Concat(r.Unique, r.idForm().names())
	if r.Lookup != nil && len(r.Unique) == 0 {
		names = append(names, r.Lookup.By...)
	}
	for _, name := range names {
		filter = overlay(filter, property.Map{}.Set(name, v.inputs.Get(name)))
	}
	hasName := slices.Contains(names, "name") && !v.inputs.Get("name").IsNull()
	return overlay(v.locals(), filter), v.API().named() || hasName || len(r.Unique) > 0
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
