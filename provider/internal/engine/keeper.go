package engine

import (
	"context"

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

func (op *Op[A, S]) demand(ctx context.Context) error {
	if state, demands := any(op.State).(Demanding); demands {
		return state.Demand(ctx, op.Client)
	}
	return nil
}

// keeping is a lifecycle that minds a Keeper wherever a resource leaves state.
type keeping[A, S any] struct{ lifecycle[A, S] }

func (k keeping[A, S]) Delete(ctx context.Context, req protocol.Request) error {
	if err := k.lifecycle.Delete(ctx, req); err != nil {
		return err
	}
	return k.withKeeper(ctx, Deleting, req, func(ctx context.Context, state Keeper, op *Op[A, S]) error {
		return state.Revoke(ctx, op.Task, op.Client)
	})
}

func (k keeping[A, S]) Read(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	result, err := k.lifecycle.Read(ctx, req)
	if err != nil || result.ID != "" {
		return result, err
	}
	return result, k.withKeeper(ctx, Refreshing, req, func(ctx context.Context, state Keeper, op *Op[A, S]) error {
		state.WarnOfKept(ctx, op.Task, op.Client)
		return nil
	})
}

func (k keeping[A, S]) withKeeper(ctx context.Context, phase Phase, req protocol.Request, do func(context.Context, Keeper, *Op[A, S]) error) error {
	if _, keeps := any(new(S)).(Keeper); !keeps {
		return nil
	}
	op := k.newOp(ctx, phase, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Outputs})
	state, _ := any(&op.State).(Keeper)
	return op.run(ctx, func(ctx context.Context) error { return do(ctx, state, op) })
}
