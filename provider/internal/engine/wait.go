package engine

import (
	"context"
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

// Wait is the one way to wait. It shows the condition's message as the resource's status, and waits out the
// errors that pass by themselves: a conflict, a cluster that is not up, a 403 or 404 just after a create.
func (t *Task) Wait(ctx context.Context, condition await.Condition) error {
	return t.until(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := condition(ctx)
		if err == nil || ctx.Err() != nil {
			return status, err
		}
		if err = t.explain(ctx, err); t.passes(err) {
			return await.Pending("%s", err), nil
		}
		return status, err
	})
}

func (t *Task) until(ctx context.Context, condition await.Condition) error {
	return await.Until(ctx, condition, await.Report(func(message string) { t.Status(ctx, message) }))
}

func (t *Task) passes(err error) bool {
	return t.Phase.Writes() && (rancher.IsConflict(err) || rancher.IsClusterUnavailable(err)) ||
		t.Phase == Creating && rancher.IsHidden(err) && time.Now().Before(t.graceEnds)
}

// Shows is a condition on Live. It judges the object in hand at once, and again whenever it changes.
func (v *View[A, S]) Shows(judge func(context.Context, *View[A, S]) (await.Status, error)) await.Condition {
	inHand, f := v.Live != nil, &follower[A, S]{View: v}
	return func(ctx context.Context) (await.Status, error) {
		if !inHand {
			if err := f.catchUp(ctx); err != nil {
				return await.Status{}, err
			}
		}
		inHand = false
		status, err := judge(ctx, v)
		if v.API().watchable() != nil {
			status.Watch = f.watch
		}
		return status, err
	}
}

// Until is the step that waits until the object shows a condition.
func Until[A, S any](judge func(context.Context, *View[A, S]) (await.Status, error)) Step[A, S] {
	return func(ctx context.Context, op *Op[A, S]) error { return op.Wait(ctx, op.Shows(judge)) }
}

// follower keeps Live current during a wait.
type follower[A, S any] struct {
	*View[A, S]
	// objects is set once a watch delivers the very object that a read would give.
	objects  *rancher.Subscription
	lastNews time.Time
}

func (f *follower[A, S]) watch(ctx context.Context) await.Notifier {
	kube := f.API().watchable()
	if kube.ObjectPath() != f.API().ObjectPath() {
		return f.Client.Subscribe(ctx, kube.CollectionPath(), kube.Name)
	}
	f.objects = f.Client.Follow(ctx, kube.CollectionPath(), kube.Name)
	return f.objects
}

func (f *follower[A, S]) catchUp(ctx context.Context) error {
	if f.objects != nil {
		switch newer, known := f.objects.Latest(f.Live); {
		case newer != nil:
			f.lastNews = time.Now()
			f.SetLive(newer)
			return nil
		case known && time.Since(f.lastNews) < trustSilence:
			return nil
		}
	}
	f.lastNews = time.Now()
	return f.Fetch(ctx)
}
