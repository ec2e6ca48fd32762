package auth

import (
	"context"
	"net/http"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// A controller arms this annotation when a provider is enabled. When it finds an armed provider disabled,
// it wipes the settings and secrets, and locks the annotation again.
const (
	cleanupKey = "management.cattle.io/auth-provider-cleanup"
	armed      = "unlocked"
	locked     = "rancher-locked"
)

func cleanupOf(config rancher.Object) string { return config.String("annotations", cleanupKey) }

// ready waits until Rancher's controller has seen that the provider is enabled.
func ready[A, S configured](_ context.Context, v *engine.View[A, S]) (await.Status, error) {
	if v.Live.Bool("enabled") && cleanupOf(v.Live) == locked {
		return await.Pending("waiting for Rancher to take up the provider"), nil
	}
	return await.Done, nil
}

// disable switches the provider off if it is on, and waits for the reset that follows.
func disable[A, S configured](ctx context.Context, op *engine.Op[A, S]) error {
	if op.Live.Bool("enabled") {
		err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
			_, err := op.Client.Post(rancher.Repeatable(ctx), op.API().ObjectPath()+"?action=disable", nil)
			// The action is not there on a provider that is off already.
			if err == nil || rancher.StatusOf(err) == http.StatusNotFound {
				return op.Fetch(ctx)
			}
			return err
		}))
		if err != nil {
			return err
		}
	}
	return op.Wait(ctx, op.Shows(func(_ context.Context, v *engine.View[A, S]) (await.Status, error) {
		switch {
		case v.Live.Bool("enabled"):
			return await.Pending("waiting for Rancher to disable the provider"), nil
		case cleanupOf(v.Live) == armed:
			return await.Pending("waiting for Rancher to remove the provider's settings, users and bindings"), nil
		}
		return await.Done, nil
	}))
}

// destroy returns the provider to how a new Rancher has it.
func destroy[A, S configured](ctx context.Context, op *engine.Op[A, S]) error {
	if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil {
		return err
	}
	if patch := farewell(op.Args.config().Metadata, op.Live); len(patch) > 0 {
		err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
			if _, err := op.Client.Patch(ctx, engine.Management("AuthConfig", op.Live.String("id")).ObjectPath(), patch); err != nil {
				return err
			}
			return op.Fetch(ctx)
		}))
		if rancher.IsForbidden(err) {
			op.Warn(ctx, "the provider's labels and annotations stay, and its settings too if it was off: "+err.Error())
		} else if err != nil {
			return err
		}
	}
	return disable(ctx, op)
}

// farewell is the Kubernetes patch that drops the program's labels and annotations, and has Rancher reset
// a provider that holds settings without being enabled.
func farewell(declared engine.Metadata, live rancher.Object) rancher.Object {
	patch := rancher.Object{}
	for field, entries := range map[string]map[string]string{"labels": declared.Labels, "annotations": declared.Annotations} {
		for key := range entries {
			if key != cleanupKey && live.Get(field, key) != nil {
				patch.Set(nil, "metadata", field, key)
			}
		}
	}
	if cleanupOf(live) == locked && isConfigured(live) {
		patch.Set(armed, "metadata", "annotations", cleanupKey)
	}
	return patch
}
