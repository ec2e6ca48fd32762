package engine

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Found is an object that a search turned up, without the outputs that need more requests.
type Found struct {
	ID, ImportID string
	Outputs      property.Map
	Live         rancher.Object
}

// Search lists the objects whose properties equal those of filter, which also says where to look.
func (r *Resource[A, S]) Search(ctx context.Context, filter property.Map) ([]Found, error) {
	ops, err := r.Find(ctx, filter)
	found := make([]Found, len(ops))
	for i, op := range ops {
		found[i] = Found{ID: op.ID, ImportID: r.importID(op.idParts()), Outputs: op.outputs(), Live: op.Live}
	}
	return found, err
}

// Find returns an operation on each object whose properties equal those of filter.
func (r *Resource[A, S]) Find(ctx context.Context, filter property.Map) ([]*Op[A, S], error) {
	start := func() *Op[A, S] {
		op := r.newOp(ctx, LookingUp, request{inputs: filter})
		op.Inputs = overlay(filter, op.Inputs) // with the arguments that only a lookup has
		op.locate(property.Map{})
		return op
	}
	probe, wanted := start(), r.inputs().Tidy(filter)
	var matches []*Op[A, S]
	err := probe.run(ctx, func(ctx context.Context, _ *Op[A, S]) error {
		return probe.Retry(ctx, func(ctx context.Context) error {
			if probe.API().named() {
				err := probe.get(ctx)
				if err == nil && probe.matches(wanted) {
					matches = append(matches, probe)
				}
				return err
			}
			objects, err := probe.list(ctx, wanted)
			for _, object := range objects {
				op := start()
				if op.Saw(object); op.matches(wanted) {
					matches = append(matches, op)
				}
			}
			return err
		})
	})
	if rancher.IsNotFound(err) {
		return nil, nil
	}
	return matches, err
}

// list asks the server to filter. It may ignore that, or match loosely, so the caller compares too.
func (op *Op[A, S]) list(ctx context.Context, wanted property.Map) ([]rancher.Object, error) {
	wire, err := op.resource.inputs().Merge(map[string]any{}, property.Map{}, wanted)
	if err != nil {
		return nil, err
	}
	api := op.API()
	return op.Client.List(ctx, rancher.Query(api.CollectionPath(), api.listFilter(wire)))
}

func (op *Op[A, S]) matches(wanted property.Map) bool {
	tree := op.resource.inputs()
	return len(tree.Diff(wanted, tree.Project(wanted, op.observed()), property.Map{})) == 0
}

// holds reports whether an object has the wanted values, without making it the operation's own.
func (op *Op[A, S]) holds(object rancher.Object, wanted property.Map) bool {
	trial := *op
	trial.Saw(object.Clone())
	return trial.matches(wanted)
}

// locals are the inputs that are not on the wire, and so may say where the object lives.
func (op *Op[A, S]) locals() property.Map {
	locals := property.Map{}
	for _, field := range op.resource.inputs().Fields {
		if field.Local {
			locals = locals.Set(field.Name, op.Inputs.Get(field.Name))
		}
	}
	return locals
}
