package clusters_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestEmptyValuesThatTheDefinitionRefusesAreLeftOut(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := providertest.Props{
		"name": "shop", "fleetNamespace": "", "kubernetesVersion": "v1.34.3+rke2r1",
		"webhookDeploymentCustomization": providertest.Props{"replicaCount": 0},
		"rkeConfig": providertest.Props{
			"machinePoolDefaults": []providertest.Props{{"hostnameLengthLimit": 0}},
			"registries": providertest.Props{"configs": []providertest.Props{
				{"hostname": "registry.example.com", "insecure": true, "caBundle": ""}, {"hostname": "mirror.example.com", "caBundle": "\n"},
			}},
		},
	}

	s.Create("ClusterV2", inputs).MustRefresh().MustBeClean(inputs)

	body := s.Changes()[0].Body
	require.Contains(t, body, `"registry.example.com":{"insecureSkipVerify":true}`)
	require.NotRegexp(t, "caBundle|replicaCount|hostnameLengthLimit", body)
}
