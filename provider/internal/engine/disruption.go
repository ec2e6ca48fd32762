package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Disruptive is embedded by the inputs of a resource whose changes can disturb running machines.
type Disruptive struct {
	// AllowDisruption lets a change replace, restart or remove machines when the provider's `disruptionPolicy` is `deny`.
	AllowDisruption bool `pulumi:"allowDisruption,optional" wire:"-"`
}

// Disruption is what the change of one property does to running machines.
type Disruption struct {
	Path string
	// Effect follows "will", as in `restart the pool "workers"`.
	Effect string
	// Uncertain is set while the value is unknown. The update judges it again.
	Uncertain bool

	// drifted is set if the program has not changed the property, and the update takes back what someone else did.
	drifted bool
}

const howToAllow = "the provider's disruptionPolicy is deny: to go ahead, set allowDisruption on this resource"

func (d Disruption) reason() string {
	if d.Uncertain {
		return "is not known yet, and may " + d.Effect
	}
	if d.drifted {
		return "was changed outside the program, and putting it back will " + d.Effect
	}
	return "this change will " + d.Effect
}

func (s *Session) deniesDisruption(inputs property.Map) bool {
	allowed := inputs.Get("allowDisruption")
	return s.DisruptionPolicy == "deny" && (allowed.IsNull() || allowed.IsBool() && !allowed.AsBool())
}

// Disrupt applies the provider's disruptionPolicy to a replacement, which no Disrupts step sees.
func (c *Check[A]) Disrupt(d Disruption) {
	if c.Session.deniesDisruption(c.Inputs) && !d.Uncertain {
		c.Fail(d.Path, "%s, and %s", d.reason(), howToAllow)
	} else if c.Session.DisruptionPolicy != "allow" {
		c.Warn(d.Path, "%s", d.reason())
	}
}

// weighDisruption applies the provider's disruptionPolicy to an update, or to its preview.
func (op *Op[A, S]) weighDisruption(ctx context.Context) error {
	if op.resource.Disrupts == nil || op.Session.DisruptionPolicy == "allow" {
		return nil
	}
	denied := op.Session.deniesDisruption(op.inputs)
	if !denied {
		ctx = rancher.WithoutRetry(ctx) // a warning is not worth waiting for
	}
	declared := op.resource.plan(ctx, op.oldInputs, op.inputs, op.stored)
	actual, err := op.readCopy(ctx)
	plan := declared
	if actual != nil {
		if plan, err = actual.planOfWrite(ctx); err != nil {
			return err
		}
	}
	disruptions, stepErr := op.resource.Disrupts(ctx, plan)
	err = cmp.Or(err, stepErr)
	if err != nil && denied {
		return fmt.Errorf("cannot tell whether the change disturbs machines: %w\n%s", err, howToAllow)
	}
	var refused []error
	edited := treeOf(declared.Changes)
	for _, d := range disruptions {
		d.drifted = !edited.touches([]string{d.Path})
		if text := d.Path + ": " + d.reason(); denied && !d.Uncertain {
			refused = append(refused, errors.New(text))
		} else {
			op.Warn(ctx, text)
		}
	}
	if len(refused) > 0 {
		return fmt.Errorf("%w\n%s", errors.Join(refused...), howToAllow)
	}
	return nil
}

// readCopy returns a copy of the update that has read the object, or nil if its write cannot be foreseen yet.
func (op *Op[A, S]) readCopy(ctx context.Context) (*View[A, S], error) {
	if op.Client == nil || property.New(op.inputs).HasComputed() {
		return nil, nil
	}
	seen := *op.View
	err := seen.Fetch(ctx)
	if err == nil {
		return &seen, nil
	}
	if op.isGone(err) {
		err = nil // it has no machines to disturb, and the update says what to do
	}
	return nil, err
}

// planOfWrite compares Live with what the patch would make of it. Unlike the diff, it shows the edits
// that no refresh has seen, and that the patch takes back.
func (v *View[A, S]) planOfWrite(ctx context.Context) (*Plan[A, S], error) {
	written, before, state := v.written(), v.observed(), v.outputs()
	desired, err := v.Desired()
	if err != nil {
		return nil, err
	}
	if desired != nil {
		v.SetLive(desired)
	}
	tree, after := v.resource.inputs(), v.observed()
	old, next := tree.Project(written, before), tree.Project(v.inputs, after)
	for name, value := range v.inputs.All {
		// Only the program tells of an input that a ToWire step gives another form.
		if before.Get(name).IsNull() && after.Get(name).IsNull() {
			old, next = old.Set(name, written.Get(name)), next.Set(name, value)
		}
	}
	return v.resource.plan(ctx, old, next, state), nil
}
