package sandbox

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

type object = tree.Object

const (
	kube         = "/k8s/clusters/local"
	clustersPath = kube + "/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"
	configMapsAt = kube + "/api/v1/namespaces/default/configmaps"
)

// client talks to a sandbox over TLS, as one user.
type client struct {
	*Server
	t     *testing.T
	http  *http.Client
	token string
}

func start(t *testing.T, options Options) client {
	t.Helper()
	s, err := Start(options)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	roots := x509.NewCertPool()
	require.True(t, roots.AppendCertsFromPEM([]byte(s.CACert)))
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}, DialContext: Dialer((&net.Dialer{}).DialContext),
	}
	return client{s, t, &http.Client{Transport: transport}, s.Token}
}

func (c client) as(token string) client {
	c.token = token
	return c
}

func (c client) open(method, path, body string) (*http.Response, error) {
	r, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	require.NoError(c.t, err)
	if c.token != "" {
		r.Header.Set("Authorization", "Bearer "+c.token)
	}
	if method == http.MethodPatch {
		r.Header.Set("Content-Type", "application/merge-patch+json")
	}
	return c.http.Do(r)
}

type answer struct {
	status            int
	text, contentType string
}

func (c client) try(method, path, body string) (answer, error) {
	response, err := c.open(method, path, body)
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	return answer{response.StatusCode, string(text), response.Header.Get("Content-Type")}, err
}

// want makes a request such as "GET /v3/users", and requires the status.
func (c client) want(status int, request string, body ...string) object {
	c.t.Helper()
	method, path, _ := strings.Cut(request, " ")
	got, err := c.try(method, path, strings.Join(body, ""))
	require.NoError(c.t, err)
	require.Equal(c.t, status, got.status, "%s answered %s", request, got.text)
	return tree.FromJSON(got.text)
}

// cluster makes a ClusterV2, lets it settle, and returns its /v3 ID.
func (c client) cluster(name, spec string) string {
	c.t.Helper()
	c.want(201, "POST "+clustersPath, `{"kind":"Cluster","metadata":{"name":"`, name, `"},"spec":`, spec, `}`)
	c.Settle()
	return tree.Str(c.want(200, "GET "+clustersPath+"/"+name), "status.clusterName")
}

const withPool = `{"kubernetesVersion":"v1.34.3+rke2r1","rkeConfig":{"machinePools":[{"name":"all","quantity":2,"paused":false,
	"etcdRole":true,"machineConfigRef":{"kind":"Amazonec2Config","name":"small"}}]}}`

func TestTheMainJobLeavesNothingBehind(t *testing.T) {
	c := start(t, Options{})
	before := c.Objects()
	credential := tree.Str(c.want(201, "POST /v3/cloudcredentials",
		`{"name":"aws","amazonec2credentialConfig":{"accessKey":"a","secretKey":"b"}}`), "id")
	config := c.want(201, "POST "+kube+"/apis/rke-machine-config.cattle.io/v1/namespaces/fleet-default/amazonec2configs",
		`{"kind":"Amazonec2Config","metadata":{"name":"small"}}`)
	require.Equal(t, "disabled", config["httpProtocolIpv6"])

	id := c.cluster("prod", `{"cloudCredentialSecretName":"`+credential+`",`+withPool[1:])
	cluster := c.want(200, "GET "+clustersPath+"/prod")
	require.True(t, tree.Holds(cluster, "Ready"))
	require.NotContains(t, tree.Children(cluster, "spec.rkeConfig.machinePools")[0], "paused")
	require.Equal(t, "active", c.want(200, "GET /v3/clusters/"+id)["state"])
	require.Len(t, c.want(200, "GET /v3/nodes?clusterId="+id)["data"], 2)
	registration := c.want(200, "GET /v3/clusterregistrationtokens/"+id+":default-token")
	require.Contains(t, registration["nodeCommand"], "--token "+tree.Str(registration, "token"))

	project := tree.Str(c.want(201, "POST /v3/projects", `{"name":"shop","clusterId":"`, id, `"}`), "id")
	c.want(201, "POST /v3/clusters/"+id+"/namespaces", `{"name":"shop","projectId":"`, project, `"}`)
	c.Settle()
	require.Equal(t, project, tree.Annotation(c.want(200, "GET /k8s/clusters/"+id+"/api/v1/namespaces/shop"), core.ProjectKey))

	c.HoldFinalizer("prod")
	c.want(200, "DELETE "+clustersPath+"/prod")
	c.Settle()
	c.want(422, "DELETE /v3/cloudcredentials/"+credential)
	c.ReleaseFinalizer("prod")
	c.Settle()
	c.want(204, "DELETE /v3/cloudcredentials/"+credential)
	require.Equal(t, before, c.Objects())
}

func TestServersThatStartAlikeChangeApart(t *testing.T) {
	snapshot := func(s *Server) map[string]string {
		objects := map[string]string{}
		for _, o := range s.Stored() {
			objects[o.Resource+" "+tree.NamespaceOf(o.Object)+"/"+o.Name] = tree.ToJSON(o.Object)
		}
		return objects
	}
	synctest.Test(t, func(t *testing.T) {
		// The first makes the stock, and the others take it.
		first, edited, last := start(t, Options{InMemory: true}), start(t, Options{InMemory: true}), start(t, Options{InMemory: true})
		before := []map[string]string{snapshot(first.Server), snapshot(last.Server)}

		edits := tally.AtLeast(t, 150, "edits")
		for _, o := range edited.Stored() {
			edits.Add(1)
			edited.Edit(o, `{"metadata": {"labels": {"edited": "true"}}}`)
		}
		for path, body := range map[string]string{
			"/v3/settings/ui-brand": `{"value": "suse"}`, "/v3/features/legacy": `{"value": true}`,
			"/v3/globalroles/user": `{"newUserDefault": false}`, "/v3/githubconfigs/github": `{"enabled": true}`,
		} {
			status, answer := edited.Do(http.MethodPut, path, body)
			require.Equal(t, http.StatusOK, status, answer)
		}
		edited.Settle()

		require.Equal(t, before, []map[string]string{snapshot(first.Server), snapshot(last.Server)})
	})
}

func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		s, err := Start(Options{})
		require.NoError(b, err)
		s.Close()
	}
}
