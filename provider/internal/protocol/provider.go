package protocol

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/middleware/cancel"
)

// Provider is a plugin as pulumi-go-provider takes it.
type Provider = p.Provider

// NewProvider translates pulumi-go-provider's calls for a plugin, and has it end them on Ctrl-C and at their timeouts.
func NewProvider(plugin Plugin) Provider {
	return cancel.Wrap(p.Provider{
		Handshake: func(context.Context, p.HandshakeRequest) (p.HandshakeResponse, error) {
			return p.HandshakeResponse{SupportsAutonamingConfiguration: true, RejectNonUTF8: true}, nil
		},
		GetSchema: func(context.Context, p.GetSchemaRequest) (p.GetSchemaResponse, error) {
			return p.GetSchemaResponse{Schema: plugin.Identity().Schema}, nil
		},
		CheckConfig: checkWith(plugin.CheckConfig),
		DiffConfig:  diffWith(plugin.DiffConfig),
		Configure:   func(ctx context.Context, req p.ConfigureRequest) error { return plugin.Configure(ctx, req.Args) },
		Check:       checkWith(plugin.Check),
		Diff:        diffWith(plugin.Diff),
		Create: func(ctx context.Context, req p.CreateRequest) (p.CreateResponse, error) {
			result, err := plugin.Create(ctx, Request{URN: req.Urn, Inputs: req.Properties, Preview: req.DryRun})
			return p.CreateResponse{ID: result.ID, Properties: result.Outputs, PartialState: partialState(result, err)}, err
		},
		Read: func(ctx context.Context, req p.ReadRequest) (p.ReadResponse, error) {
			result, err := plugin.Read(ctx, Request{URN: req.Urn, ID: req.ID, OldInputs: req.Inputs, Outputs: req.Properties})
			return p.ReadResponse{ID: result.ID, Inputs: result.Inputs, Properties: result.Outputs}, err
		},
		Update: func(ctx context.Context, req p.UpdateRequest) (p.UpdateResponse, error) {
			result, err := plugin.Update(ctx, Request{
				URN: req.Urn, ID: req.ID, Inputs: req.Inputs, OldInputs: req.OldInputs, Outputs: req.State,
				IgnoreChanges: req.IgnoreChanges, Preview: req.DryRun,
			})
			return p.UpdateResponse{Properties: result.Outputs, PartialState: partialState(result, err)}, err
		},
		Delete: func(ctx context.Context, req p.DeleteRequest) error {
			return plugin.Delete(ctx, Request{URN: req.Urn, ID: req.ID, OldInputs: req.OldInputs, Outputs: req.Properties})
		},
		Invoke: func(ctx context.Context, req p.InvokeRequest) (p.InvokeResponse, error) {
			result, failures, err := plugin.Invoke(ctx, req.Token, req.Args)
			return p.InvokeResponse{Return: result, Failures: checkFailures(failures)}, err
		},
	})
}

func checkWith(check func(context.Context, Request) (Checked, error)) func(context.Context, p.CheckRequest) (p.CheckResponse, error) {
	return func(ctx context.Context, req p.CheckRequest) (p.CheckResponse, error) {
		naming, given := ctx.Value(namingKey{}).(Naming)
		if !given {
			naming.Seed = req.RandomSeed
		}
		checked, err := check(ctx, Request{URN: req.Urn, Inputs: req.Inputs, OldInputs: req.State, Naming: naming})
		return p.CheckResponse{Inputs: checked.Inputs, Failures: checkFailures(checked.Failures)}, err
	}
}

func diffWith(diff func(context.Context, Request) (Diff, error)) func(context.Context, p.DiffRequest) (p.DiffResponse, error) {
	return func(ctx context.Context, req p.DiffRequest) (p.DiffResponse, error) {
		found, err := diff(ctx, Request{
			URN: req.Urn, ID: req.ID, Inputs: req.Inputs, OldInputs: req.OldInputs, Outputs: req.State, IgnoreChanges: req.IgnoreChanges,
		})
		response := p.DiffResponse{
			HasChanges: found.Resumes || len(found.Changes) > 0, DeleteBeforeReplace: found.DeleteFirst, DetailedDiff: map[string]p.PropertyDiff{},
		}
		for path, change := range found.Changes {
			kind := p.DiffKind(change.Kind)
			if change.Replace {
				kind += "&replace"
			}
			response.DetailedDiff[path] = p.PropertyDiff{Kind: kind, InputDiff: !change.OfOutput}
		}
		return response, err
	}
}

func checkFailures(failures []Failure) (converted []p.CheckFailure) {
	for _, failure := range failures {
		converted = append(converted, p.CheckFailure(failure))
	}
	return converted
}

func partialState(result Result, err error) *p.InitializationFailed {
	if !result.Partial || err == nil {
		return nil
	}
	return &p.InitializationFailed{Reasons: []string{err.Error()}}
}
