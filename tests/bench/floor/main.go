// Command floor is a provider with no logic, for the benchmark's workload only. It sends the fewest requests
// that the job needs, and neither validates, compares, retries nor looks at what it reads.
package main

import (
	"context"
	"log"
	"net/http"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/provider"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
)

func main() {
	if err := provider.Main("rancher2", func(*provider.HostClient) (rpc.ResourceProviderServer, error) { return floor{}, nil }); err != nil {
		log.Fatal(err)
	}
}

type floor struct {
	rpc.UnimplementedResourceProviderServer
}

func (floor) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{Version: "1.0.0"}, nil
}

func (floor) Configure(context.Context, *rpc.ConfigureRequest) (*rpc.ConfigureResponse, error) {
	return &rpc.ConfigureResponse{}, nil
}

func (floor) Check(_ context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	return &rpc.CheckResponse{Inputs: req.GetNews()}, nil
}

// Diff leaves the comparison to the engine.
func (floor) Diff(context.Context, *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	return &rpc.DiffResponse{Changes: rpc.DiffResponse_DIFF_UNKNOWN}, nil
}

func (floor) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	target := locate(req.GetUrn(), "", req.GetProperties().AsMap())
	created, err := send(ctx, http.MethodPost, target.createAt, target.body)
	if created.ID == "" {
		created.ID = created.Metadata.Name
	}
	return &rpc.CreateResponse{Id: created.ID, Properties: req.GetProperties()}, err
}

func (floor) Read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	_, err := send(ctx, http.MethodGet, locate(req.GetUrn(), req.GetId(), req.GetInputs().AsMap()).path(), nil)
	return &rpc.ReadResponse{Id: req.GetId(), Properties: req.GetProperties(), Inputs: req.GetInputs()}, err
}

func (floor) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	target := locate(req.GetUrn(), req.GetId(), req.GetNews().AsMap())
	_, err := send(ctx, http.MethodPatch, target.path(), target.body)
	return &rpc.UpdateResponse{Properties: req.GetNews()}, err
}

// Delete waits until the object is gone, as the job demands.
func (floor) Delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	target := locate(req.GetUrn(), req.GetId(), req.GetProperties().AsMap())
	if target.watchAt != "" {
		if err := watchDeletions(ctx, target.watchAt); err != nil {
			return nil, err
		}
	}
	left, err := send(ctx, http.MethodDelete, target.path(), nil)
	if err == nil && left.Metadata.DeletionTimestamp != "" {
		select {
		case <-deletionOf(left.Metadata.UID):
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return &emptypb.Empty{}, err
}

func kindOf(urn string) string { return resource.URN(urn).Type().Name().String() }
