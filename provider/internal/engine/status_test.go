package engine_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestNoStatusOutlivesItsOperation(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})

	s.Sandbox.Inject(sandbox.Fault{Method: http.MethodPost, Path: "configmaps", Status: http.StatusTooManyRequests})
	s.Create("ConfigMapV2", providertest.Props{"clusterId": "local", "name": "settings", "data": providertest.Props{"a": "1"}})
	require.Contains(t, s.Log.All(), "retrying POST")
	require.Empty(t, s.Log.Last(), "after a retry")

	cluster := s.Create("ClusterV2", providertest.Props{"name": "edge", "kubernetesVersion": "v1.34.3+rke2r1"})
	s.Sandbox.HoldFinalizer("edge")
	// With no watch, it is a 404 that ends the wait.
	s.Sandbox.Inject(sandbox.Fault{Path: "watch=", Status: http.StatusForbidden, Times: -1})
	require.NoError(t, s.Meanwhile(cluster.Destroy, "waiting for deletion", func() { s.Sandbox.ReleaseFinalizer("edge") }))
	require.Empty(t, s.Log.Last(), "after a deletion")
}
