package engine

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

func (l lifecycle[A, S]) Update(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	op := l.newOp(ctx, Updating, request{id: req.ID, inputs: req.Inputs, oldInputs: req.OldInputs, state: req.Outputs})
	op.ignoreChanges = req.IgnoreChanges
	if err := op.weighDisruption(ctx); err != nil {
		return protocol.Result{}, op.redactor().error(err)
	}
	if req.Preview {
		outputs, err := op.preview(ctx)
		return protocol.Result{Outputs: outputs}, err
	}
	written := false
	err := op.run(ctx, requireVersions, stepOr(l.Resource.Update, (*Op[A, S]).Patch),
		func(context.Context, *Op[A, S]) error { written = true; return nil }, awaitReady, l.Complete)
	switch {
	case written:
		return op.result(err)
	case IsGone(err):
		return protocol.Result{}, fmt.Errorf("%w\nRun `pulumi refresh`, and the next up will create it again", err)
	}
	// The old inputs stay in state, so the next run plans the same change.
	return protocol.Result{}, err
}

// Patch brings the object from the old inputs to the new, and keeps what others wrote. It writes nothing
// if nothing differs, and after a conflict it starts again from the rival's version.
func (op *Op[A, S]) Patch(ctx context.Context) error { return op.patchTo(ctx, op.Inputs) }

// Clear takes back everything that the program declared, apart from what identifies the object. It is
// how a built-in object is deleted.
func (op *Op[A, S]) Clear(ctx context.Context) error {
	identity := property.Map{}
	for _, field := range op.resource.inputs().Fields {
		if field.Replace {
			identity = identity.Set(field.Name, op.Inputs.Get(field.Name))
		}
	}
	return op.patchTo(ctx, identity)
}

func (op *Op[A, S]) patchTo(ctx context.Context, inputs property.Map) error {
	var missing error
	err := op.Retry(ctx, func(ctx context.Context) error {
		err := op.get(ctx)
		if IsGone(err) && op.ID == "" {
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
		lasting, stop := Outlast(ctx) // so that state learns of a write that Ctrl-C overtakes
		defer stop()
		reply, err := op.API().patch(lasting, op.Client, op.resource.inputs(), op.Live, desired)
		if err == nil && len(reply) > 0 {
			op.Saw(reply)
		}
		return err
	})
	return cmp.Or(err, missing)
}

// Desired returns what Patch would make of op.Live, or nil if it would write nothing.
func (op *Op[A, S]) Desired() (rancher.Object, error) { return op.desired(op.Inputs) }

// desired returns what the live object should become, or nil if it is that already.
func (op *Op[A, S]) desired(inputs property.Map) (rancher.Object, error) {
	tree := op.resource.inputs()
	inputs = op.withIgnoredChanges(inputs)
	merge := func(with func(live map[string]any, old, next property.Map) (map[string]any, error)) (rancher.Object, error) {
		merged, err := with(op.Live.Clone(), op.OldInputs, inputs)
		if written, failed := unfinished(op.prior); failed && err == nil {
			merged, err = with(merged, written, inputs)
		}
		if err != nil {
			return nil, err
		}
		return merged, op.write(merged)
	}
	desired, err := merge(tree.Merge)
	if err != nil || reflect.DeepEqual(desired, op.Live) {
		return nil, err
	}
	// Rancher wants the credentials that it never returns in every write.
	return merge(tree.MergeResending)
}

// withIgnoredChanges puts the live values at the paths of `ignoreChanges`, where Pulumi put the old ones.
func (op *Op[A, S]) withIgnoredChanges(inputs property.Map) property.Map {
	if len(op.ignoreChanges) == 0 {
		return inputs
	}
	live := resource.ToResourcePropertyMap(op.resource.inputs().Project(inputs, op.observed()))
	wanted := resource.ToResourcePropertyMap(inputs)
	for _, text := range op.ignoreChanges {
		// Pulumi has refused a path that does not parse, and one that does not fit is left as declared.
		if path, err := resource.ParsePropertyPath(text); err == nil {
			path.Reset(live, wanted)
		}
	}
	return resource.FromResourcePropertyMap(wanted)
}
