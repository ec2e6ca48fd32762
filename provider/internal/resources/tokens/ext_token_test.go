package tokens_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAnExtTokenOnAnOldServerIsNotCalledWrongOrExpired(t *testing.T) {
	const reason = "before Rancher 2.15, a token that starts with ext/"
	for _, version := range []string{"v2.12.12", "v2.13.8", "v2.14.4"} {
		s := providertest.OnSandbox(t, sandbox.Options{Version: version})
		token, cluster := s.Create("Token", nil), s.Create("ClusterV2", custom(s, nil))
		ext := s.ExtToken()
		s.Configure(Props{"tokenKey": ext})
		s.Create("Project", Props{"clusterId": "local"})

		_, lookup := s.Invoke("getClusterV2", Props{"name": "edge", "generateKubeConfig": true})
		for _, err := range []error{token.Refresh(), token.Destroy(), cluster.Refresh(), lookup, s.Resource("Token", "new").Up(nil)} {
			require.ErrorContains(t, err, reason)
			require.NotContains(t, err.Error(), "expired")
		}
		require.NoError(t, cluster.Destroy())
		require.Contains(t, s.Log.Warnings(), tokensFor(s, "edge")[0])

		s.Configure(Props{"tokenKey": ext + "x"})
		require.ErrorContains(t, token.Refresh(), "wrong, disabled or expired")
	}
}
