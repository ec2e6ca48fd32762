// Package provider assembles the Pulumi provider for Rancher from its resources and its configuration.
package provider

import (
	"context"
	"sync/atomic"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/middleware/cancel"
	withcontext "github.com/pulumi/pulumi-go-provider/middleware/context"

	rancher2 "github.com/pulumi/pulumi-rancher2"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
)

// Version is the release of the plugin and its SDKs.
var Version = "14.0.0"

// New returns a provider that is yet to be configured.
func New() p.Provider {
	var session atomic.Pointer[engine.Session]
	provider := resources.Catalog().Serve(p.Provider{
		Handshake: func(context.Context, p.HandshakeRequest) (p.HandshakeResponse, error) {
			return p.HandshakeResponse{SupportsAutonamingConfiguration: true, RejectNonUTF8: true}, nil
		},
		GetSchema: func(context.Context, p.GetSchemaRequest) (p.GetSchemaResponse, error) {
			return p.GetSchemaResponse{Schema: rancher2.Schema}, nil
		},
		CheckConfig: checkConfig,
		DiffConfig:  diffConfig,
		Configure: func(_ context.Context, req p.ConfigureRequest) error {
			configured, err := newSession(req.Args)
			session.Store(configured)
			return err
		},
	})
	return cancel.Wrap(withcontext.Wrap(provider, func(ctx context.Context) context.Context {
		return engine.WithSession(ctx, session.Load())
	}))
}
