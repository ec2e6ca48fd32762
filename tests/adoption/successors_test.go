package adoption_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

func TestTheSuccessorsOfRetiredResourcesRun(t *testing.T) {
	t.Parallel()
	sandbox := harness.StartSandbox(t)
	stack := harness.NewFolder(t, sandbox.Env())
	stack.LinkPlugin()
	stack.CopyExample("examples/migrating")
	stack.SetSecrets(map[string]string{"awsAccessKey": "MADEUPACCESSKEY", "awsSecretKey": "made-up-secret"})

	stack.Up()

	resources := stack.Resources()
	var cluster struct {
		Spec struct {
			DefaultPodSecurityAdmissionConfigurationTemplateName string
			RKEConfig                                            struct {
				Etcd struct{ S3 struct{ Bucket string } }
			}
		}
	}
	shop := resources["shop"].Outputs["name"].(string)
	sandbox.Get("/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/"+shop, &cluster)
	assert.Equal(t, resources["baseline"].ID.String(), cluster.Spec.DefaultPodSecurityAdmissionConfigurationTemplateName)
	assert.Equal(t, "shop-backups", cluster.Spec.RKEConfig.Etcd.S3.Bucket)
	for _, app := range []string{"demo", "monitoring", "notifiers", "logging"} {
		assert.Equal(t, "deployed", resources[app].Outputs["status"], app)
	}
	assert.Empty(t, stack.Preview("--refresh").Changes())
}
