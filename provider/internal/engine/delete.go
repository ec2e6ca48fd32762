package engine

import (
	"context"
	"errors"
	"strings"

	p "github.com/pulumi/pulumi-go-provider"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

func (l lifecycle[A, S]) Delete(ctx context.Context, req p.DeleteRequest) error {
	op := l.newOp(ctx, Deleting, request{id: req.ID, inputs: req.OldInputs, oldInputs: req.OldInputs, state: req.Properties})
	if op.passedOn() {
		op.Warn(ctx, "The object stays, since a new resource has taken it over (adoptExisting).")
		return nil
	}
	remove := l.Resource.Delete
	if remove == nil {
		remove = func(ctx context.Context, op *Op[A, S]) error { return op.Remove(ctx) }
	}
	if err := op.run(ctx, remove); !IsGone(err) {
		return err
	}
	return nil
}

// Remove deletes the object and waits until it is gone. It repeats the DELETE while one of busy accepts the error.
func (op *Op[A, S]) Remove(ctx context.Context, busy ...func(error) bool) error {
	api := op.API()
	var reply rancher.Object
	err := op.Retry(ctx, func(ctx context.Context) (err error) {
		reply, err = op.Client.Delete(ctx, api.ObjectPath())
		return err
	}, busy...)
	if failure, failed := errors.AsType[*rancher.Error](err); IsGone(err) || failed && failure.Repeated && rancher.IsForbidden(err) {
		return nil
	}
	if err != nil || !api.remains(reply) {
		return err
	}
	return op.AwaitGone(ctx, api)
}

// AwaitGone waits until an object whose deletion Rancher has accepted is gone. It says what blocks it.
func (op *Op[A, S]) AwaitGone(ctx context.Context, api API) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err := op.Poll(ctx, func(ctx context.Context) (await.Status, error) {
		object, err := op.Client.Get(ctx, api.ObjectPath())
		if err != nil {
			return await.Status{}, err
		}
		return await.Pending("%s", blockers(object)), nil
	}, op.wakeOnChange(ctx, api)...)
	// The rights on an object go with it.
	if IsGone(err) || rancher.IsForbidden(err) {
		return nil
	}
	if twin := api.watchable(); twin != nil && twin.ObjectPath() != api.ObjectPath() && errors.Is(err, context.DeadlineExceeded) {
		// Norman does not show finalizers.
		if object, twinErr := op.Client.Get(rancher.Impatient(context.WithoutCancel(ctx)), twin.ObjectPath()); twinErr == nil {
			return errors.Join(err, errors.New(blockers(object)))
		}
	}
	return err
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
