package engine

import (
	"cmp"
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// operation is an Op without its types.
type operation struct {
	*Subject
	Client *rancher.Client
}

// request is what Pulumi gives an operation.
type request struct {
	id                       string
	inputs, oldInputs, state property.Map
}

func (r *definition) newOp(ctx context.Context, phase Phase, req request) *operation {
	session := SessionOf(ctx)
	old, inputs := declared(r.inputs(), req.oldInputs, req.inputs)
	op := &operation{Client: session.writer, Subject: &Subject{
		Client: session.Client, ID: req.id, resource: r,
		inputs: inputs, oldInputs: old, stored: req.state,
		identity: identityIn(req.state),
	}}
	op.Task = &Task{
		Phase: phase, Session: session, explain: op.orClusterGone, secrets: op.knownSecrets, ids: op.knownIDs, graceEnds: session.lastCreated().Add(grace),
	}
	_, op.Resumes = unfinished(req.state)
	op.typed = r.newView(op.Subject)
	r.inputs().Fill(op.typed.args, op.inputs)
	r.inputs().Fill(op.typed.oldArgs, op.oldInputs)
	parts, _ := r.idForm().parse(req.id)
	op.locate(parts)
	return op
}

// declared gives old and new inputs in their clean form. In most calls they are equal, and one pass serves both.
func declared(tree *shape.Field, old, next property.Map) (_, _ property.Map) {
	clean := tree.Declared(old)
	if old.Equals(next) {
		return clean, clean
	}
	return clean, tree.Declared(next)
}

// run runs steps within the operation's timeout, and keeps credentials out of what they report.
func (op *operation) run(ctx context.Context, steps ...func(context.Context) error) error {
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
		if err := step(ctx); err != nil {
			return op.filter().Error(err)
		}
	}
	return nil
}

// stepOr returns the resource's own step, or else the engine's.
func (op *operation) stepOr(own step, standard func(context.Context) error) func(context.Context) error {
	if own == nil {
		return standard
	}
	return func(ctx context.Context) error { return own(ctx, op) }
}

func (op *operation) finish(ctx context.Context) error {
	if op.resource.steps.Finish == nil {
		return nil
	}
	return op.resource.steps.Finish(ctx, op)
}
