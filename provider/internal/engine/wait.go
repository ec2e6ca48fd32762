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

func (v *Subject) shows(judge await.Condition) await.Condition {
	inHand, f := v.Live != nil, &follower{Subject: v}
	return func(ctx context.Context) (await.Status, error) {
		if !inHand {
			if err := f.catchUp(ctx); err != nil {
				return await.Status{}, err
			}
		}
		inHand = false
		status, err := judge(ctx)
		if v.API().watchable() != nil {
			status.Watch = f.watch
		}
		return status, err
	}
}

// follower keeps Live current during a wait.
type follower struct {
	*Subject
	// objects is set once a watch delivers the very object that a read would give.
	objects  *rancher.Subscription
	lastNews time.Time
}

func (f *follower) watch(ctx context.Context) await.Notifier {
	kube := f.API().watchable()
	if kube.ObjectPath() != f.API().ObjectPath() {
		return f.Client.Subscribe(ctx, kube.CollectionPath(), kube.Name)
	}
	f.objects = f.Client.Follow(ctx, kube.CollectionPath(), kube.Name)
	return f.objects
}

func (f *follower) catchUp(ctx context.Context) error {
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
