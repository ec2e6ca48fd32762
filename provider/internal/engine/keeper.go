package engine

import (
	"context"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Demanding is a State whose resource cannot be written through every server, or with every credential.
type Demanding interface {
	// Demand says why not. It runs before a create or update, and in their previews.
	Demand(ctx context.Context, client rancher.Reader) error
}

// Keeper is a State that keeps a credential of its own beside its object, as a cluster does for its kubeconfig.
type Keeper interface {
	// Revoke ends every delete that drops the resource, whatever has become of the object.
	Revoke(ctx context.Context, task *Task, client *rancher.Client) error
	// WarnOfKept runs when a refresh drops the resource, since a refresh may not write.
	WarnOfKept(ctx context.Context, task *Task, client rancher.Reader)
}

func (op *operation) demand(ctx context.Context) error {
	if state, demands := op.typed.state.(Demanding); demands {
		return state.Demand(ctx, op.Client)
	}
	return nil
}

// keeping is a definition that minds a Keeper wherever a resource leaves state.
type keeping struct{ *definition }

func (k keeping) Delete(ctx context.Context, req protocol.Request) error {
	if err := k.definition.Delete(ctx, req); err != nil {
		return err
	}
	return k.withKeeper(ctx, Deleting, req, func(ctx context.Context, state Keeper, op *operation) error {
		return state.Revoke(ctx, op.Task, op.Client)
	})
}

func (k keeping) Read(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	result, err := k.definition.Read(ctx, req)
	if err != nil || result.ID != "" {
		return result, err
	}
	return result, k.withKeeper(ctx, Refreshing, req, func(ctx context.Context, state Keeper, op *operation) error {
		state.WarnOfKept(ctx, op.Task, op.Client)
		return nil
	})
}

func (k keeping) withKeeper(ctx context.Context, phase Phase, req protocol.Request, do func(context.Context, Keeper, *operation) error) error {
	if !reflect.PointerTo(k.stateType).Implements(reflect.TypeFor[Keeper]()) {
		return nil
	}
	op := k.newOp(ctx, phase, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Outputs})
	state, _ := op.typed.state.(Keeper)
	return op.run(ctx, func(ctx context.Context) error { return do(ctx, state, op) })
}
