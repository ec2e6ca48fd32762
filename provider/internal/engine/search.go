package engine

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Found is an object that a search turned up, without the outputs that need more requests.
type Found struct {
	ID, ImportID string
	Outputs      property.Map
	Live         rancher.Object
}

// Search lists the objects whose properties equal those of filter, which also says where to look.
func (r *definition) Search(ctx context.Context, filter property.Map) ([]Found, error) {
	ops, err := r.find(ctx, filter, nil)
	found := make([]Found, len(ops))
	for i, op := range ops {
		found[i] = Found{ID: op.ID, ImportID: r.importID(op.idParts()), Outputs: op.outputs(), Live: op.Live}
	}
	return found, err
}

// find returns an operation on each object whose properties equal those of filter. Where the filter names
// one object, that is read with get, or else with Fetch.
func (r *definition) find(ctx context.Context, filter property.Map, get func(context.Context, *Subject) error) ([]*operation, error) {
	start := func() *operation {
		op := r.newOp(ctx, LookingUp, request{inputs: filter})
		op.inputs = overlay(filter, op.inputs) // with the arguments that only a lookup has
		op.locate(property.Map{})
		return op
	}
	if get == nil {
		get = func(ctx context.Context, v *Subject) error { return v.Fetch(ctx) }
	}
	probe, wanted := start(), r.inputs().Tidy(filter)
	var found []*operation
	search := await.Success(func(ctx context.Context) error {
		if probe.API().named() {
			found = append(found, probe)
			return get(ctx, probe.Subject)
		}
		objects, err := probe.list(ctx, wanted)
		for _, object := range objects {
			op := start()
			op.SetLive(object)
			found = append(found, op)
		}
		return err
	})
	switch err := probe.run(ctx, func(ctx context.Context) error { return probe.Wait(ctx, search) }); {
	case rancher.IsNotFound(err) && probe.Live == nil:
		return nil, nil
	case err != nil:
		return nil, err
	}
	return slices.DeleteFunc(found, func(op *operation) bool { return !op.matches(wanted) }), nil
}

// list asks the server to filter. It may ignore that, or match loosely, so the caller compares too.
func (v *Subject) list(ctx context.Context, wanted property.Map) ([]rancher.Object, error) {
	wire, err := v.resource.inputs().Merge(map[string]any{}, property.Map{}, wanted)
	if err != nil {
		return nil, err
	}
	api := v.API()
	return v.Client.List(ctx, rancher.Query(api.CollectionPath(), api.listFilter(wire)))
}

func (v *Subject) matches(wanted property.Map) bool {
	tree := v.resource.inputs()
	return len(tree.Diff(wanted, tree.Project(wanted, v.observed()), property.Map{})) == 0
}

// holds reports whether an object has the wanted values, without making it the operation's own.
func (v *Subject) holds(object rancher.Object, wanted property.Map) bool {
	trial := v.clone()
	trial.SetLive(object.Clone())
	return trial.matches(wanted)
}

// locals are the inputs that are not on the wire, and so may say where the object lives.
func (v *Subject) locals() property.Map {
	locals := property.Map{}
	for _, field := range v.resource.inputs().Fields {
		if field.Local {
			locals = locals.Set(field.Name, v.inputs.Get(field.Name))
		}
	}
	return locals
}
