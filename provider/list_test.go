package provider

import (
	"context"
	"net/http"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

// listReply gathers one call's stream.
type listReply struct {
	grpc.ServerStream
	ids, names []string
	next       string
	computed   bool
}

func (*listReply) Context() context.Context { return context.Background() }

func (r *listReply) Send(response *rpc.ListResponse) error {
	if result := response.GetResult(); result != nil {
		r.ids, r.names = append(r.ids, result.GetId()), append(r.names, result.GetName())
	}
	r.next, r.computed = response.GetContinuation().GetContinuationToken(), response.GetComputed() != nil
	return nil
}

func TestList(t *testing.T) {
	sandbox := startSandbox(t)
	for _, name := range []string{"c", "a", "b"} {
		status, _ := sandbox.Do(http.MethodPost, "/k8s/clusters/local/api/v1/namespaces/default/secrets", map[string]any{"metadata": map[string]any{"name": name}})
		require.Equal(t, http.StatusCreated, status)
	}
	service, err := protocol.NewServer(nil, configured(t, texts{"tokenKey": sandbox.Token}))
	require.NoError(t, err)
	list := func(kind string, query map[string]any, req *rpc.ListRequest) (*listReply, error) {
		req.Token = string(engine.Token(kind))
		req.Query, err = structpb.NewStruct(query)
		require.NoError(t, err)
		reply := &listReply{}
		return reply, service.List(req, reply)
	}
	secrets := func(query map[string]any, req *rpc.ListRequest) *listReply {
		reply, err := list("SecretV2", query, req)
		require.NoError(t, err)
		return reply
	}
	local := map[string]any{"clusterId": "local"}

	all := secrets(local, &rpc.ListRequest{})
	require.Equal(t, []string{"local.default/a", "local.default/b", "local.default/c"}, all.ids)
	require.Empty(t, all.next)
	require.Equal(t, []string{"b"}, secrets(map[string]any{"clusterId": "local", "name": "b"}, &rpc.ListRequest{}).names)

	first := secrets(local, &rpc.ListRequest{PageSize: 2})
	require.Equal(t, []string{"a", "b"}, first.names)
	second := secrets(local, &rpc.ListRequest{PageSize: 2, ContinuationToken: first.next})
	require.Equal(t, []string{"c"}, second.names)
	require.Empty(t, second.next)

	limited := secrets(local, &rpc.ListRequest{Limit: 2, PageSize: 2})
	require.Equal(t, []string{"a", "b"}, limited.names)
	require.Empty(t, limited.next)

	require.True(t, secrets(map[string]any{"clusterId": plugin.UnknownStringValue}, &rpc.ListRequest{}).computed)

	_, err = list("SecretV2", nil, &rpc.ListRequest{})
	require.ErrorContains(t, err, "clusterId")
	_, err = list("Bootstrap", nil, &rpc.ListRequest{})
	require.ErrorContains(t, err, "cannot be listed")
}
