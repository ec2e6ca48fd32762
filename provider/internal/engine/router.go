package engine

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Router hands each of Pulumi's calls to the catalog's entry of that token, in the provider's session.
type Router struct {
	// Session is nil until the provider is configured.
	Session atomic.Pointer[Session]

	catalog Catalog
}

// NewRouter returns a router without a session.
func NewRouter(catalog Catalog) *Router { return &Router{catalog: catalog} }

func (r *Router) inSession(ctx context.Context, label string) context.Context {
	return WithSession(rancher.WithLabel(ctx, label), r.Session.Load())
}

func route[T any](ctx context.Context, r *Router, req protocol.Request, call func(protocol.Lifecycle, context.Context, protocol.Request) (T, error)) (none T, _ error) {
	resource, served := r.catalog.byToken[req.URN.Type()].(AnyResource)
	if !served {
		return none, fmt.Errorf("the provider has no resource %s", req.URN.Type())
	}
	return call(resource, r.inSession(ctx, resource.Named()+"::"+req.URN.Name()), req)
}

// Check implements protocol.Lifecycle.
func (r *Router) Check(ctx context.Context, req protocol.Request) (protocol.Checked, error) {
	return route(ctx, r, req, protocol.Lifecycle.Check)
}

// Diff implements protocol.Lifecycle.
func (r *Router) Diff(ctx context.Context, req protocol.Request) (protocol.Diff, error) {
	return route(ctx, r, req, protocol.Lifecycle.Diff)
}

// Create implements protocol.Lifecycle.
func (r *Router) Create(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	return route(ctx, r, req, protocol.Lifecycle.Create)
}

// Read implements protocol.Lifecycle.
func (r *Router) Read(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	return route(ctx, r, req, protocol.Lifecycle.Read)
}

// Update implements protocol.Lifecycle.
func (r *Router) Update(ctx context.Context, req protocol.Request) (protocol.Result, error) {
	return route(ctx, r, req, protocol.Lifecycle.Update)
}

// Delete implements protocol.Lifecycle.
func (r *Router) Delete(ctx context.Context, req protocol.Request) error {
	_, err := route(ctx, r, req, func(resource protocol.Lifecycle, ctx context.Context, req protocol.Request) (struct{}, error) {
		return struct{}{}, resource.Delete(ctx, req)
	})
	return err
}

// Invoke calls a function.
func (r *Router) Invoke(ctx context.Context, token tokens.Type, args property.Map) (property.Map, []protocol.Failure, error) {
	function, served := r.catalog.byToken[token].(AnyFunction)
	if !served {
		return property.Map{}, nil, fmt.Errorf("the provider has no function %s", token)
	}
	return function.Invoke(r.inSession(ctx, function.Named()), args)
}

// List lists the objects of a resource.
func (r *Router) List(ctx context.Context, token tokens.Type, query property.Map) (listed []protocol.Listed, _ error) {
	for _, listing := range r.catalog.Listings {
		if Token(listing.Of.Named()) == token {
			found, err := listing.List(r.inSession(ctx, listing.Of.Named()), query)
			for _, object := range found {
				listed = append(listed, protocol.Listed{ID: object.ImportID, Name: object.Name()})
			}
			return listed, err
		}
	}
	return nil, fmt.Errorf("%s cannot be listed", token)
}
