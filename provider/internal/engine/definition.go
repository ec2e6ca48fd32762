package engine

import (
	"context"
	"reflect"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// definition is a Resource without its types, and what the engine works on, so that Go compiles that only once.
type definition struct {
	Name, ID, Since  string
	Import           Import
	Unique           []string
	TakesOver        TakeOver
	TakesClusterV2ID bool
	Timeout          time.Duration
	Lookup           *Lookup

	API       func(*Subject) API
	Needs     []need
	TakesName func(inputs property.Map, name string) bool
	Validate  func(context.Context, *Review)
	Plan      func(*Edits)
	Disrupts  func(context.Context, *Edits) ([]Disruption, error)
	Feeds     func(context.Context, *Subject) ([]Feed, error)
	FromWire  func(*Subject, rancher.Object)
	ToWire    func(*Subject, rancher.Object) error
	steps     steps

	argsType, stateType reflect.Type
	newView             func(*Subject) typedView
}

// steps stand apart from the calls of Pulumi that have the same names.
type steps struct {
	Read                           func(context.Context, *Subject) error
	Create, Update, Delete, Finish step
}

type step func(context.Context, *operation) error

func (r *definition) inputs() *shape.Field  { return shape.OfType(r.argsType) }
func (r *definition) outputs() *shape.Field { return shape.OfType(r.stateType) }

// sharesObject is true of a resource that only acts on another's object, as a wait for a cluster does.
func (r *definition) sharesObject() bool { return r.Unique != nil && len(r.Unique) == 0 }

// definition wraps each hook that is set in one that finds its typed arguments.
func (r *Resource[A, S]) definition() *definition {
	d := &definition{
		Name: r.Name, ID: r.ID, Since: r.Since, Import: r.Import, Unique: r.Unique, TakesOver: r.TakesOver,
		TakesClusterV2ID: r.TakesClusterV2ID, Timeout: r.Timeout, Lookup: r.Lookup,
		argsType: reflect.TypeFor[A](), stateType: reflect.TypeFor[S](), newView: newView[A, S],
		API:   func(v *Subject) API { return r.API(v.normanID, viewOf[A, S](v).State) },
		steps: steps{Create: stepOf(r.Create), Update: stepOf(r.Update), Delete: stepOf(r.Delete), Finish: stepOf(r.Finish)},
	}
	for _, n := range r.Needs {
		d.Needs = append(d.Needs, needOf(n))
	}
	if r.TakesName != nil {
		d.TakesName = func(inputs property.Map, name string) bool { return r.TakesName(shape.ToStruct[A](inputs), name) }
	}
	if r.Validate != nil {
		d.Validate = func(ctx context.Context, c *Review) {
			r.Validate(ctx, &Check[A]{Review: c, Args: shape.ToStruct[A](c.Inputs), OldArgs: shape.ToStruct[A](c.OldInputs)})
		}
	}
	if r.Plan != nil {
		d.Plan = func(edits *Edits) { r.Plan(planOf[A, S](edits)) }
	}
	if r.Disrupts != nil {
		d.Disrupts = func(ctx context.Context, edits *Edits) ([]Disruption, error) {
			return r.Disrupts(ctx, planOf[A, S](edits))
		}
	}
	if r.Feeds != nil {
		d.Feeds = func(ctx context.Context, v *Subject) ([]Feed, error) { return r.Feeds(ctx, viewOf[A, S](v)) }
	}
	if r.FromWire != nil {
		d.FromWire = func(v *Subject, live rancher.Object) { r.FromWire(viewOf[A, S](v), live) }
	}
	if r.ToWire != nil {
		d.ToWire = func(v *Subject, desired rancher.Object) error { return r.ToWire(viewOf[A, S](v), desired) }
	}
	if r.Read != nil {
		d.steps.Read = func(ctx context.Context, v *Subject) error { return r.Read(ctx, viewOf[A, S](v)) }
	}
	return d
}

func stepOf[A, S any](typed Step[A, S]) step {
	if typed == nil {
		return nil
	}
	return func(ctx context.Context, op *operation) error { return typed(ctx, opOf[A, S](op)) }
}

func needOf[A, S any](typed Need[A, S]) need {
	n := need{Property: typed.Property, Patience: typed.Patience, OnUpdate: typed.OnUpdate}
	if typed.Met != nil {
		n.Met = func(ctx context.Context, op *operation) (await.Status, error) { return typed.Met(ctx, opOf[A, S](op)) }
	}
	if typed.Refused != nil {
		n.Refused = func(ctx context.Context, v *Subject, err error, waited time.Duration) (await.Status, error) {
			return typed.Refused(ctx, viewOf[A, S](v), err, waited)
		}
	}
	return n
}

func planOf[A, S any](edits *Edits) *Plan[A, S] {
	return &Plan[A, S]{
		Edits: edits, Args: shape.ToStruct[A](edits.inputs), OldArgs: shape.ToStruct[A](edits.oldInputs), State: shape.ToStruct[S](edits.state),
	}
}
