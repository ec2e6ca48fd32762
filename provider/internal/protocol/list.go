package protocol

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
)

// List answers Pulumi's call for the import IDs of one type's objects.
func (s server) List(req *rpc.ListRequest, stream grpc.ServerStreamingServer[rpc.ListResponse]) error {
	responses, err := guard(stream.Context(), req, s.list)
	for _, response := range responses {
		if err := stream.Send(response); err != nil {
			return err
		}
	}
	return err
}

func (s server) list(ctx context.Context, req *rpc.ListRequest) ([]*rpc.ListResponse, error) {
	query, err := plugin.UnmarshalProperties(req.GetQuery(), plugin.MarshalOptions{KeepUnknowns: true, SkipNulls: true})
	if err != nil {
		return nil, err
	}
	if query.ContainsUnknowns() {
		return []*rpc.ListResponse{{Response: &rpc.ListResponse_Computed_{Computed: &rpc.ListResponse_Computed{}}}}, nil
	}
	found, err := s.plugin.List(ctx, tokens.Type(req.GetToken()), resource.FromResourcePropertyMap(query))
	if err != nil {
		return nil, err
	}
	return page(found, req), nil
}

// page continues after the last ID that was sent, so an object that comes or goes between pages shifts no other.
func page(found []Listed, req *rpc.ListRequest) (responses []*rpc.ListResponse) {
	if limit := req.GetLimit(); limit > 0 {
		found = found[:min(int64(len(found)), limit)]
	}
	found = slices.DeleteFunc(found, func(f Listed) bool { return f.ID <= req.GetContinuationToken() })
	for i, object := range found {
		if i > 0 && int64(i) == req.GetPageSize() {
			next := &rpc.ListResponse_Continuation{ContinuationToken: found[i-1].ID}
			return append(responses, &rpc.ListResponse{Response: &rpc.ListResponse_Continuation_{Continuation: next}})
		}
		result := &rpc.ListResponse_Result{Id: object.ID, Name: object.Name}
		responses = append(responses, &rpc.ListResponse{Response: &rpc.ListResponse_Result_{Result: result}})
	}
	return responses
}
