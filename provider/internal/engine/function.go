package engine

import (
	"context"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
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
func (f *Function[I, O]) Invoke(ctx context.Context, given property.Map) (property.Map, []protocol.Failure, error) {
	return invoke(ctx, f.Signature(), given, func(args property.Map) (property.Map, error) {
		ctx, cancel := context.WithTimeout(ctx, DefaultTimeout)
		defer cancel()
		result, err := f.Call(ctx, SessionOf(ctx).writer, shape.ToStruct[I](args))
		return shape.FromStruct(result), err
	})
}

// invoke checks a function's arguments, calls it, and seals its result.
func invoke(ctx context.Context, signature Signature, given property.Map, call func(property.Map) (property.Map, error)) (property.Map, []protocol.Failure, error) {
	session := SessionOf(ctx)
	args, problems := signature.Inputs.Check(given)
	filter := redact.Filter{Secrets: session.secretsWith(given, args), IDs: idsIn(signature.Inputs, args)}
	switch {
	case len(problems) > 0:
		var failures []protocol.Failure
		for _, problem := range redactProblems(problems, filter) {
			failures = append(failures, protocol.Failure{Property: problem.Path, Reason: problem.Reason})
		}
		return property.Map{}, failures, nil
	case args.HasComputed():
		return property.Map{}, nil, nil // SDKs read an empty result in a preview as unknown
	case session.Client == nil:
		return property.Map{}, nil, session.Unusable
	}
	result, err := call(args)
	if err != nil {
		return property.Map{}, nil, filter.Error(err)
	}
	return signature.Outputs.Seal(result), nil, nil
}
