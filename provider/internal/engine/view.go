package engine

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// View is one operation on one object, without the means to change it. Steps put the outputs that are
// not on the wire in State.
type View[A, S any] struct {
	*Subject
	// Args is what the program declares, and OldArgs what it declared before. Unset reads as the default.
	Args, OldArgs A
	// State becomes the outputs. It starts as the stored ones with Args laid over them, and follows Live.
	State S
}

// Stored returns the outputs from before the operation.
func (v *View[A, S]) Stored() S { return shape.ToStruct[S](v.stored) }

// Shows is a condition on Live. It judges the object in hand at once, and again whenever it changes.
func (v *View[A, S]) Shows(judge func(context.Context, *View[A, S]) (await.Status, error)) await.Condition {
	return v.shows(func(ctx context.Context) (await.Status, error) { return judge(ctx, v) })
}

// FetchAnd is the Read step that reads the object, unless a list has just given it, and then the outputs from elsewhere.
func FetchAnd[A, S any](more func(context.Context, *View[A, S]) error) func(context.Context, *View[A, S]) error {
	return func(ctx context.Context, v *View[A, S]) error {
		if v.Live == nil {
			if err := v.Fetch(ctx); err != nil {
				return err
			}
		}
		return more(ctx, v)
	}
}

// ReadingAhead speeds up a refresh, where state tells which other objects the Read step is going to get.
func ReadingAhead[A, S any](paths func(*View[A, S]) []string, read func(context.Context, *View[A, S]) error) func(context.Context, *View[A, S]) error {
	return func(ctx context.Context, v *View[A, S]) error {
		if v.Phase != Refreshing {
			return read(ctx, v)
		}
		client := v.Client
		ahead, stop := rancher.ReadAhead(ctx, client, paths(v))
		v.Client = ahead
		defer func() { stop(); v.Client = client }()
		return read(ctx, v)
	}
}

// typedView points to the View of a Subject, and to its fields.
type typedView struct{ view, args, oldArgs, state any }

func newView[A, S any](subject *Subject) typedView {
	v := &View[A, S]{Subject: subject}
	return typedView{v, &v.Args, &v.OldArgs, &v.State}
}

func viewOf[A, S any](subject *Subject) *View[A, S] { return subject.typed.view.(*View[A, S]) }
