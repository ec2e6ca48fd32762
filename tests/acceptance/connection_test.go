package acceptance

import (
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

func TestEachWrongSettingHasItsOwnErrorAndLeavesStateAlone(t *testing.T) {
	t.Parallel()
	server := harness.AnyServer(t).Record()
	stack := newStack(t, server.Env(), `
resources:
  payments:
    type: rancher2:Project
    properties: { clusterId: local }
`)
	stack.Up()
	before := stack.Resources()["payments"]
	stack.Env["RANCHER_TIMEOUT"] = "24h" // A mistake that is retried like an outage never ends.

	portal := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<html><body>Welcome to the intranet</body></html>")
	}))
	defer portal.Close()
	gone := httptest.NewTLSServer(nil)
	gone.Close()

	for _, mistake := range []struct {
		env  harness.Env
		says string
	}{
		{harness.Env{"RANCHER_TOKEN_KEY": "token-wrong:wrong"}, "the token is missing, wrong, disabled or expired"},
		{harness.Env{"RANCHER_URL": portal.URL}, "an HTML page, not Rancher's API"},
		{harness.Env{"RANCHER_URL": server.URL + "/wrong"}, "apiUrl"},
		{harness.Env{"RANCHER_URL": gone.URL}, "cannot connect to " + gone.Listener.Addr().String()},
		{harness.Env{"RANCHER_CA_CERTS": ""}, "is not trusted"},
	} {
		maps.Copy(stack.Env, mistake.env)
		screen := stack.Fail("refresh", "--yes", "--skip-preview")
		maps.Copy(stack.Env, server.Env())

		assert.Contains(t, screen, mistake.says)
	}
	after := stack.Resources()["payments"]
	before.PropertyDependencies = nil // A refresh, even one that fails, drops the empty ones.
	assert.Equal(t, before, after)
}
