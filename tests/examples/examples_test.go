// Package examples_test runs the programs under examples/ through the Pulumi engine.
package examples_test

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// harmless is what a real server can make with no nodes, without reaching another host, and without
// changing for its other users. A RoleTemplate is not among them: its deletion waits for every cluster.
var harmless = []string{
	"Certificate", "CloudCredential", "ClusterProxyConfigV2", "ClusterRoleTemplateBinding", "ClusterSync", "ClusterV2", "ConfigMapV2",
	"CustomUserToken", "FleetWorkspace", "GlobalRole", "GlobalRoleBinding", "Kubeconfig", "MachineConfigV2", "Manifest", "Namespace",
	"PodSecurityAdmissionConfigurationTemplate", "Project", "ProjectRoleTemplateBinding", "Registry", "Secret",
	"SecretV2", "StorageClassV2", "Token", "User",
}

// fewestPrograms is a little under what the reference and the guides show.
const fewestPrograms = 110

func TestProgramsOnTheSandbox(t *testing.T) {
	t.Parallel()
	if harness.Real() {
		t.Skip("a real server was asked for")
	}
	ran := tally.AtLeast(t, fewestPrograms, "programs")
	batches := map[string][]program{}
	for _, p := range findPrograms(t) {
		batch, _, _ := strings.Cut(p.folder, "/")
		if p.usesAny("Bootstrap") { // it changes the server's login
			batch = p.folder
		} else if p.isLookup {
			batch = "lookups"
		}
		batches[batch] = append(batches[batch], p)
	}
	for name, programs := range batches {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var flags []string
			if programs[0].usesAny("Bootstrap") {
				flags = append(flags, "--first-login")
			}
			sandbox, values := harness.StartSandbox(t, flags...), configValues(t)
			values["initialPassword"], values["rancherPassword"] = sandbox.Password, sandbox.Password
			values["rancherUrl"] = sandbox.URL
			if programs[0].isLookup {
				var existing program
				existing.provide(t, "testdata/existing.yaml")
				existing.stack(t, sandbox.Env(), values).Up()
			}
			all := merge(t, programs)
			if all.needsRunningCluster() {
				sandbox.Must(http.MethodPut, "/sandbox/agents/running", nil)
				all.provide(t, "testdata/running-cluster.yaml")
			}
			lifecycle(t, sandbox.Env(), all, values)
			ran.Add(len(programs))
		})
	}
}

func TestProgramsOnARealServer(t *testing.T) {
	if !harness.Real() {
		t.Skip("RANCHER_ACCEPTANCE is not set")
	}
	var applied, previewed []program
	for _, p := range findPrograms(t) {
		doesHarm := strings.Contains(p.source, "adoptExisting") || slices.ContainsFunc(p.uses(), func(name string) bool {
			return !strings.HasPrefix(name, "get") && !slices.Contains(harmless, name)
		})
		switch {
		case p.needsRunningCluster(), p.isLookup, p.usesAny("Bootstrap", "getChartVersions"), p.Config["rancherUrl"].Type != "":
			t.Log("not run:", p.folder)
		case doesHarm, strings.Contains(p.source, "machinePools"), p.usesAny("ClusterV2") && p.usesAny("ClusterSync"):
			t.Log("previewed:", p.folder)
			previewed = append(previewed, p)
		default:
			t.Log("applied:", p.folder)
			applied = append(applied, p)
		}
	}
	env := harness.AnyServer(t).Env()
	ran := tally.AtLeast(t, fewestPrograms/3, "programs")
	t.Run("previewed", func(t *testing.T) {
		assert.NotEmpty(t, merge(t, previewed).stack(t, env, configValues(t)).Preview().Changes())
		ran.Add(len(previewed))
	})
	t.Run("applied", func(t *testing.T) {
		lifecycle(t, env, merge(t, applied), configValues(t))
		ran.Add(len(applied))
	})
}

func lifecycle(t *testing.T, env harness.Env, p program, values map[string]string) {
	stack := p.stack(t, env, values)
	stack.Preview() // with every output unknown
	defer stack.Destroy()
	stack.Up()
	outputs := stack.Outputs()
	for name := range p.Outputs {
		assert.NotEmpty(t, outputs[name], "the output %s", name)
	}
	assert.Empty(t, stack.Preview("--refresh").Changes())
}

// configValues gives the settings for which a made-up word will not do.
func configValues(t *testing.T) map[string]string {
	t.Helper()
	server := httptest.NewTLSServer(nil) // for its key pair
	server.Close()
	pair := server.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	require.NoError(t, err)
	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]}))
	return map[string]string{
		"certificatePem": certificate,
		"privateKeyPem":  string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})),
		"metadataXml":    `<EntityDescriptor xmlns="urn:oasis:names:tc:SAML:2.0:metadata" entityID="https://login.example.com"/>`,
	}
}
