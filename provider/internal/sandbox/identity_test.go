package sandbox

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

const uuidPattern = `^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`

func TestEachServerHasAnInstallUUIDThatAnyUserReads(t *testing.T) {
	// In fake time both start in the same second, and so share their stock.
	synctest.Test(t, func(t *testing.T) {
		read := func() string {
			c := start(t, Options{InMemory: true})
			defer c.http.CloseIdleConnections()
			c.as("").want(401, "GET /v3/settings/install-uuid")
			return tree.Str(c.as(c.AddUser("dev").Token).want(200, "GET /v3/settings/install-uuid"), "value")
		}
		first, second := read(), read()
		assert.Regexp(t, uuidPattern, first)
		assert.NotEqual(t, first, second)
	})
}

// assertOwnUIDs checks that each object has a UID, and that no two share one.
func assertOwnUIDs(t *testing.T, all []Stored) {
	t.Helper()
	require.NotEmpty(t, all)
	owners := map[string]string{}
	for _, o := range all {
		uid, name := uidOf(o.Object), o.Resource+" "+o.Name
		assert.NotEmpty(t, uid, name)
		assert.Empty(t, owners[uid], "shares its UID with %s", name)
		owners[uid] = name
	}
}

func TestAnObjectThatIsMadeAgainHasANewUID(t *testing.T) {
	c, apis := start(t, Options{}), tally.AtLeast(t, 3, "APIs")
	for _, tc := range []struct{ collection, id, body string }{
		{configMapsAt, "a", `{"metadata":{"name":"a","uid":"chosen"}}`},
		{"/v1/configmaps", "default/b", `{"metadata":{"name":"b","namespace":"default"}}`},
		{"/v3/clusters/local/namespaces", "c", `{"name":"c","uuid":"chosen"}`},
	} {
		first := uidOf(c.want(201, "POST "+tc.collection, tc.body))
		assert.Regexp(t, uuidPattern, first)
		assert.Equal(t, first, uidOf(c.want(200, "GET "+tc.collection+"/"+tc.id)))
		c.Do("DELETE", tc.collection+"/"+tc.id, nil)
		c.Settle()
		assert.NotEqual(t, first, uidOf(c.want(201, "POST "+tc.collection, tc.body)))
		apis.Add(1)
	}
}

func TestADeleteHonoursItsPreconditions(t *testing.T) {
	const path = configMapsAt + "/a"
	c := start(t, Options{})
	uid := uidOf(c.want(201, "POST "+configMapsAt, `{"metadata":{"name":"a"}}`))
	refusal := c.want(409, "DELETE "+path, `{"preconditions":{"uid":"other"}}`)
	assert.Equal(t, "Conflict", refusal["reason"])
	assert.Equal(t, `Operation cannot be fulfilled on ConfigMap "a": the UID in the precondition (other) does not match the UID in record (`+
		uid+`). The object might have been deleted and then recreated`, refusal["message"])
	c.want(409, "DELETE "+path, `{"preconditions":{"uid":"`, uid, `","resourceVersion":"1"}}`)
	c.want(200, "GET "+path)
	c.want(200, "DELETE "+path, `{"preconditions":{"uid":"`, uid, `"}}`)
	c.want(404, "DELETE "+path, `{"preconditions":{"uid":"`, uid, `"}}`)
}
