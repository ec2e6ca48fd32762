package engine

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

func (r *definition) Update(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	op := r.newOp(ctx, Updating, request{id: req.ID, inputs: req.Inputs, oldInputs: req.OldInputs, state: req.Outputs})
	op.ignoreChanges = req.IgnoreChanges
	if err := op.weighDisruption(ctx, req.Preview); err != nil {
		return protocol.Result{}, op.filter().Error(err)
	}
	if req.Preview {
		outputs, err := op.preview(ctx)
		return protocol.Result{Outputs: outputs}, err
	}
	written := false
	err := op.run(ctx, op.verifyServer, op.verifyBeforeUpdate, op.requireVersions, op.update,
		func(context.Context) error { written = true; return nil }, op.remark, op.finish)
	switch {
	case written:
		return op.result(err)
	case op.isGone(err):
		return protocol.Result{}, fmt.Errorf("%w\nRun `pulumi refresh`, and the next up will create it again", err)
	}
	// The old inputs stay in state, so the next run plans the same change.
	return protocol.Result{}, err
}

func (op *operation) update(ctx context.Context) error {
	return op.withNeeds(ctx, op.stepOr(op.resource.steps.Update, op.patch))
}

func (op *operation) patch(ctx context.Context) error { return op.patchTo(ctx, op.inputs) }

func (op *operation) clear(ctx context.Context) error {
	identity := property.Map{}
	for _, field := range op.resource.inputs().Fields {
		if field.Replace {
			identity = identity.Set(field.Name, op.inputs.Get(field.Name))
		}
	}
	return op.patchTo(ctx, identity)
}

func (op *operation) patchTo(ctx context.Context, inputs property.Map) error {
	var missing error
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		err := op.Fetch(ctx)
		if op.isGone(err) && op.ID == "" {
			missing = err // not our own create, so no reason to wait for it
			return nil
		}
		if err != nil {
			return err
		}
		desired, err := op.desired(inputs)
		if err != nil || desired == nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		lasting, stop := WithGracePeriod(ctx) // so that state learns of a write that Ctrl-C overtakes
		defer stop()
		reply, err := op.API().patch(lasting, op.Client, op.resource.inputs(), op.Live, desired)
		if err == nil && len(reply) > 0 {
			op.SetLive(reply)
		}
		return err
	}))
	return cmp.Or(err, missing)
}
