package engine

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Phase is what an operation is for.
type Phase int

// The phases.
const (
	Creating Phase = iota
	Updating
	Deleting
	Refreshing
	// Importing is also a program's `get` of an existing resource.
	Importing
	LookingUp
)

// Op is one operation on one object. Steps read it, and put outputs that are not on the wire in State.
type Op[A, S any] struct {
	Phase   Phase
	Session *Session
	// Client may be swapped by a step that has to act as another user.
	Client *rancher.Client

	// ID is the Pulumi ID. Once it is set, a create that fails still leaves the resource in state.
	ID string
	// Args is what the program declares, and Old what it declared before. Unset reads as the default.
	Args, Old A
	// Inputs and OldInputs are the same with their marks, and tell unset from zero. In a lookup,
	// Inputs holds the arguments.
	Inputs, OldInputs property.Map
	// Prior is the state before the operation.
	Prior S
	// State is Prior with the inputs laid over it, until the object has been seen, and then that object.
	State S
	// Live is the object as it was last seen.
	Live rancher.Object
	// Recovered is set if a create failed or lost its reply, and its object was then found.
	Recovered bool

	resource      *Resource[A, S]
	prior         property.Map
	normanID      string
	ignoreChanges []string
	secretOutputs []string
	showsStatus   *atomic.Bool
	// graceEnds is when a 403 or 404 stops being put down to a create that Rancher has yet to digest.
	graceEnds time.Time
}

// request is what Pulumi gives an operation.
type request struct {
	id                       string
	inputs, oldInputs, state property.Map
}

func (r *Resource[A, S]) newOp(ctx context.Context, phase Phase, req request) *Op[A, S] {
	session := SessionOf(ctx)
	op := &Op[A, S]{
		Phase: phase, Session: session, Client: session.Client, ID: req.id,
		Inputs: r.inputs().Declared(req.inputs), OldInputs: r.inputs().Declared(req.oldInputs),
		resource: r, prior: req.state, graceEnds: session.lastCreated().Add(grace), showsStatus: new(atomic.Bool),
	}
	op.Args, op.Old = shape.ToStruct[A](op.Inputs), shape.ToStruct[A](op.OldInputs)
	op.Prior = shape.ToStruct[S](req.state)
	parts, _ := r.idForm().parse(req.id)
	op.locate(parts)
	return op
}

// locate sets State from what is known before the object is seen, the parts of its ID first.
func (op *Op[A, S]) locate(parts property.Map) {
	if id := parts.Get(normanID); id.IsString() {
		op.normanID = id.AsString()
	}
	op.State = shape.ToStruct[S](overlay(parts.Delete(normanID), op.prior, op.Inputs))
}

// overlay joins maps. A later value wins unless it is unset.
func overlay(layers ...property.Map) property.Map {
	joined := map[string]property.Value{}
	for _, layer := range layers {
		for name, value := range layer.All {
			if !value.IsNull() {
				joined[name] = value
			}
		}
	}
	return property.NewMap(joined)
}

// run runs the operation within its timeout, and keeps credentials out of what it reports.
func (op *Op[A, S]) run(ctx context.Context, steps ...Step[A, S]) error {
	if op.Client == nil {
		return op.Session.Unusable
	}
	if _, custom := ctx.Deadline(); !custom {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, cmp.Or(op.resource.Timeout, DefaultTimeout))
		defer cancel()
	}
	ctx = rancher.WithProgress(ctx, func(message string) { op.Status(ctx, message) })
	defer op.clearStatus(ctx)
	for _, step := range steps {
		if step == nil {
			continue
		}
		if err := step(ctx, op); err != nil {
			return op.redactor().error(err)
		}
	}
	return nil
}

// Writes reports whether the operation may change Rancher. A refresh, import or lookup may not.
func (op *Op[A, S]) Writes() bool { return op.Phase <= Deleting }

// API locates the object.
func (op *Op[A, S]) API() API { return op.resource.API(op.normanID, op.State) }

// MarkSecret makes an output secret, as one that is derived from a secret input must be.
func (op *Op[A, S]) MarkSecret(name string) { op.secretOutputs = append(op.secretOutputs, name) }

// Saw records the object as Rancher returned it: it becomes Live and State, and gives a new resource its ID.
func (op *Op[A, S]) Saw(object rancher.Object) {
	if op.resource.Observe != nil {
		op.resource.Observe(op, object)
	}
	op.Live, op.normanID = object, cmp.Or(object.String("id"), op.normanID)
	op.State = shape.ToStruct[S](op.observed())
	if op.ID == "" {
		op.ID = op.resource.idForm().format(op.idParts())
	}
}

func (op *Op[A, S]) idParts() property.Map {
	return shape.FromStruct(op.State).Set(normanID, property.New(op.normanID))
}

// observed is the live object, with the fields that are not on the wire taken from State.
func (op *Op[A, S]) observed() property.Map {
	tree, typed := op.resource.outputs(), shape.FromStruct(op.State)
	decoded := tree.Decode(op.Live)
	if _, trims := op.API().(Norman); trims {
		decoded = shape.Untrimmed(op.Inputs, decoded)
	}
	observed := decoded.AsMap()
	for _, field := range tree.Fields {
		if value := typed.Get(field.Name); (field.Local || field.WriteOnly) && !value.IsNull() {
			observed[field.Name] = value
		}
	}
	return property.NewMap(observed)
}

// outputs is the resource's state: the live object, in the program's spelling and with its secret marks.
func (op *Op[A, S]) outputs() property.Map {
	tree, live := op.resource.outputs(), op.observed()
	if op.Live == nil {
		live = overlay(op.prior, live, op.Inputs)
	}
	for _, field := range op.resource.inputs().Fields {
		// A step fills only what is computed. Any other local input that the program omits is its default.
		if (field.Local || field.WriteOnly) && !field.Always() && op.Phase < Importing {
			live = live.Set(field.Name, field.Default)
		}
	}
	return tree.Seal(op.marked(tree.Outputs(op.Inputs, live)))
}

// marked applies MarkSecret to outputs, or to the inputs of an import.
func (op *Op[A, S]) marked(values property.Map) property.Map {
	for name, value := range values.All {
		if slices.Contains(op.secretOutputs, name) {
			values = values.Set(name, value.WithSecret(true))
		}
	}
	return values
}

// stepOr returns the resource's own step, or else the engine's.
func stepOr[A, S any](own Step[A, S], standard func(*Op[A, S], context.Context) error) Step[A, S] {
	if own != nil {
		return own
	}
	return func(ctx context.Context, op *Op[A, S]) error { return standard(op, ctx) }
}
