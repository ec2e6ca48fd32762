package hosted_test

import (
	"testing"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	Props = providertest.Props
	Stack = providertest.Stack
)

// onSandbox is for a story that needs an agent or a cloud to answer.
func onSandbox(t *testing.T) *Stack {
	t.Parallel()
	return providertest.OnSandbox(t, sandbox.Options{})
}

func live(s *Stack, cluster *providertest.Resource) rancher.Object {
	return s.Get("/v3/clusters/" + cluster.ID)
}

// edit changes a cluster as the UI would.
func edit(s *Stack, cluster *providertest.Resource, change Props) {
	s.Edit("/v3/clusters/"+cluster.ID, change.With(Props{"name": cluster.Out().String("name")}))
}

func eksBlock(s *Stack) Props {
	credential := s.Create("CloudCredential", Props{"amazonec2CredentialConfig": Props{"accessKey": "MADEUPACCESSKEY", "secretKey": "made-up-secret"}})
	return Props{"cloudCredentialId": credential.ID, "region": "eu-west-1", "kubernetesVersion": "1.33"}
}

// onEKS declares a cluster that does not wait for a cloud, since a real test server has none.
func onEKS(s *Stack, block Props) Props {
	return Props{"name": s.Name("shop"), "waitFor": "created", "eksConfigV2": block}
}
