package engine

import (
	"context"
	"errors"
	"fmt"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

func (r *definition) Delete(ctx context.Context, req protocol.Request) error {
	op := r.newOp(ctx, Deleting, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Outputs})
	err := op.run(ctx, op.verifyServer, func(ctx context.Context) error { return op.deleteOurs(ctx, req.URN) })
	if errors.Is(err, errMadeAgain) {
		op.Warn(ctx, fmt.Sprintf("The %s %s %s. The new one stays.", r.Name, op.ID, errMadeAgain))
		return nil
	}
	if op.isGone(err) {
		return nil
	}
	return err
}

// deleteOurs deletes the object, unless it has become another's.
func (op *operation) deleteOurs(ctx context.Context, urn resource.URN) error {
	r := op.resource
	remove := op.stepOr(r.steps.Delete, func(ctx context.Context) error { return op.remove(ctx) })
	// What has no object of its own, or one that can be neither named nor taken over, is always ours.
	if _, isNorman := op.API().(Norman); r.sharesObject() || isNorman && r.Import.whyNot != "" {
		return remove(ctx)
	}
	object, gone, err := op.peek(ctx)
	switch {
	case err != nil:
		return err
	case gone:
		op.warnIfUnverified(ctx)
		if r.steps.Delete == nil {
			return nil
		}
	case op.isPassedOn(object):
		op.Warn(ctx, fmt.Sprintf("The %s %s stays, since another resource has taken it over.", r.Name, op.ID))
		return nil
	default:
		if err := op.weighDelete(ctx, urn); err != nil {
			return err
		}
	}
	if err := remove(ctx); err != nil || r.TakesOver == 0 || ownerOf(object) == "" {
		return err
	}
	op.Session.owners.Delete(op.API().ObjectPath() + object.UID())
	return op.writeOwner(ctx, nil) // a built-in object stays
}
