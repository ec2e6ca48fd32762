package engine

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

func (l lifecycle[A, S]) Create(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	op := l.newOp(ctx, Creating, request{inputs: req.Inputs})
	if req.Preview {
		outputs, err := op.preview(ctx)
		return protocol.Result{Outputs: outputs}, err
	}
	err := op.run(ctx, requireVersions, stepOr(l.Resource.Create, (*Op[A, S]).Post), awaitReady, l.Complete)
	if taken, isTaken := errors.AsType[*takenError](err); isTaken && taken.importID != "" {
		err = fmt.Errorf("%w\nTo manage the existing one, run: pulumi import %s %s %s",
			err, req.URN.Type(), ShellQuote(req.URN.Name()), ShellQuote(taken.importID))
	}
	if op.ID == "" {
		return protocol.Result{}, err
	}
	return op.result(err)
}

// Post creates the object, exactly once: when a reply is lost it finds out what happened before it
// tries again. A recovered object lacks whatever only the reply to a create holds.
func (op *Op[A, S]) Post(ctx context.Context) error {
	if op.resource.TakesOver {
		if err := op.TakeOver(ctx); !IsGone(err) {
			return err
		}
	}
	if adopted, err := op.adopt(ctx); adopted || err != nil {
		return err
	}
	object, err := op.resource.inputs().Encode(op.Inputs)
	if err != nil {
		return err
	}
	if err := op.write(object); err != nil {
		return err
	}
	attempt := creation[A, S]{op: op, api: op.API().prepare(object), object: object, started: time.Now()}
	err = op.Retry(ctx, attempt.post, attempt.worthRepeating)
	if rancher.IsAlreadyExists(err) {
		return &takenError{err, attempt.rivalID(ctx)}
	}
	return err
}

// TakeOver is a create that runs the update step on an existing object. Until that has worked the object
// is not ours to reset or delete.
func (op *Op[A, S]) TakeOver(ctx context.Context) error {
	lasting, stop := Outlast(ctx)
	defer stop()
	err := stepOr(op.resource.Update, (*Op[A, S]).Patch)(lasting, op)
	if err != nil {
		op.ID, op.Live = "", nil
	}
	return err
}

func (op *Op[A, S]) write(desired rancher.Object) error {
	if op.resource.Write == nil {
		return nil
	}
	return op.resource.Write(op, desired)
}

// takenError is a create that found its name in use.
type takenError struct {
	cause    error
	importID string
}

func (e *takenError) Error() string { return e.cause.Error() }
func (e *takenError) Unwrap() error { return e.cause }
