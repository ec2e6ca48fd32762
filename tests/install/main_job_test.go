package install

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const (
	shop          = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters/shop"
	adminPassword = "a-new-admin-password"
	awsSecretKey  = "a-secret-key"
)

// deploysTheMainJob holds the example of every language to the same result.
func deploysTheMainJob(t *testing.T, s *harness.Stack, sandbox harness.Sandbox) {
	t.Helper()
	s.Deploy()

	admin, state := sandbox.LogIn("admin", adminPassword), s.Resources()
	clusterID, machines := state["shop"].Outputs["clusterV1Id"].(string), state["machines"].Outputs["name"].(string)

	type pool struct {
		Name                                   string
		Quantity                               int
		ControlPlaneRole, EtcdRole, WorkerRole bool
		MachineConfigRef                       struct{ Name string }
	}
	var cluster struct {
		Spec struct {
			CloudCredentialSecretName string
			RKEConfig                 struct {
				MachineGlobalConfig map[string]any
				MachinePools        []pool
			}
		}
	}
	admin.Get(shop, &cluster)
	config := struct{ Name string }{machines}
	assert.EqualValues(t, state["aws"].ID, cluster.Spec.CloudCredentialSecretName)
	assert.Equal(t, map[string]any{"cni": "calico", "tls-san": []any{machines + ".example.com"}},
		cluster.Spec.RKEConfig.MachineGlobalConfig)
	assert.Equal(t, []pool{
		{Name: "control-plane", Quantity: 3, ControlPlaneRole: true, EtcdRole: true, MachineConfigRef: config},
		{Name: "workers", Quantity: 2, WorkerRole: true, MachineConfigRef: config},
	}, cluster.Spec.RKEConfig.MachinePools)

	var project struct {
		ResourceQuota struct{ Limit map[string]any }
	}
	admin.Get("/v3/projects/"+string(state["payments"].ID), &project)
	assert.Equal(t, "16Gi", project.ResourceQuota.Limit["limitsMemory"])

	var namespace struct{ ProjectID string }
	admin.Get("/v3/clusters/"+clusterID+"/namespaces/"+string(state["checkout"].ID), &namespace)
	assert.EqualValues(t, state["payments"].ID, namespace.ProjectID)

	outputs, stored := s.Outputs(), s.Stored()
	require.Contains(t, outputs["kubeconfig"], "/k8s/clusters/"+clusterID)
	require.Contains(t, outputs["joinCommand"], "system-agent-install.sh")
	for _, credential := range append(sandbox.Credentials(), adminPassword, awsSecretKey, "current-context", "system-agent-install.sh") {
		assert.False(t, strings.Contains(stored, credential), "%s is in state", credential)
	}
}
