package engine

import (
	"context"
	"fmt"

	p "github.com/pulumi/pulumi-go-provider"
)

func (l lifecycle[A, S]) Read(ctx context.Context, req p.ReadRequest) (p.ReadResponse, error) {
	// A resource may have no inputs, but one in state always has outputs.
	if req.Inputs.Len() == 0 && req.Properties.Len() == 0 {
		return l.importByID(ctx, req.ID)
	}
	op := l.newOp(ctx, Refreshing, request{id: req.ID, inputs: req.Inputs, oldInputs: req.Inputs, state: req.Properties})
	if found, err := op.read(ctx); !found {
		return p.ReadResponse{}, err
	}
	inputs := l.inputs().Tidy(l.inputs().Project(op.Inputs, op.observed()))
	return p.ReadResponse{ID: req.ID, Inputs: keepGeneratedName(l.inputs(), req.Inputs, inputs), Properties: keepUnfinished(req.Properties, op.outputs())}, nil
}

func (l lifecycle[A, S]) importByID(ctx context.Context, id string) (p.ReadResponse, error) {
	parts, err := l.parseImportID(id)
	if err != nil {
		return p.ReadResponse{}, err
	}
	op := l.newOp(ctx, Importing, request{})
	op.locate(parts)
	found, err := op.read(ctx)
	if err != nil {
		return p.ReadResponse{}, err
	}
	if !found {
		return p.ReadResponse{}, fmt.Errorf("there is no %s with the ID %q (%s)", l.Name, id, l.expectedID())
	}
	return p.ReadResponse{ID: op.ID, Inputs: op.marked(l.inputs().Importable(op.observed())), Properties: op.outputs()}, nil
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
