package machines_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
)

var oceanToken = Props{"digitaloceanCredentialConfig": Props{"accessToken": "made-up-token"}}

func TestACredentialOutlivesAClustersSnapshots(t *testing.T) {
	stories.InFakeTime(t, func(s *providertest.Stack) {
		credential := s.Create("CloudCredential", Props{"s3CredentialConfig": awsKeys})
		cluster := s.Create("ClusterV2", stories.Custom(s, Props{
			"rkeConfig.etcd.s3Config": Props{"endpoint": "s3.example.com", "bucket": "snapshots", "cloudCredentialName": credential.ID},
		}))

		require.ErrorContains(s.T, credential.Destroy(), "still needed by the S3 snapshots of the cluster edge. Replace or remove")

		cluster.MustUp(stories.Custom(s, nil))
		require.NoError(s.T, credential.Destroy())
	})
}

func TestACredentialWaitsForTheMachinesOfADroppedPool(t *testing.T) {
	s := stories.OnSandbox(t)
	credential := s.Create("CloudCredential", oceanToken)
	inputs, _ := stories.RealPools(s, Props{stories.Workers + ".cloudCredentialSecretName": credential.ID, stories.Servers + ".workerRole": true})
	cluster := s.Create("ClusterV2", inputs)
	s.Sandbox.Settle()
	s.Sandbox.HoldFinalizer("edge-workers")
	cluster.MustUp(stories.Edited(inputs, Props{"rkeConfig.machinePools": []any{providertest.PropsOf(cluster.In().At(stories.Servers).AsMap())}}))

	require.NoError(t, s.Meanwhile(credential.Destroy, "still needed by the machine edge-workers-", func() { s.Sandbox.ReleaseFinalizer("edge-workers") }))
}

func TestAUserWhoCannotSeeWhatNeedsACredentialIsWarned(t *testing.T) {
	s := stories.OnSandbox(t).AsStandardUser()
	credential := s.Create("CloudCredential", Props{"s3CredentialConfig": awsKeys})

	require.NoError(t, credential.Destroy())
	require.Contains(t, s.Log.Warnings(), "may not see whether the S3 snapshots of other users' clusters still needed the credential")
}
