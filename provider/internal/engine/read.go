package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

func (r *definition) Read(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	// A resource may have no inputs, but one in state always has outputs.
	if req.OldInputs.Len() == 0 && req.Outputs.Len() == 0 {
		return r.importByID(ctx, req.ID)
	}
	op := r.newOp(ctx, Refreshing, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Outputs})
	if op.Session.Reidentify {
		op.identity = identity{Owner: op.identity.Owner, Filled: op.identity.Filled}
	}
	switch found, err := op.refresh(ctx); {
	case errors.Is(err, errMadeAgain):
		op.Warn(ctx, err.Error()+". State stays as it was.")
		return protocol.Result{ID: req.ID, Inputs: req.OldInputs, Outputs: req.Outputs}, nil
	case !found:
		return protocol.Result{}, err
	}
	if op.Session.ReportUndeclared && op.Live != nil {
		op.reportUndeclared(ctx)
	}
	inputs := r.inputs().Tidy(r.inputs().Project(op.inputs, op.observed()))
	return protocol.Result{ID: req.ID, Inputs: keepGeneratedName(r.inputs(), req.OldInputs, inputs), Outputs: keepUnfinished(req.Outputs, op.identified(op.outputs()))}, nil
}

// NotImportableError says that an ID names nothing to import, as opposed to a failure to find out.
type NotImportableError struct{ error }

func (r *definition) importByID(ctx context.Context, id string) (protocol.Result, error) {
	parts, err := r.parseImportID(id)
	if err != nil {
		return protocol.Result{}, NotImportableError{err}
	}
	op := r.newOp(ctx, Importing, request{})
	op.locate(parts)
	found, err := op.refresh(ctx)
	if err != nil {
		return protocol.Result{}, err
	}
	if !found {
		return protocol.Result{}, NotImportableError{fmt.Errorf("there is no %s with the ID %q (%s)", r.Name, id, r.expectedID())}
	}
	op.identity.Owner = ownerOf(op.Live)
	inputs := r.inputs().WithoutImplied(r.inputs().Importable(op.observed()))
	inputs = markEachText(property.New(op.marked(inputs)), false).AsMap()
	return protocol.Result{ID: op.ID, Inputs: inputs, Outputs: op.identified(op.outputs())}, nil
}

// refresh reads the object. Only the object itself being gone counts as not found.
func (op *operation) refresh(ctx context.Context) (found bool, err error) {
	err = op.run(ctx, op.verifyServer, func(ctx context.Context) error { return op.Wait(ctx, await.Success(op.read)) })
	if op.isGone(err) {
		op.warnIfUnverified(ctx)
		return false, nil
	}
	err = cmp.Or(op.verifyObject(), err)
	return err == nil, err
}

func (v *Subject) read(ctx context.Context) error {
	if v.resource.steps.Read == nil {
		return v.Fetch(ctx)
	}
	return v.resource.steps.Read(ctx, v)
}
