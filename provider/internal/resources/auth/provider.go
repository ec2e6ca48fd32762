package auth

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// provider is what sets one authentication provider apart.
type provider[A, S configured] struct {
	// name is the Pulumi name, id the object's, and normanType its type's.
	name, id, normanType string
	since                string
	// defaults are Rancher's own, for the fields that it cannot clear.
	defaults rancher.Object
	// closed is a field that Norman does not let an update set.
	closed         string
	validate       func(*engine.Check[A])
	plan           func(*engine.Plan[A, S])
	observe, write func(*engine.View[A, S], rancher.Object)
	// test has Rancher try the settings before it saves them, if it can for this provider.
	test engine.Step[A, S]
	// then follows the write of the settings.
	then engine.Step[A, S]
}

func (p provider[A, S]) resource() *engine.Resource[A, S] {
	return &engine.Resource[A, S]{
		Name:  p.name,
		ID:    p.id,
		Since: p.since,
		API: func(string, S) engine.API {
			// Rancher shows defaults that it has not stored, and moves a credential into a secret only if
			// the write has the object's type.
			return engine.Norman{
				Collection: "/v3/" + p.normanType + "s", ID: p.id, Kube: engine.Management("AuthConfig", p.id), SendWhole: true,
			}
		},
		Validate: func(ctx context.Context, c *engine.Check[A]) {
			validateAccess(ctx, c, p.id)
			if p.validate != nil {
				p.validate(c)
			}
		},
		Plan: func(plan *engine.Plan[A, S]) {
			// A program that omits `enabled` still means the provider to be on.
			if plan.Args.config().Enabled && !plan.State.config().Enabled && !plan.Changed("enabled") {
				plan.Changes = append(plan.Changes, shape.Change{Path: property.Path{}.AppendKey("enabled")})
			}
			if p.plan != nil {
				p.plan(plan)
			}
		},
		FromWire:  p.observe,
		ToWire:    p.complete,
		TakesOver: engine.Always,
		Update:    p.apply,
		Finish:    p.finish,
		Delete:    destroy[A, S],
	}
}

func (p provider[A, S]) apply(ctx context.Context, op *engine.Op[A, S]) error {
	if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil {
		return err
	}
	// Settings that are written before Rancher has reset a disabled provider would be wiped with the rest.
	if !op.Args.config().Enabled || !op.Live.Bool("enabled") {
		if err := disable(ctx, op); err != nil {
			return err
		}
	}
	if p.test != nil && op.Args.config().Enabled {
		if err := p.test(ctx, op); err != nil {
			return err
		}
	}
	// First, since the field may say who can log in.
	if err := p.writeClosed(ctx, op); err != nil {
		return err
	}
	return op.Patch(ctx)
}

func (p provider[A, S]) finish(ctx context.Context, op *engine.Op[A, S]) error {
	op.Client.ForgetList(allConfigs) // the checks of this run's bindings ask which provider is enabled
	if p.then != nil {
		if err := p.then(ctx, op); err != nil {
			return err
		}
	}
	return op.Wait(ctx, op.Shows(ready[A, S]))
}

// complete gives a write what a new object would get, since the object is older than the resource.
func (p provider[A, S]) complete(v *engine.View[A, S], desired rancher.Object) error {
	if v.Input("enabled").IsNull() {
		desired["enabled"] = true
	}
	fill(desired, p.defaults)
	if !isConfigured(v.Live) {
		fresh, err := v.Encode()
		if err != nil {
			return err
		}
		fill(desired, fresh)
	}
	if p.write != nil {
		p.write(v, desired)
	}
	// Rancher never shows a credential, so the merge cannot see that one was dropped.
	for _, field := range shape.Of[A]().Fields {
		if field.WriteOnly && v.Dropped(field.Name) {
			desired.Set("", field.Wire...)
		}
	}
	return nil
}

// isConfigured reports whether a provider holds settings. Every write has an access mode, and a reset removes it.
func isConfigured(config rancher.Object) bool { return config.String("accessMode") != "" }

func fill(config, defaults rancher.Object) {
	for key, value := range defaults {
		if config[key] == nil {
			config[key] = value
		}
	}
}
