package engine

import (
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
}

const howToAllow = "the provider's disruptionPolicy is deny: to go ahead, set allowDisruption on this resource"

func (d Disruption) reason() string {
	if d.Uncertain {
		return "is not known yet, and may " + d.Effect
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
	denied := op.Session.deniesDisruption(op.Inputs)
	if !denied {
		ctx = rancher.Impatient(ctx) // a warning is not worth waiting for
	}
	disruptions, err := op.resource.Disrupts(ctx, op.resource.plan(ctx, op.OldInputs, op.Inputs, op.prior))
	if err != nil && denied {
		return fmt.Errorf("cannot tell whether the change disturbs machines: %w\n%s", err, howToAllow)
	}
	var refused []error
	for _, d := range disruptions {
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
