// Package acceptance drives the provider through the real Pulumi engine: on a sandbox, or with
// `make acceptance` on the Rancher at RANCHER_URL.
//
// It leaves a real server's admin account alone, unless RANCHER_FIRST_PASSWORD gives the password of a new
// server. Then the main job starts with Bootstrap, which appends "-changed" to that password.
package acceptance

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"
	"text/template"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

const (
	clusters = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"
	// finalizer is another party's, which Rancher leaves in place.
	finalizer = "example.com/backup"
)

type object = map[string]any

// job is the main job on a server. Its exported fields fill in testdata/main-job.yaml.
type job struct {
	FirstPassword, ServerURL string
	Pools                    bool

	t        *testing.T
	server   harness.Server
	recorder *harness.Recorder
	stack    *harness.Stack
	secrets  map[string]string
	state    map[string]apitype.ResourceV3
}

func newJob(t *testing.T) *job {
	j := &job{t: t, secrets: map[string]string{"awsAccessKey": rand.Text(), "awsSecretKey": rand.Text()}}
	if harness.Real() {
		j.server, j.FirstPassword = harness.AnyServer(t), os.Getenv("RANCHER_FIRST_PASSWORD")
	} else {
		sandbox := harness.StartSandbox(t, "--first-login")
		j.server, j.FirstPassword, j.Pools = sandbox.Server, sandbox.Password, true
	}
	j.ServerURL, j.recorder = j.server.URL, j.server.Record()
	env := j.recorder.Env()
	if j.FirstPassword != "" {
		env = j.recorder.EnvWithoutToken()
		j.secrets["initialPassword"], j.secrets["adminPassword"] = j.FirstPassword, j.FirstPassword+"-changed"
	}
	var program strings.Builder
	require.NoError(t, template.Must(template.ParseFiles("testdata/main-job.yaml")).Execute(&program, j))
	j.stack = newStack(t, env, program.String())
	j.stack.SetSecrets(j.secrets)
	return j
}

// newStack returns a stack that leaves nothing on a real server, even if its test fails.
func newStack(t *testing.T, env harness.Env, program string) *harness.Stack {
	stack := harness.NewStack(t, env, program)
	if harness.Real() {
		t.Cleanup(func() { stack.Destroy() })
	}
	return stack
}

func (j *job) id(name string) string { return string(j.state[name].ID) }

func (j *job) output(name, property string) string {
	text, _ := j.state[name].Outputs[property].(string)
	return text
}

// paths says where the server has each of the job's objects.
func (j *job) paths() map[string]string {
	return map[string]string{
		"aws": "/v3/cloudcredentials/" + j.id("aws"),
		"machines": "/k8s/clusters/local/apis/rke-machine-config.cattle.io/v1/namespaces/fleet-default/amazonec2configs/" +
			j.output("machines", "name"),
		"shop":       clusters + "/" + j.output("shop", "name"),
		"management": "/v3/clusters/" + j.output("shop", "clusterV1Id"),
		"payments":   "/v3/projects/" + j.id("payments"),
		"checkout":   "/k8s/clusters/" + j.output("payments", "clusterId") + "/api/v1/namespaces/" + j.id("checkout"),
	}
}

// uniqueName returns a name that nothing on a shared server has.
func uniqueName(base string) string { return base + "-" + strings.ToLower(rand.Text()[:6]) }
