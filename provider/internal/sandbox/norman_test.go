package sandbox

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

func TestNormanPutMerges(t *testing.T) {
	const project = `{"name":"shop","clusterId":"local","description":"old",
		"labels":{"team":"a","rancher.io/x":"1","cattle.io/y":"1"},
		"containerDefaultResourceLimit":{"limitsCpu":"1","limitsMemory":"1Gi"}}`
	c := start(t, Options{})
	puts := tally.AtLeast(t, 9, "updates")
	for _, tc := range []struct {
		put, path string
		want      any
	}{
		{`{}`, "description", "old"},
		{`{"description":""}`, "description", ""},
		{`{"description":" new\n"}`, "description", "new"},
		{`{"description":null}`, "description", nil},
		{`{"unknown":1}`, "unknown", nil},
		{`{"containerDefaultResourceLimit":{"limitsCpu":"2"}}`, "containerDefaultResourceLimit.limitsMemory", "1Gi"},
		{`{"containerDefaultResourceLimit":{"limitsCpu":null}}`, "containerDefaultResourceLimit.limitsCpu", nil},
		{`{"labels":null}`, "labels.team", "a"},
		{`{"labels":{"b":null,"cattle.io/y":"2","cattle.io/z":"1"}}`, "labels",
			object{"b": "", "cattle.io/y": "1", "cattle.io/creator": "norman"}},
	} {
		id := tree.Str(c.want(201, "POST /v3/projects", project), "id")
		assert.Equal(t, tc.want, tree.Get(c.want(200, "PUT /v3/projects/"+id, tc.put), tc.path), tc.put)
		puts.Add(1)
	}
}

func TestANormanObjectAndItsTwinAreOne(t *testing.T) {
	c := start(t, Options{})
	twin := kube + "/apis/management.cattle.io/v3/features/legacy"
	c.want(200, "PUT /v3/features/legacy", `{"value":true}`)
	assert.True(t, tree.Flag(c.want(200, "GET "+twin), "spec.value"))

	c.want(200, "PATCH "+twin, `{"spec":{"value":null},"metadata":{"labels":{"cattle.io/x":"1"}}}`)
	feature := c.want(200, "GET /v3/features/legacy")
	assert.Equal(t, false, feature["value"], "Norman shows the value in force")
	assert.Equal(t, object{"cattle.io/x": "1"}, feature["labels"])
}

func TestListsComeInPages(t *testing.T) {
	c := start(t, Options{PageSize: 2})
	for i := range 5 {
		c.want(201, "POST /v3/projects", `{"name":"same","clusterId":"local"}`)
		c.want(201, "POST "+configMapsAt, fmt.Sprintf(`{"metadata":{"name":"m%d"}}`, i))
	}
	var sizes []int
	for next := "/v3/projects?name=same&unknown=x"; next != ""; {
		page := c.want(200, "GET "+next)
		sizes, next = append(sizes, len(tree.Items(page, "data"))), strings.TrimPrefix(tree.Str(page, "pagination.next"), c.URL)
	}
	for marker, more := "", true; more; more = marker != "" {
		page := c.want(200, "GET "+configMapsAt+"?limit=500&continue="+marker)
		sizes, marker = append(sizes, len(tree.Items(page, "items"))), tree.Str(page, "metadata.continue")
	}
	assert.Equal(t, []int{2, 2, 1, 2, 2, 1}, sizes)
}

