package engine

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Plan is the diff of one resource, for its Plan step to add to. In Args, what is unknown reads as unset.
type Plan[A, S any] struct {
	*Edits
	Args, OldArgs A
	State         S
}

// Edits is the part of a plan that is the same for every resource.
type Edits struct {
	// Changes may be edited, to drop a difference that is none.
	Changes []shape.Change
	// DeleteFirst is set by a step that knows a replacement would clash with the old object.
	DeleteFirst bool
	// Resumes is set if the last create or update failed after its write.
	Resumes bool
	Session *Session
	// Live is the object, for a Disrupts step whose write can be foreseen. Desired is then what it becomes, or nil if it stays.
	Live, Desired rancher.Object

	inputs, oldInputs, state property.Map
	outdated                 []string
}

// Input is one input with its marks, and null if it is unset.
func (plan *Edits) Input(name string) property.Value { return plan.inputs.Get(name) }

// Known reports whether nothing at, under or above the paths is unknown.
func (plan *Edits) Known(paths ...string) bool { return allKnown(plan.inputs, paths) }

// Changed reports whether anything at, under or above one of the paths changes.
func (plan *Edits) Changed(paths ...string) bool { return treeOf(plan.Changes).touches(paths) }

// Replace plans a replacement because of a property.
func (plan *Edits) Replace(name string) {
	plan.Changes = append(plan.Changes, shape.Change{Path: property.Path{}.AppendKey(name), Replace: true})
}

// Renew plans an update that gives new values to outputs, which are unknown until then.
func (plan *Edits) Renew(outputs ...string) { plan.outdated = append(plan.outdated, outputs...) }

func (r *definition) plan(ctx context.Context, old, inputs, state property.Map) *Edits {
	plan := &Edits{Changes: r.inputs().Diff(old, inputs, state), Session: SessionOf(ctx), inputs: inputs, oldInputs: old, state: state}
	_, plan.Resumes = unfinished(state)
	if r.Plan != nil {
		r.Plan(plan)
	}
	return plan
}

func (r *definition) Diff(ctx context.Context, req protocol.Request) (protocol.Diff, error) {
	old, inputs := declared(r.inputs(), req.OldInputs, req.Inputs)
	plan := r.plan(ctx, old, inputs, req.Outputs)
	diff := DetailedDiff(plan.Changes)
	if len(plan.Changes) == 0 {
		for _, name := range plan.outdated {
			diff.Changes[name] = protocol.Change{Kind: protocol.Update, OfOutput: true}
		}
	}
	diff.Resumes = plan.Resumes
	diff.DeleteFirst = plan.DeleteFirst || r.collides(plan, req.Inputs)
	return diff, nil
}

// collides reports whether a replacement would take the place that the old object still holds.
func (r *definition) collides(plan *Edits, inputs property.Map) bool {
	unique := r.Unique
	if unique == nil {
		unique = r.idForm().names()
	}
	return len(unique) > 0 && !slices.ContainsFunc(unique, func(name string) bool {
		return r.inputs().Child(name) == nil || shape.IsDefaulted(inputs, name) || plan.Changed(name)
	})
}

var changeKinds = map[shape.Edit]protocol.ChangeKind{shape.Added: protocol.Add, shape.Updated: protocol.Update, shape.Removed: protocol.Delete}

// DetailedDiff spells changes for Pulumi.
func DetailedDiff(changes []shape.Change) protocol.Diff {
	byPath := map[string]protocol.Change{}
	for _, change := range changes {
		path, kind := shape.PathText(change.Path), changeKinds[change.Edit]
		other, taken := byPath[path]
		if taken {
			kind = protocol.Update // one element leaves a position in a list, and another arrives there
		}
		byPath[path] = protocol.Change{Kind: kind, Replace: change.Replace || other.Replace}
	}
	return protocol.Diff{Changes: byPath}
}
