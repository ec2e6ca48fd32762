package engine

import (
	"context"
	"slices"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Plan is the diff of one resource, for its Plan step to add to. In Args, what is unknown reads as unset.
type Plan[A, S any] struct {
	Args, Old A
	State     S
	// Changes may be edited, to drop a difference that is none.
	Changes []shape.Change
	// DeleteFirst is set by a step that knows a replacement would clash with the old object.
	DeleteFirst bool
	Session     *Session

	inputs   property.Map
	outdated []string
}

// Known reports whether nothing at, under or above the paths is unknown.
func (plan *Plan[A, S]) Known(paths ...string) bool { return allKnown(plan.inputs, paths) }

// Changed reports whether anything at, under or above one of the paths changes.
func (plan *Plan[A, S]) Changed(paths ...string) bool { return treeOf(plan.Changes).touches(paths) }

// Replace plans a replacement because of a property.
func (plan *Plan[A, S]) Replace(name string) {
	plan.Changes = append(plan.Changes, shape.Change{Path: property.Path{}.AppendKey(name), Replace: true})
}

// Renew plans an update that gives new values to outputs, which are unknown until then.
func (plan *Plan[A, S]) Renew(outputs ...string) { plan.outdated = append(plan.outdated, outputs...) }

func (r *Resource[A, S]) plan(ctx context.Context, old, inputs, state property.Map) *Plan[A, S] {
	plan := &Plan[A, S]{Changes: r.inputs().Diff(old, inputs, state), Session: SessionOf(ctx), inputs: inputs}
	if r.Plan != nil || r.Disrupts != nil {
		plan.Args, plan.Old, plan.State = shape.ToStruct[A](inputs), shape.ToStruct[A](old), shape.ToStruct[S](state)
	}
	if r.Plan != nil {
		r.Plan(plan)
	}
	return plan
}

func (l lifecycle[A, S]) Diff(ctx context.Context, req p.DiffRequest) (p.DiffResponse, error) {
	tree := l.inputs()
	plan := l.plan(ctx, tree.Declared(req.OldInputs), tree.Declared(req.Inputs), req.State)
	response := DiffResponse(plan.Changes)
	if len(plan.Changes) == 0 {
		for _, name := range plan.outdated {
			response.HasChanges, response.DetailedDiff[name] = true, p.PropertyDiff{Kind: p.Update}
		}
	}
	if _, failed := unfinished(req.State); failed {
		response.HasChanges = true
	}
	response.DeleteBeforeReplace = plan.DeleteFirst || l.collides(plan, req.Inputs)
	return response, nil
}

// collides reports whether a replacement would take the place that the old object still holds.
func (r *Resource[A, S]) collides(plan *Plan[A, S], inputs property.Map) bool {
	unique := r.Unique
	if unique == nil {
		unique = r.idForm().names()
	}
	return len(unique) > 0 && !slices.ContainsFunc(unique, func(name string) bool {
		return r.inputs().Child(name) == nil || shape.IsDefaulted(inputs, name) || plan.Changed(name)
	})
}

// DiffResponse spells changes as Pulumi's detailed diff.
func DiffResponse(changes []shape.Change) p.DiffResponse {
	merged := map[string]shape.Change{}
	for _, change := range changes {
		path := shape.PathText(change.Path)
		if other, taken := merged[path]; taken {
			// One element leaves a position in a list, and another arrives there.
			change = shape.Change{Replace: change.Replace || other.Replace}
		}
		merged[path] = change
	}
	response := p.DiffResponse{HasChanges: len(changes) > 0, DetailedDiff: map[string]p.PropertyDiff{}}
	for path, change := range merged {
		kind := map[shape.Edit]p.DiffKind{shape.Added: p.Add, shape.Updated: p.Update, shape.Removed: p.Delete}[change.Edit]
		if change.Replace {
			kind += "&replace"
		}
		response.DetailedDiff[path] = p.PropertyDiff{Kind: kind, InputDiff: true}
	}
	return response
}