func TestFirstLogin(t *testing.T) {
	c := start(t, Options{FirstLogin: true}).as("")
	login := func(status int, password string) string {
		return tree.Str(c.want(status, "POST /v1-public/login", `{"username":"admin","password":"`, password, `"}`), "token")
	}
	login(401, "wrong")
	session := c.as(login(201, c.Password))
	assert.Equal(t, "true", c.want(200, "GET /v3/settings/first-login")["value"])

	session.want(422, "POST /v3/users?action=changepassword", `{"currentPassword":"`, c.Password, `","newPassword":"short"}`)
	session.want(200, "POST /v3/users?action=changepassword", `{"currentPassword":"`, c.Password, `","newPassword":"long-enough-now"}`)
	login(401, c.Password)
	login(201, "long-enough-now")
	assert.Equal(t, "false", c.want(200, "GET /v3/settings/first-login")["value"])

	session.want(400, "DELETE /v3/tokens/"+strings.Split(session.token, ":")[0])
	session.want(200, "POST /v3/tokens?action=logout")
	session.want(401, "GET /v3/users")
}

func TestTokensAreCappedScopedAndExpire(t *testing.T) {
	c := start(t, Options{})
	token := c.want(201, "POST /v3/tokens", `{"ttl":0,"clusterId":"local"}`)
	require.Equal(t, (90 * 24 * time.Hour).Milliseconds(), tree.Num(token, "ttl"))
	assert.Contains(t, c.Credentials(), strings.Split(tree.Str(token, "token"), ":")[1])

	scoped := c.as(tree.Str(token, "token"))
	scoped.want(200, "GET "+configMapsAt)
	scoped.want(401, "GET /v3/projects")
	c.Advance(90 * 24 * time.Hour)
	scoped.want(401, "GET "+configMapsAt)
	assert.Equal(t, true, c.want(200, "GET /v3/tokens/"+tree.Str(token, "id"))["expired"])
}

func TestACredentialNeedsAnActiveDriver(t *testing.T) {
	const credential = `{"name":"cloud","openstackcredentialConfig":{"password":"secret"}}`
	c := start(t, Options{})
	c.want(422, "POST /v3/cloudcredentials", credential)
	c.want(404, "GET /v3/schemas/openstackcredentialconfig")

	c.want(200, "POST /v3/nodedrivers/openstack?action=activate")
	c.Settle()
	c.want(200, "GET /v3/schemas/openstackcredentialconfig")
	id := tree.Str(c.want(201, "POST /v3/cloudcredentials", credential), "id")
	c.want(422, "PUT /v3/cloudcredentials/"+id, `{"name":"renamed"}`)
	secret := c.want(200, "GET "+kube+"/api/v1/namespaces/"+strings.Replace(id, ":", "/secrets/", 1))
	assert.Equal(t, "secret", tree.Decode(tree.Get(secret, "data.openstackcredentialConfig-password")))
}

func TestAProjectsSecretReachesItsNamespacesAndGoesWithIt(t *testing.T) {
	c := start(t, Options{})
	project := tree.Str(c.want(201, "POST /v3/projects", `{"name":"shop","clusterId":"local"}`), "id")
	c.want(201, "POST /v3/clusters/local/namespaces", `{"name":"shop","projectId":"`, project, `"}`)
	id := tree.Str(c.want(201, "POST /v3/projects/"+project+"/secrets", `{"name":"db","data":{"a":"Yg=="}}`), "id")
	c.Settle()
	assert.Equal(t, "Yg==", tree.Str(c.want(200, "GET "+kube+"/api/v1/namespaces/shop/secrets/db"), "data.a"))

	c.want(204, "DELETE /v3/projects/"+project+"/secrets/"+id)
	c.want(404, "GET "+kube+"/api/v1/namespaces/shop/secrets/db")
	c.want(200, "DELETE /v3/projects/"+project)
	c.Settle()
	c.want(404, "GET /v3/clusters/local/namespaces/shop")
}

func BenchmarkLookupAmongTenThousand(b *testing.B) {
	s, err := Start(Options{})
	require.NoError(b, err)
	defer s.Close()
	for i := range 10_000 {
		s.Do("POST", "/v3/projects", object{"name": fmt.Sprint("team-", i), "clusterId": kinds.Local})
	}
	s.Settle()
	for b.Loop() {
		_, found := s.Do("GET", "/v3/projects?clusterId=local&name=team-77", nil)
		require.Len(b, found["data"], 1)
	}
}
