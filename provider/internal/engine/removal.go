package engine

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// While a watch will tell of a deletion, the object is read only to say what blocks it, less and less often.
const (
	firstStatus   = 3 * time.Second
	slowestStatus = 20 * time.Second
)

func (op *operation) remove(ctx context.Context, busy ...func(error) bool) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := op.removalOf(op.API())
	if lingers(r.api.watchable()) {
		r.subscribe(ctx) // before the DELETE, so that the watch misses nothing
	}
	_, takesUID := r.api.(Kube)
	err := op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		if !takesUID || op.identity.UID == "" {
			r.last, err = op.Client.Delete(ctx, r.api.ObjectPath())
		} else if r.last, err = op.Client.DeleteOnly(ctx, r.api.ObjectPath(), op.identity.UID); rancher.IsAnotherObject(err) {
			return errMadeAgain
		}
		return err
	}, busy...))
	if op.isGone(err) {
		return nil
	}
	// A standard user's rights go with the object, but a 403 alone does not show that a lost DELETE worked.
	if failure, failed := errors.AsType[*rancher.Error](err); failed && failure.Repeated && rancher.IsForbidden(err) {
		if r.watch != nil && r.watch.AwaitDeletion(ctx, op.seenUID, firstStatus) {
			return nil
		}
		return fmt.Errorf("%w\nAn earlier attempt may have deleted it. If it is gone, run `pulumi state delete` on this resource", err)
	}
	if err != nil || !r.api.remains(r.last) {
		return err
	}
	return op.awaitRemoval(ctx, r)
}

// lingers reports whether a kind usually has finalizers, as Rancher's own do.
func lingers(object *Kube) bool {
	return object != nil && (object.Kind == "Namespace" || strings.HasPrefix(object.APIVersion, "management.cattle.io/"))
}

func (op *operation) awaitGone(ctx context.Context, api API) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return op.awaitRemoval(ctx, op.removalOf(api))
}

func (op *operation) awaitRemoval(ctx context.Context, r *removal) error {
	err := op.Wait(ctx, r.look)
	// The rights on an object go with it.
	if errors.Is(err, ErrGone) || rancher.IsNotFound(err) || rancher.IsForbidden(err) {
		return nil
	}
	if kube := r.api.watchable(); kube != nil && errors.Is(err, context.DeadlineExceeded) {
		// The last reading may be old, and Norman does not show finalizers.
		object, kubeErr := op.Client.Get(rancher.WithoutRetry(context.WithoutCancel(ctx)), kube.ObjectPath())
		if kubeErr == nil && !strings.Contains(err.Error(), blockers(object)) {
			return errors.Join(err, errors.New(blockers(object)))
		}
	}
	return err
}

// removal is the wait for one object to go.
type removal struct {
	client   rancher.Reader
	api      API
	watch    *rancher.Subscription
	last     rancher.Object // the object as it was last seen
	patience time.Duration
}

func (op *operation) removalOf(api API) *removal {
	return &removal{client: op.Client, api: api, patience: firstStatus}
}

// subscribe reports whether the object has a watch, and opens it on the first call.
func (r *removal) subscribe(ctx context.Context) bool {
	if kube := r.api.watchable(); kube != nil && r.watch == nil {
		r.watch = r.client.Subscribe(ctx, kube.CollectionPath(), kube.Name)
	}
	return r.watch != nil
}

// look leaves the waiting to the watch, and reads the object when that has nothing to tell.
func (r *removal) look(ctx context.Context) (await.Status, error) {
	uid := r.last.UID()
	if uid != "" && r.subscribe(ctx) {
		if r.watch.AwaitDeletion(ctx, uid, r.patience) {
			return await.Done, nil
		}
		r.patience = min(2*r.patience, slowestStatus)
	}
	if ctx.Err() == nil {
		object, err := r.client.Get(ctx, r.api.ObjectPath())
		if err != nil {
			return await.Status{}, err
		}
		if uid != "" && object.UID() != uid {
			return await.Done, nil // another has its name by now
		}
		r.last = object
	}
	return await.Pending("%s", blockers(r.last)), nil
}

// blockers says why an object is still there, in Rancher's words.
func blockers(object rancher.Object) string {
	text := "waiting for deletion"
	if finalizers := append(object.Strings("metadata", "finalizers"), object.Strings("spec", "finalizers")...); len(finalizers) > 0 {
		text += ", held by the finalizer " + strings.Join(finalizers, ", ")
	}
	for _, message := range []string{
		object.String("transitioningMessage"),
		object.Condition("Removed").String("message"),
		object.Condition("NamespaceFinalizersRemaining").String("message"),
	} {
		if message != "" {
			return text + ": " + message
		}
	}
	return text
}
