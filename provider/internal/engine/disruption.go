package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Disruptive is embedded by the inputs of a resource whose changes can disturb running machines.
type Disruptive struct {
	// AllowDisruption lets a change replace, restart or remove machines when the provider's `disruptionPolicy` is `deny`.
	AllowDisruption bool `pulumi:"allowDisruption,optional" wire:"-"`
	// AllowedDisruptions lets only these kinds of change pass when the provider's `disruptionPolicy` is `deny`. Each covers
	// the restarts that come with it, and replacing a whole cluster counts as `remove`.
	AllowedDisruptions []string `pulumi:"allowedDisruptions,optional" wire:"-" enum:"restart,replace,remove,restore"`
}

// DisruptionKind is the worst that a change does, by its name in allowedDisruptions.
type DisruptionKind string

// The kinds of disruption.
const (
	Restarts DisruptionKind = "restart"
	Replaces DisruptionKind = "replace"
	Removes  DisruptionKind = "remove"
	Restores DisruptionKind = "restore"
)

// Disruption is what the change of one property does to running machines.
type Disruption struct {
	Kind DisruptionKind
	// Path is empty for a delete.
	Path string
	// Effect follows "will", as in `restart the pool "workers"`.
	Effect string
	// Uncertain is set while the value is unknown. The update judges it again.
	Uncertain bool
	// Advisory is set for an effect that is worth a warning and disturbs no machine, so that deny lets it pass.
	Advisory bool

	// drifted is set if the program has not changed the property, and the update takes back what someone else did.
	drifted bool
}

func howToAllow(kinds ...string) string {
	const how = "the provider's disruptionPolicy is deny: to go ahead, set allowDisruption on this resource"
	if len(kinds) == 0 {
		return how
	}
	return how + ", or add " + strings.Join(slices.Compact(slices.Sorted(slices.Values(kinds))), " and ") + " to its allowedDisruptions"
}

func (d Disruption) reason() string {
	if d.Uncertain {
		return "is not known yet, and may " + d.Effect
	}
	if d.drifted {
		return "was changed outside the program, and putting it back will " + d.Effect
	}
	return "this change will " + d.Effect
}

func (d Disruption) String() string {
	if d.Path == "" {
		return "deleting it will " + d.Effect
	}
	return d.Path + ": " + d.reason()
}

func (d Disruption) isRefusable() bool { return !d.Uncertain && !d.Advisory }

func cannotTell(err error) error {
	return fmt.Errorf("cannot tell whether the change disturbs machines: %w", err)
}

// denies reports whether a kind of disruption is refused. A permission that is unknown is judged again by the update.
func (s *Session) denies(inputs property.Map, kind DisruptionKind) bool {
	if s.DisruptionPolicy != "deny" {
		return false
	}
	all, listed := inputs.Get("allowDisruption"), inputs.Get("allowedDisruptions")
	isListed := listed.IsArray() && slices.ContainsFunc(listed.AsArray().AsSlice(), func(v property.Value) bool {
		return v.IsString() && v.AsString() == string(kind)
	})
	return (all.IsNull() || all.IsBool() && !all.AsBool()) && !isListed && !listed.HasComputed()
}

// Denies reports whether the provider's disruptionPolicy refuses a kind of disruption to the resource.
func (plan *Edits) Denies(kind DisruptionKind) bool { return plan.Session.denies(plan.inputs, kind) }

// deniesDisruption reports whether any kind is refused.
func (s *Session) deniesDisruption(inputs property.Map) bool {
	return slices.ContainsFunc([]DisruptionKind{Restarts, Replaces, Removes, Restores}, func(kind DisruptionKind) bool { return s.denies(inputs, kind) })
}

// Disrupt applies the provider's disruptionPolicy to a replacement, which no Disrupts step sees.
func (c *Review) Disrupt(d Disruption) {
	if c.Session.denies(c.Inputs, d.Kind) && d.isRefusable() {
		c.Fail(d.Path, "%s, and %s", d.reason(), howToAllow(string(d.Kind)))
	} else if c.Session.DisruptionPolicy != "allow" {
		c.Note(d.Path, "%s", d.reason())
	}
}

// isPoliced reports whether the provider's disruptionPolicy has a say in the operation.
func (v *Subject) isPoliced() bool {
	return (v.resource.Disrupts != nil || v.resource.Feeds != nil) && v.Session.DisruptionPolicy != "allow"
}

// inquiry is the context in which to find out what a change does. A warning is not worth waiting for.
func (v *Subject) inquiry(ctx context.Context) context.Context {
	if v.Session.deniesDisruption(v.inputs) {
		return ctx
	}
	return rancher.WithoutRetry(ctx)
}

