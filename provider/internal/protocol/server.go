package protocol

import (
	"context"
	"fmt"
	"runtime/debug"

	p "github.com/pulumi/pulumi-go-provider"
	host "github.com/pulumi/pulumi/sdk/v3/go/pulumi/provider"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Serve runs a plugin until Pulumi is done with it.
func Serve(ctx context.Context, plugin Plugin) error {
	return host.MainContext(ctx, plugin.Identity().Name, func(client *host.HostClient) (rpc.ResourceProviderServer, error) {
		return NewServer(client, plugin)
	})
}

// NewServer returns a plugin as the gRPC service that Pulumi calls. The host may be nil.
func NewServer(client *host.HostClient, plugin Plugin) (rpc.ResourceProviderServer, error) {
	identity := plugin.Identity()
	inner, err := p.RawServer(identity.Name, identity.Version, NewProvider(plugin))(client)
	return server{inner, plugin}, err
}

// server adds what pulumi-go-provider lacks: the naming options of Check, the List call, and a panic that
// fails one resource rather than every operation under way.
type server struct {
	rpc.ResourceProviderServer
	plugin Plugin
}

type namingKey struct{}

func (s server) Check(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	ctx = context.WithValue(ctx, namingKey{}, Naming{
		Seed:     req.GetRandomSeed(),
		Proposed: req.GetAutonaming().GetProposedName(),
		Disabled: req.GetAutonaming().GetMode() == rpc.CheckRequest_AutonamingOptions_DISABLE,
	})
	return guard(ctx, req, s.ResourceProviderServer.Check)
}

func (s server) Diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return guard(ctx, req, s.ResourceProviderServer.Diff)
}

func (s server) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	return guard(ctx, req, s.ResourceProviderServer.Create)
}

func (s server) Read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	return guard(ctx, req, s.ResourceProviderServer.Read)
}

func (s server) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	return guard(ctx, req, s.ResourceProviderServer.Update)
}

func (s server) Delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	return guard(ctx, req, s.ResourceProviderServer.Delete)
}

func (s server) Invoke(ctx context.Context, req *rpc.InvokeRequest) (*rpc.InvokeResponse, error) {
	return guard(ctx, req, s.ResourceProviderServer.Invoke)
}

func guard[Request, Response any](ctx context.Context, req Request, call func(context.Context, Request) (Response, error)) (_ Response, err error) {
	defer RecoverInto(&err)
	return call(ctx, req)
}

// RecoverInto turns a panic into an error, so that it does not end the plugin. Defer it directly.
func RecoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("this is a bug in the provider: %v\n%s", cause, debug.Stack())
	}
}
