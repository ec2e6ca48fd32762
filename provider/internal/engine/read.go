package engine

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

func (l lifecycle[A, S]) Read(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	// A resource may have no inputs, but one in state always has outputs.
	if req.OldInputs.Len() == 0 && req.Outputs.Len() == 0 {
		return l.importByID(ctx, req.ID)
	}
	op := l.newOp(ctx, Refreshing, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Outputs})
	if found, err := op.read(ctx); !found {
		return protocol.Result{}, err
	}
	inputs := l.inputs().Tidy(l.inputs().Project(op.Inputs, op.observed()))
	return protocol.Result{ID: req.ID, Inputs: keepGeneratedName(l.inputs(), req.OldInputs, inputs), Outputs: keepUnfinished(req.Outputs, op.outputs())}, nil
}

func (l lifecycle[A, S]) importByID(ctx context.Context, id string) (protocol.Result, error) {
	parts, err := l.parseImportID(id)
	if err != nil {
		return protocol.Result{}, err
	}
	op := l.newOp(ctx, Importing, request{})
	op.locate(parts)
	found, err := op.read(ctx)
	if err != nil {
		return protocol.Result{}, err
	}
	if !found {
		return protocol.Result{}, fmt.Errorf("there is no %s with the ID %q (%s)", l.Name, id, l.expectedID())
	}
	return protocol.Result{ID: op.ID, Inputs: op.marked(l.inputs().Importable(op.observed())), Outputs: op.outputs()}, nil
}

// read sees the object and completes it. Only the object itself being gone counts as not found.
func (op *Op[A, S]) read(ctx context.Context) (found bool, err error) {
	err = op.run(ctx, func(ctx context.Context, op *Op[A, S]) error { return op.Retry(ctx, op.get) })
	if IsGone(err) {
		return false, nil
	}
	if err == nil {
		err = op.run(ctx, op.resource.Complete)
	}
	return err == nil, err
}

func (op *Op[A, S]) get(ctx context.Context) error {
	return stepOr(op.resource.Get, (*Op[A, S]).Fetch)(ctx, op)
}

// Fetch reads the object into Live and State.
func (op *Op[A, S]) Fetch(ctx context.Context) error {
	object, err := op.Client.Get(ctx, op.API().ObjectPath())
	if err == nil {
		op.Saw(object)
	}
	return err
}
