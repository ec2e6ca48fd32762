package engine

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// preview returns the outputs that the operation would have.
func (op *operation) preview(ctx context.Context) (property.Map, error) {
	r := op.resource
	if op.Client != nil {
		if err := op.requireVersions(rancher.WithoutRetry(ctx)); err != nil {
			return property.Map{}, err
		}
	}
	outputs := r.outputs().Predict(r.inputs(), op.stored, op.written(), op.inputs)
	if op.Phase == Updating && r.Plan != nil {
		for _, name := range r.plan(ctx, op.oldInputs, op.inputs, op.stored).outdated {
			outputs = outputs.Set(name, shape.Unknown)
		}
	}
	return r.outputs().Seal(outputs), nil
}
