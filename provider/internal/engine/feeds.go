package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Feed is one use that a cluster makes of an object, to build the configuration of its nodes.
type Feed struct {
	Cluster string
	// Carries reports whether a change of the property at path reaches the nodes, and so has the Effect.
	Carries func(path property.Path) bool
	// Effect follows "will", as in a Disruption.
	Effect string
}

func (v *Subject) feeds(ctx context.Context) ([]Feed, error) {
	if v.resource.Feeds == nil {
		return nil, nil
	}
	return v.resource.Feeds(ctx, v)
}

// throughFeeds says what the changes to an object do to the nodes that it feeds.
func throughFeeds(feeds []Feed, plan *Edits) (disruptions []Disruption) {
	for _, change := range plan.Changes {
		path := shape.PathText(change.Path)
		for _, feed := range feeds {
			d := Disruption{Kind: Restarts, Path: path, Effect: feed.Effect, Uncertain: !plan.Known(path)}
			if feed.Carries(change.Path) && !slices.Contains(disruptions, d) {
				disruptions = append(disruptions, d)
			}
		}
	}
	return disruptions
}

// weighReplacement applies the provider's disruptionPolicy to a replacement that keeps the object's name, which to
// the nodes is an edit. It is part of the check, since the delete comes first and is not given the new inputs.
func (r *definition) weighReplacement(ctx context.Context, check *Review, urn resource.URN, inputs property.Map) {
	if r.Feeds == nil || check.IsNew() || check.Session.DisruptionPolicy == "allow" || len(check.Changes()) == 0 {
		return
	}
	plan := r.plan(ctx, check.OldInputs, check.Inputs, check.OldInputs)
	if !slices.ContainsFunc(plan.Changes, func(c shape.Change) bool { return c.Replace }) || !r.collides(plan, inputs) {
		return
	}
	// A Plan step marks a whole property, beside the changes within it that say what reaches the nodes.
	plan.Changes = check.Changes()
	op := r.newOp(ctx, Updating, request{inputs: check.Inputs, oldInputs: check.OldInputs, state: check.OldInputs})
	feeds, doubt := op.feeds(op.inquiry(ctx))
	for _, d := range throughFeeds(feeds, plan) {
		check.Disrupt(d)
	}
	if doubt != nil {
		check.warnings = append(check.warnings, cannotTell(doubt).Error())
	}
	if doubt == nil || !check.Session.deniesDisruption(check.Inputs) {
		check.Session.weighed.Store(urn, len(check.problems) == 0)
	}
}

// weighDelete applies the provider's disruptionPolicy to the delete of an object that feeds nodes. Rancher's planner
// fails without it, and restarts the nodes once another of that name holds something else.
func (v *Subject) weighDelete(ctx context.Context, urn resource.URN) error {
	if passed, _ := v.Session.weighed.LoadAndDelete(urn); passed == true || !v.isPoliced() {
		return nil
	}
	feeds, doubt := v.feeds(v.inquiry(ctx))
	var disruptions []Disruption
	for _, feed := range feeds {
		d := Disruption{Kind: Restarts, Effect: fmt.Sprintf(
			"keep Rancher from configuring the nodes of the cluster %q, until another takes its place and may restart them", feed.Cluster)}
		if !slices.Contains(disruptions, d) {
			disruptions = append(disruptions, d)
		}
	}
	return v.applyPolicy(ctx, disruptions, doubt, false)
}
