package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/blang/semver"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// RequireVersion refuses what a server older than since, such as "2.13", would drop in silence. A server
// whose version cannot be had or read is refused nothing.
func RequireVersion(ctx context.Context, client rancher.Reader, what, since string) error {
	needed, err := semver.ParseTolerant(since)
	if err != nil {
		return err
	}
	if version, known := client.Version(ctx); known && version.LT(needed) {
		return fmt.Errorf("%s needs Rancher %s or later, and this server is %s", what, since, version)
	}
	return nil
}

// requireVersions applies the `since` tags of the declared inputs, and what a Demanding state asks.
func (op *operation) requireVersions(ctx context.Context) error {
	errs := []error{op.demand(ctx)}
	if since := op.resource.Since; since != "" {
		errs = append(errs, RequireVersion(ctx, op.Client, op.resource.Name, since))
	}
	op.resource.inputs().Visit(op.inputs, func(f *shape.Field, path property.Path, value property.Value) {
		// An older server that drops a `false`, a 0 or an empty list does as it was asked.
		if f.Since != "" && !isZero(value) {
			errs = append(errs, RequireVersion(ctx, op.Client, shape.PathText(path), f.Since))
		}
	})
	return errors.Join(errs...)
}
