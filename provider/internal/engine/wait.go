package engine

import (
	"context"
	"net/http"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// grace is how long Rancher may take to grant rights on a new object, or to serve a new type.
	grace = 15 * time.Second
	// trustSilence is how long a watch is believed when it says that nothing has changed.
	trustSilence = 20 * time.Second
)

// Poll waits for a condition, and shows its message as the resource's status. Errors that pass by
// themselves are waited out: a conflict, a cluster that is not up, a 403 or 404 just after a create.
func (op *Op[A, S]) Poll(ctx context.Context, condition await.Condition, options ...await.Option) error {
	return await.Until(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := condition(ctx)
		if err == nil || ctx.Err() != nil {
			return status, err
		}
		if err = orClusterGone(ctx, op.Client, op.API().cluster(), err); op.passes(err) {
			return await.Pending("%s", err), nil
		}
		return status, err
	}, append(options, await.Report(func(message string) { op.Status(ctx, message) }))...)
}

func (op *Op[A, S]) passes(err error) bool {
	tooEarly := rancher.IsForbidden(err) || rancher.StatusOf(err) == http.StatusNotFound
	return op.Writes() && (rancher.IsConflict(err) || rancher.IsClusterUnavailable(err)) ||
		op.Phase == Creating && tooEarly && time.Now().Before(op.graceEnds)
}

// Retry repeats try while its error is one that Poll waits out, or that one of alsoOn accepts.
func (op *Op[A, S]) Retry(ctx context.Context, try func(context.Context) error, alsoOn ...func(error) bool) error {
	return op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		err := try(ctx)
		for _, accepts := range alsoOn {
			if err != nil && accepts(err) {
				return await.Pending("%s", err), nil
			}
		}
		return await.Done, err
	})
}

// Wait waits for a condition on op.Live. It judges the object in hand at once, and again whenever it changes.
func (op *Op[A, S]) Wait(ctx context.Context, ready func(context.Context, *Op[A, S]) (await.Status, error)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	inHand, f := op.Live != nil, &follower[A, S]{op: op}
	return op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		if !inHand {
			if err := f.catchUp(ctx); err != nil {
				return await.Status{}, err
			}
		}
		inHand = false
		return ready(ctx, op)
	}, f.wakeOnChange(ctx)...)
}

// follower keeps op.Live current during a wait.
type follower[A, S any] struct {
	op *Op[A, S]
	// objects is set once a watch delivers the very object that a read would give.
	objects  *rancher.Subscription
	lastNews time.Time
}

func (f *follower[A, S]) wakeOnChange(ctx context.Context) []await.Option {
	api := f.op.API()
	twin := api.watchable()
	if twin == nil {
		return nil
	}
	return []await.Option{await.WakeOn(func() await.Doorbell {
		if twin.ObjectPath() != api.ObjectPath() || f.op.resource.Get != nil {
			return f.op.Client.Subscribe(ctx, twin.CollectionPath(), twin.Name)
		}
		f.objects = f.op.Client.Follow(ctx, twin.CollectionPath(), twin.Name)
		return f.objects
	})}
}

func (f *follower[A, S]) catchUp(ctx context.Context) error {
	if f.objects != nil {
		switch newer, known := f.objects.Latest(f.op.Live); {
		case newer != nil:
			f.lastNews = time.Now()
			f.op.Saw(newer)
			return nil
		case known && time.Since(f.lastNews) < trustSilence:
			return nil
		}
	}
	f.lastNews = time.Now()
	return f.op.get(ctx)
}

func awaitReady[A, S any](ctx context.Context, op *Op[A, S]) error {
	if op.resource.Ready == nil {
		return nil
	}
	return op.Wait(ctx, op.resource.Ready)
}
