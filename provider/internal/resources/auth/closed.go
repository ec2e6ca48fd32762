package auth

import (
	"context"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// writeClosed writes through Kubernetes the field that Norman shows, but drops from an update.
func (p provider[A, S]) writeClosed(ctx context.Context, op *engine.Op[A, S]) error {
	if p.closed == "" {
		return nil
	}
	desired, err := op.Desired()
	if err != nil || desired == nil || reflect.DeepEqual(desired[p.closed], op.Live[p.closed]) {
		return err
	}
	patch := rancher.Object{p.closed: desired[p.closed]}
	for key := range op.Live.Map(p.closed) {
		if desired.Get(p.closed, key) == nil {
			patch.Set(nil, p.closed, key)
		}
	}
	return patchStored(ctx, op, p.closed, engine.Management("AuthConfig", p.id).ObjectPath(), patch)
}

// patchStored patches one of the provider's objects for the sake of a property.
func patchStored[A, S any](ctx context.Context, op *engine.Op[A, S], property, path string, patch rancher.Object) error {
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Patch(ctx, path, patch)
		return err
	}))
	if err != nil {
		return fmt.Errorf("%s: %w", property, err)
	}
	return nil
}
