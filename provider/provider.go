// Package provider assembles the Pulumi provider for Rancher from its resources and its configuration.
package provider

import (
	"context"
	"time"

	host "github.com/pulumi/pulumi/sdk/v3/go/pulumi/provider"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	rancher2 "github.com/pulumi/pulumi-rancher2"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
)

// Version is the release of the plugin and its SDKs.
var Version = "14.0.0"

// Serve runs the plugin until Pulumi is done with it.
func Serve(ctx context.Context) error {
	instance := newInstance()
	defer instance.close()
	return protocol.Serve(ctx, instance)
}

// NewServer returns a provider as the gRPC service that Pulumi calls. The host may be nil.
func NewServer(client *host.HostClient) (rpc.ResourceProviderServer, error) {
	return protocol.NewServer(client, newInstance())
}

// New returns a provider that is yet to be configured, as pulumi-go-provider takes it.
func New() protocol.Provider { return protocol.NewProvider(newInstance()) }

// NewPlugin returns a provider without the protocol, for tests that call it in process.
func NewPlugin() protocol.Plugin { return newInstance() }

// instance is one provider, from before its configuration to its logout.
type instance struct{ *engine.Router }

func newInstance() *instance { return &instance{engine.NewRouter(resources.Catalog())} }

func (*instance) Identity() protocol.Identity {
	return protocol.Identity{Name: engine.Package, Version: Version, Schema: rancher2.Schema}
}

// logoutTimeout is under the five seconds that Pulumi gives a plugin to stop.
const logoutTimeout = 4 * time.Second

// close ends the session, if the provider logged in by password.
func (i *instance) close() {
	ctx, stop := context.WithTimeout(context.Background(), logoutTimeout)
	defer stop()
	if session := i.Session.Load(); session != nil {
		_ = session.Close(ctx) // nobody listens any more, and the session expires by itself
	}
}
