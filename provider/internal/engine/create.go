package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	// lateArrival is how long an object that Rancher names is looked for before its create is repeated.
	lateArrival = 2 * time.Second
	// clockSlack covers timestamps and Date headers, which are in whole seconds.
	clockSlack = 2 * time.Second
)

func (r *definition) Create(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	op := r.newOp(ctx, Creating, request{inputs: req.Inputs})
	if req.Preview {
		if err := op.foreseeTakeOver(ctx); err != nil {
			return protocol.Result{}, err
		}
		outputs, err := op.preview(ctx)
		return protocol.Result{Outputs: outputs}, err
	}
	create := func(ctx context.Context) error {
		if taken, err := op.takeOver(ctx); taken || err != nil {
			return err
		}
		return op.stepOr(r.steps.Create, op.post)(ctx)
	}
	err := op.run(ctx, op.verifyServer, op.requireVersions, func(ctx context.Context) error { return op.withNeeds(ctx, create) }, op.finish)
	if taken, isTaken := errors.AsType[*takenError](err); isTaken && taken.importID != "" {
		err = fmt.Errorf("%w\nTo manage the existing one, run: pulumi import %s %s %s",
			err, req.URN.Type(), ShellQuote(req.URN.Name()), ShellQuote(taken.importID))
	}
	if op.ID == "" {
		return protocol.Result{}, err
	}
	if op.Live != nil && (op.identity.Owner == "" || r.TakesOver != 0) {
		op.identity.Filled = op.undeclared()
	}
	return op.result(err)
}

func (op *operation) post(ctx context.Context) error {
	object, err := op.Encode()
	if err != nil {
		return err
	}
	if err := op.toWire(object); err != nil {
		return err
	}
	api, started := op.API().prepare(object), time.Now()
	post := Post{
		Client: op.Client, Path: api.CollectionPath(), Body: object,
		Key:    func(made rancher.Object) string { return api.at(made).ObjectPath() },
		Search: func(ctx context.Context) ([]rancher.Object, error) { return op.madeSince(ctx, started, api, object) },
	}
	if !api.named() {
		post.Late = lateArrival
	}
	made, err := op.PostOnce(ctx, post)
	if rancher.IsAlreadyExists(err) {
		return &takenError{err, op.rivalID(ctx, api)}
	}
	if err == nil {
		op.graceEnds = op.Session.noteCreate().Add(grace)
		op.SetLive(made)
	}
	return err
}

func (v *Subject) toWire(desired rancher.Object) error {
	if v.resource.ToWire == nil {
		return nil
	}
	return v.resource.ToWire(v, desired)
}

// madeSince lists the objects that hold what we sent, and are as new as our first attempt.
func (v *Subject) madeSince(ctx context.Context, started time.Time, api API, sent rancher.Object) (objects []rancher.Object, err error) {
	if api.named() {
		objects = make([]rancher.Object, 1)
		// To a standard user, an object that is missing or very new is forbidden. A repeat is safe either way.
		if objects[0], err = v.Client.Get(ctx, api.ObjectPath()); rancher.IsNotFound(err) || rancher.IsForbidden(err) {
			return nil, nil
		}
	} else {
		objects, err = v.Client.List(ctx, rancher.Query(api.CollectionPath(), api.listFilter(sent)))
	}
	since := v.Client.Now().Add(-time.Since(started) - clockSlack)
	return slices.DeleteFunc(objects, func(object rancher.Object) bool {
		return api.createdAt(object).Before(since) || !v.holds(object, v.kept())
	}), err
}

// kept is the inputs that identify our object. Rancher edits or drops the rest, such as a token's
// labels and lifetime, so only required inputs, names and descriptions count.
func (v *Subject) kept() property.Map {
	kept := property.Map{}
	for _, field := range v.resource.inputs().Fields {
		if !field.Optional || field.AutoName || field.Replace && !field.Computed || field.Name == "description" || isReference(field.Name) {
			kept = kept.Set(field.Name, v.inputs.Get(field.Name))
		}
	}
	return kept
}

// rivalID returns the import ID of the object that holds our name, if it can be told.
func (v *Subject) rivalID(ctx context.Context, api API) string {
	r, parts := v.resource, v.idParts()
	if norman, isNorman := api.(Norman); isNorman && !norman.named() {
		wanted := property.Map{}
		for _, name := range r.Unique {
			wanted = wanted.Set(name, v.inputs.Get(name))
		}
		if wanted.Len() == 0 {
			wanted = v.kept()
		}
		rivals, err := r.find(ctx, overlay(v.locals(), wanted), nil)
		if err != nil || len(rivals) != 1 {
			return ""
		}
		parts = rivals[0].idParts()
	} else if isNorman {
		parts = parts.Set(normanID, property.New(norman.ID))
	}
	return r.importID(parts)
}

// takenError is a create that found its name in use.
type takenError struct {
	cause    error
	importID string
}

func (e *takenError) Error() string { return e.cause.Error() }
func (e *takenError) Unwrap() error { return e.cause }