// weighDisruption applies the provider's disruptionPolicy to an update, or to its preview.
func (v *Subject) weighDisruption(ctx context.Context, preview bool) error {
	if !v.isPoliced() {
		return nil
	}
	ctx = v.inquiry(ctx)
	feeds, doubt := v.feeds(ctx)
	if v.resource.Disrupts == nil && len(feeds) == 0 && doubt == nil {
		return nil
	}
	declared := v.resource.plan(ctx, v.oldInputs, v.inputs, v.stored)
	actual, readErr := v.readCopy(ctx)
	plan := declared
	if actual != nil {
		var err error
		if plan, err = actual.planOfWrite(ctx); err != nil {
			return err
		}
	}
	disruptions := throughFeeds(feeds, plan)
	if v.resource.Disrupts != nil {
		own, err := v.resource.Disrupts(ctx, plan)
		disruptions, doubt = append(disruptions, own...), cmp.Or(doubt, err)
	}
	edited := treeOf(declared.Changes)
	for i, d := range disruptions {
		disruptions[i].drifted = !v.takesOver() && !edited.touches([]string{d.Path})
	}
	return v.applyPolicy(ctx, disruptions, cmp.Or(readErr, doubt), preview)
}

// foreseeTakeOver is weighDisruption for the preview of a create, which adoptExisting may turn into an update.
func (v *Subject) foreseeTakeOver(ctx context.Context) error {
	if !v.Session.AdoptExisting || !v.isPoliced() || v.Client == nil || property.New(v.inputs).HasComputed() {
		return nil
	}
	ctx = v.inquiry(ctx)
	if v.resource.Disrupts == nil && v.API().named() {
		if feeds, doubt := v.feeds(ctx); len(feeds) == 0 {
			return v.applyPolicy(ctx, nil, doubt, true)
		}
	}
	existing, doubt := v.namesake(ctx)
	if existing == nil {
		return v.applyPolicy(ctx, nil, doubt, true)
	}
	update := v.resource.newOp(ctx, Updating, request{id: existing.ID, inputs: v.inputs, state: existing.outputs()})
	return update.filter().Error(update.weighDisruption(ctx, true))
}

// applyPolicy warns or refuses. Doubt is why there may be more disruptions than these, which stops all but a preview.
func (v *Subject) applyPolicy(ctx context.Context, disruptions []Disruption, doubt error, preview bool) error {
	var kinds []string
	var refused []error
	for _, d := range disruptions {
		if v.Session.denies(v.inputs, d.Kind) && d.isRefusable() {
			refused, kinds = append(refused, errors.New(d.String())), append(kinds, string(d.Kind))
		} else {
			v.Warn(ctx, d.String())
		}
	}
	if doubt != nil && v.Session.deniesDisruption(v.inputs) && !preview {
		refused, kinds = append(refused, cannotTell(doubt)), nil
	} else if doubt != nil {
		v.Warn(ctx, cannotTell(doubt).Error())
	}
	if len(refused) == 0 {
		return nil
	}
	if v.Phase == Deleting {
		return fmt.Errorf("%w\n%s, and run up before you delete it", errors.Join(refused...), howToAllow(kinds...))
	}
	return fmt.Errorf("%w\n%s", errors.Join(refused...), howToAllow(kinds...))
}

// takesOver reports whether an update is the first write to an object that the program did not make.
func (v *Subject) takesOver() bool { return v.Phase == Updating && v.oldInputs.Len() == 0 }

// readCopy returns a copy of the update that has read the object, or nil if its write cannot be foreseen yet.
func (v *Subject) readCopy(ctx context.Context) (*Subject, error) {
	if v.Client == nil || property.New(v.inputs).HasComputed() {
		return nil, nil
	}
	seen := v.clone()
	err := seen.Fetch(ctx)
	if err == nil {
		return seen, nil
	}
	if v.isGone(err) || errors.Is(err, errMadeAgain) {
		err = nil // it has no machines to disturb, and the update says what to do
	}
	return nil, err
}

// planOfWrite compares Live with what the patch would make of it. Unlike the diff, it shows the edits
// that no refresh has seen, and that the patch takes back.
func (v *Subject) planOfWrite(ctx context.Context) (*Edits, error) {
	written, before, state, live := v.written(), v.observed(), v.outputs(), v.Live
	desired, err := v.Desired()
	if err != nil {
		return nil, err
	}
	if desired != nil {
		v.SetLive(desired)
	}
	tree, after := v.resource.inputs(), v.observed()
	old, next := tree.Project(written, before), tree.Project(v.inputs, after)
	if v.takesOver() {
		old = tree.Project(v.inputs, before)
	}
	for name, value := range v.inputs.All {
		// Only the program tells of an input that a ToWire step gives another form.
		if before.Get(name).IsNull() && after.Get(name).IsNull() {
			old, next = old.Set(name, written.Get(name)), next.Set(name, value)
		}
	}
	plan := v.resource.plan(ctx, old, next, state)
	plan.Live, plan.Desired = live, desired
	if v.takesOver() {
		plan.Changes = slices.Concat(plan.Changes, unreadable(tree, v.inputs))
	}
	return plan, nil
}

// unreadable lists as changes the inputs that Rancher never shows, and so may hold other values for.
func unreadable(tree *shape.Field, inputs property.Map) (changes []shape.Change) {
	tree.Visit(inputs, func(f *shape.Field, path property.Path, _ property.Value) {
		if f.WriteOnly {
			changes = append(changes, shape.Change{Path: path})
		}
	})
	return changes
}
