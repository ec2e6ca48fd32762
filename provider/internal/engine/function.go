package engine

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Function declares a function that is not a resource's lookup, from a struct of arguments to a struct of results.
type Function[I, O any] struct {
	// Name is the Pulumi name, such as "getPrincipal".
	Name string
	Call func(context.Context, *rancher.Client, I) (O, error)
}

func (f *Function[I, O]) addTo(catalog *Catalog) { catalog.Functions = append(catalog.Functions, f) }

// Named implements Declaration.
func (f *Function[I, O]) Named() string { return f.Name }

// Signature implements Declaration.
func (f *Function[I, O]) Signature() Signature {
	return Signature{Inputs: shape.Of[I](), Outputs: shape.Of[O]()}
}

// Invoke implements AnyFunction.
func (f *Function[I, O]) Invoke(ctx context.Context, req p.InvokeRequest) (p.InvokeResponse, error) {
	return invoke(ctx, f.Signature(), req, func(args property.Map) (property.Map, error) {
		ctx, cancel := context.WithTimeout(ctx, DefaultTimeout)
		defer cancel()
		result, err := f.Call(ctx, SessionOf(ctx).Client, shape.ToStruct[I](args))
		return shape.FromStruct(result), err
	})
}

// invoke checks a function's arguments, calls it, and seals its result.
func invoke(ctx context.Context, signature Signature, req p.InvokeRequest, call func(property.Map) (property.Map, error)) (p.InvokeResponse, error) {
	session := SessionOf(ctx)
	args, problems := signature.Inputs.Check(req.Args)
	redactor := newRedactor(session, req.Args, args)
	switch {
	case len(problems) > 0:
		var refusal p.InvokeResponse
		for _, problem := range redactor.problems(problems) {
			refusal.Failures = append(refusal.Failures, p.CheckFailure{Property: problem.Path, Reason: problem.Reason})
		}
		return refusal, nil
	case args.HasComputed():
		return p.InvokeResponse{}, nil // SDKs read an empty result in a preview as unknown
	case session.Client == nil:
		return p.InvokeResponse{}, session.Unusable
	}
	result, err := call(args)
	if err != nil {
		return p.InvokeResponse{}, redactor.error(err)
	}
	return p.InvokeResponse{Return: signature.Outputs.Seal(result)}, nil
}
