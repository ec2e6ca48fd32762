// Package provider assembles the Pulumi provider for Rancher from its resources and its configuration.
package provider

import (
	"context"
	"sync/atomic"
	"time"

	p "github.com/pulumi/pulumi-go-provider"
	"github.com/pulumi/pulumi-go-provider/middleware/cancel"
	withcontext "github.com/pulumi/pulumi-go-provider/middleware/context"

	rancher2 "github.com/pulumi/pulumi-rancher2"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
)

// Version is the release of the plugin and its SDKs.
var Version = "14.0.0"

// instance is one provider, from before its configuration to its logout.
type instance struct {
	catalog engine.Catalog
	session atomic.Pointer[engine.Session]
}

func newInstance() *instance { return &instance{catalog: resources.Catalog()} }

// New returns a provider that is yet to be configured.
func New() p.Provider { return newInstance().provider() }

func (i *instance) provider() p.Provider {
	provider := i.catalog.Serve(p.Provider{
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
			i.session.Store(configured)
			return err
		},
	})
	return cancel.Wrap(withcontext.Wrap(provider, i.inSession))
}

func (i *instance) inSession(ctx context.Context) context.Context {
	return engine.WithSession(ctx, i.session.Load())
}

// logoutTimeout is under the five seconds that Pulumi gives a plugin to stop.
const logoutTimeout = 4 * time.Second

// close ends the session, if the provider logged in by password.
func (i *instance) close() {
	ctx, stop := context.WithTimeout(context.Background(), logoutTimeout)
	defer stop()
	if session := i.session.Load(); session != nil && session.Client != nil {
		_ = session.Client.Close(ctx) // nobody listens any more, and the session expires by itself
	}
}
