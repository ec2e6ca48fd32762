package grants

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

func readMembers[A, S any](ctx context.Context, v *engine.View[A, S], s scope) error {
	if _, err := v.Client.Get(ctx, v.API().ObjectPath()); err != nil {
		return err
	}
	me, err := caller(ctx, v.Client)
	if err != nil {
		return err
	}
	r, err := listIn(v.State, s).read(ctx, v.Client, me)
	if err != nil {
		return err
	}
	if v.Phase == engine.Importing {
		r.bindingIDs = idsOf(r.strangers())
		for _, b := range r.strangers() {
			r.mark.value = cmp.Or(r.mark.value, r.mark.on(b))
		}
	}
	v.SetLive(r.live())
	return nil
}

// withRoster converges on passes that each get the bindings as they are.
func withRoster[A, S any](ctx context.Context, op *engine.Op[A, S], l list, pass func(context.Context, roster) (await.Status, error)) error {
	var me person
	if err := op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		me, err = caller(ctx, op.Client)
		return err
	})); err != nil {
		return err
	}
	return converge(ctx, op.Task, func(ctx context.Context) (await.Status, error) {
		r, err := l.read(ctx, op.Client, me)
		if err != nil {
			return await.Status{}, err
		}
		return pass(ctx, r)
	})
}

func applyMembers[A, S any](ctx context.Context, op *engine.Op[A, S], s scope) error {
	l := listIn(op.State, s)
	l.roles = listIn(op.Args, s).roles
	return withRoster(ctx, op, l, func(ctx context.Context, r roster) (await.Status, error) {
		ours := where(r.declared, func(b binding) bool { return !b.isDerived() })
		r.bindingIDs = idsOf(ours)
		op.SetLive(r.live())
		for _, b := range where(ours, func(b binding) bool { return l.mark.on(b) != l.mark.value }) {
			if err := l.mark.put(ctx, op.Client, b); err != nil {
				return await.Status{}, err
			}
		}
		status, err := mend(ctx, op.Client, l.grants(), r.all, r.surplus, l.mark)
		if status.Done {
			warnOfKept(ctx, op.Task, where(r.kept, func(b binding) bool { return l.owns(b) || r.me.inherits(b) && !b.isDerived() }))
		}
		return status, err
	})
}

func removeMembers[A, S any](ctx context.Context, op *engine.Op[A, S], s scope) error {
	l := listIn(op.State, s)
	l.roles = nil
	return withRoster(ctx, op, l, func(ctx context.Context, r roster) (await.Status, error) {
		status, err := mend(ctx, op.Client, nil, nil, where(r.surplus, l.owns), l.mark)
		if status.Done {
			warnOfKept(ctx, op.Task, where(r.kept, l.owns))
		}
		return status, err
	})
}

func warnOfKept(ctx context.Context, task *engine.Task, kept []binding) {
	for _, b := range kept {
		task.Warn(ctx, fmt.Sprintf("%s stays %s (the binding %s), so that the provider's own user is not locked out.", b.subject().id, b.role(), b.id()))
	}
}
