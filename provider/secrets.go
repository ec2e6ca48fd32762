package provider

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
)

// markSecretsOnce leaves no secret inside another in a resource's outputs. Pulumi's Node.js SDK takes only one
// mark off an output, and would show a program the second in place of the value.
func markSecretsOnce(inner p.Provider) p.Provider {
	outer := inner
	outer.Create = func(ctx context.Context, req p.CreateRequest) (p.CreateResponse, error) {
		response, err := inner.Create(ctx, req)
		response.Properties = outermostMarks(response.Properties, false)
		return response, err
	}
	outer.Read = func(ctx context.Context, req p.ReadRequest) (p.ReadResponse, error) {
		response, err := inner.Read(ctx, req)
		response.Properties = outermostMarks(response.Properties, false)
		return response, err
	}
	outer.Update = func(ctx context.Context, req p.UpdateRequest) (p.UpdateResponse, error) {
		response, err := inner.Update(ctx, req)
		response.Properties = outermostMarks(response.Properties, false)
		return response, err
	}
	return outer
}

func outermostMarks(object property.Map, inSecret bool) property.Map {
	values := object.AsMap()
	for key, value := range values {
		values[key] = outermostMark(value, inSecret)
	}
	return property.NewMap(values)
}

func outermostMark(v property.Value, inSecret bool) property.Value {
	switch {
	case !v.HasSecrets():
		return v
	case v.IsMap():
		v = property.WithGoValue(v, outermostMarks(v.AsMap(), inSecret || v.Secret()))
	case v.IsArray():
		elements := v.AsArray().AsSlice()
		for i, element := range elements {
			elements[i] = outermostMark(element, inSecret || v.Secret())
		}
		v = property.WithGoValue(v, elements)
	}
	return v.WithSecret(v.Secret() && !inSecret)
}
