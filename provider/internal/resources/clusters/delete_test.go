package clusters_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestDeleteWaitsForTheManagementClusterToo(t *testing.T) {
	inFakeTime(t, func(s *Stack) {
		cluster := s.Create("ClusterV2", custom(s, nil))
		id := cluster.Out().String("clusterV1Id")
		s.Sandbox.HoldFinalizer(id)
		cluster.Timeout = 10 * time.Second
		require.ErrorContains(s.T, cluster.Destroy(), "controller.cattle.io/cluster-scoped-gc")
		require.NotEmpty(s.T, cluster.ID)

		s.Sandbox.ReleaseFinalizer(id)
		cluster.Timeout = 0
		require.NoError(s.T, cluster.Destroy())
		require.Empty(s.T, tokensFor(s, "edge"))
	})
}

func TestDestroyGoesThroughAClusterThatIsAlreadyBeingDeleted(t *testing.T) {
	asEachUser(t, destroysThroughADeletion)
}

func destroysThroughADeletion(t *testing.T, s *Stack) {
	credential := s.Create("CloudCredential", Props{"name": s.Name("edge"), "digitaloceanCredentialConfig": Props{"accessToken": "made-up-secret"}})
	inputs, _ := realPools(s, Props{"cloudCredentialSecretName": credential.ID})
	cluster := s.Create("ClusterV2", inputs)
	paths := []string{pathOf(cluster), "/v3/clusters/" + cluster.Out().String("clusterV1Id"), "/v3/cloudcredentials/" + credential.ID}
	if s.Sandbox != nil {
		s.Sandbox.Inject(sandbox.CredentialIndexFault())
	}
	_, err := s.Admin.Delete(t.Context(), paths[0])
	require.NoError(t, err)

	require.NoError(t, s.Destroy())
	for _, path := range paths {
		_, err := s.Admin.Get(t.Context(), path)
		require.Equal(t, http.StatusNotFound, rancher.StatusOf(err), path)
	}
}
