package protocol_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil/rpcerror"
	"github.com/pulumi/pulumi/sdk/v3/go/property"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

const urn = "urn:pulumi:test::test::sample:index:Thing::thing"

// plugin answers the calls that a test gives it. Any other call panics.
type plugin struct {
	protocol.Plugin
	checked *protocol.Request
	diff    protocol.Diff
	create  func(context.Context) (protocol.Result, error)
}

func (plugin) Identity() protocol.Identity {
	return protocol.Identity{Name: "sample", Version: "1.0.0"}
}

func (p plugin) Check(_ context.Context, req protocol.Request) (protocol.Checked, error) {
	*p.checked = req
	return protocol.Checked{Failures: []protocol.Failure{{Reason: "name: is too long"}}}, nil
}

func (p plugin) Diff(context.Context, protocol.Request) (protocol.Diff, error) { return p.diff, nil }

func (p plugin) Create(ctx context.Context, _ protocol.Request) (protocol.Result, error) {
	return p.create(ctx)
}

func serve(t *testing.T, p plugin) rpc.ResourceProviderServer {
	server, err := protocol.NewServer(nil, p)
	require.NoError(t, err)
	return server
}

func TestNamingOptionsReachCheckAndItsFailuresComeBack(t *testing.T) {
	var got protocol.Request
	response, err := serve(t, plugin{checked: &got}).Check(t.Context(), &rpc.CheckRequest{
		Urn: urn, RandomSeed: []byte{7},
		Autonaming: &rpc.CheckRequest_AutonamingOptions{ProposedName: "dev-thing", Mode: rpc.CheckRequest_AutonamingOptions_DISABLE},
	})
	require.NoError(t, err)
	require.Equal(t, protocol.Naming{Seed: []byte{7}, Proposed: "dev-thing", Disabled: true}, got.Naming)
	require.Equal(t, "name: is too long", response.GetFailures()[0].GetReason())
}

func TestADiffIsDetailed(t *testing.T) {
	response, err := serve(t, plugin{diff: protocol.Diff{DeleteFirst: true, Changes: map[string]protocol.Change{
		"pools[1]": {Kind: protocol.Add}, "name": {Kind: protocol.Update, Replace: true}, "token": {Kind: protocol.Update, OfOutput: true},
	}}}).Diff(t.Context(), &rpc.DiffRequest{Urn: urn})
	require.NoError(t, err)
	require.Equal(t, []string{"name"}, response.GetReplaces())
	require.True(t, response.GetDeleteBeforeReplace())
	require.Equal(t, rpc.PropertyDiff_ADD, response.GetDetailedDiff()["pools[1]"].GetKind())
	require.True(t, response.GetDetailedDiff()["pools[1]"].GetInputDiff())
	require.False(t, response.GetDetailedDiff()["token"].GetInputDiff())

	for resumes, want := range map[bool]rpc.DiffResponse_DiffChanges{true: rpc.DiffResponse_DIFF_SOME, false: rpc.DiffResponse_DIFF_NONE} {
		response, err := serve(t, plugin{diff: protocol.Diff{Resumes: resumes}}).Diff(t.Context(), &rpc.DiffRequest{Urn: urn})
		require.NoError(t, err)
		require.Equal(t, want, response.GetChanges())
	}
}

func TestAPartialResultReachesPulumiBesideItsError(t *testing.T) {
	_, err := serve(t, plugin{create: func(context.Context) (protocol.Result, error) {
		return protocol.Result{ID: "made", Outputs: property.Map{}.Set("name", property.New("a")), Partial: true}, errors.New("not ready")
	}}).Create(t.Context(), &rpc.CreateRequest{Urn: urn})
	partial := rpcerror.Convert(err).Details()[0].(*rpc.ErrorResourceInitFailed)
	require.Equal(t, "made", partial.GetId())
	require.Equal(t, []string{"not ready"}, partial.GetReasons())
	require.Equal(t, map[string]any{"name": "a"}, partial.GetProperties().AsMap())
}

func TestATimeoutOrCtrlCEndsACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := serve(t, plugin{create: func(ctx context.Context) (protocol.Result, error) {
			<-ctx.Done()
			return protocol.Result{}, ctx.Err()
		}})
		started := time.Now()
		_, err := server.Create(t.Context(), &rpc.CreateRequest{Urn: urn, Timeout: 90})
		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.Equal(t, 90*time.Second, time.Since(started))

		time.AfterFunc(time.Second, func() { _, _ = server.Cancel(t.Context(), nil) })
		_, err = server.Create(t.Context(), &rpc.CreateRequest{Urn: urn})
		require.ErrorIs(t, err, context.Canceled)
	})
}

func TestAPanicFailsOneCall(t *testing.T) {
	var err error
	require.NotPanics(t, func() { _, err = serve(t, plugin{}).Delete(t.Context(), &rpc.DeleteRequest{Urn: urn}) })
	require.ErrorContains(t, err, "this is a bug in the provider")
}
