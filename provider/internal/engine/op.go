package engine

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Op is a View that may write.
type Op[A, S any] struct {
	*View[A, S]
	Client *rancher.Client

	untyped *operation
}

func opOf[A, S any](op *operation) *Op[A, S] {
	return &Op[A, S]{View: viewOf[A, S](op.Subject), Client: op.Client, untyped: op}
}

// Post creates the object. One that is found after a lost reply lacks whatever only the reply holds.
func (op *Op[A, S]) Post(ctx context.Context) error { return op.untyped.post(ctx) }

// Patch brings the object from the old inputs to the new, and keeps what others wrote. It writes nothing
// if nothing differs, and after a conflict it starts again from the rival's version.
func (op *Op[A, S]) Patch(ctx context.Context) error { return op.untyped.patch(ctx) }

// Clear takes back everything that the program declared, apart from what identifies the object. It is
// how a built-in object is deleted.
func (op *Op[A, S]) Clear(ctx context.Context) error { return op.untyped.clear(ctx) }

// Remove deletes the object and waits until it is gone. It repeats the DELETE while one of busy accepts the error.
func (op *Op[A, S]) Remove(ctx context.Context, busy ...func(error) bool) error {
	return op.untyped.remove(ctx, busy...)
}

// AwaitGone waits until an object whose deletion Rancher has accepted is gone. It says what blocks it.
func (op *Op[A, S]) AwaitGone(ctx context.Context, api API) error {
	return op.untyped.awaitGone(ctx, api)
}

// ActAs makes the rest of the operation use another user's client.
func (op *Op[A, S]) ActAs(client *rancher.Client) {
	op.Client, op.untyped.Client, op.Subject.Client = client, client, client
}

// Until is the step that waits until the object shows a condition.
func Until[A, S any](judge func(context.Context, *View[A, S]) (await.Status, error)) Step[A, S] {
	return func(ctx context.Context, op *Op[A, S]) error { return op.Wait(ctx, op.Shows(judge)) }
}
