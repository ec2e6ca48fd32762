package rancher

import (
	"net/http"
	"testing"

	"github.com/rancher/norman/clientbase"
	"github.com/rancher/norman/types"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These tests pin the habits of norman that the client works round. When one fails after an
// upgrade, its workaround may go.

func TestNormansConstructorTakesABadCAAndReplacesTheTransport(t *testing.T) {
	server := play(func(w http.ResponseWriter, r *http.Request) {
		reply(200, `{"data":[]}`, "X-API-Schemas", "http://"+r.Host+"/v3/schemas")(w, r)
	})
	ours := &http.Transport{}
	opts := &clientbase.ClientOpts{URL: listen(t, server).URL + "/v3", CACerts: "not PEM", HTTPClient: &http.Client{Transport: ours}}

	norman, err := clientbase.NewAPIClient(opts)
	require.NoError(t, err)
	assert.Nil(t, norman.Ops, "a client that panics when it is used")

	opts.CACerts = ""
	norman, err = clientbase.NewAPIClient(opts)
	require.NoError(t, err)
	assert.NotSame(t, ours, norman.Ops.Client.Transport)
	assert.Equal(t, []string{"GET /v3", "GET /v3/schemas"}, server.requests())
}

func TestNormansHelpersTakeTheTokenWhereverALinkPoints(t *testing.T) {
	opts := &clientbase.ClientOpts{URL: listen(t, play(success)).URL, TokenKey: testToken}
	norman := clientbase.APIBaseClient{Ops: &clientbase.APIOperations{Opts: opts, Client: &http.Client{}}}
	linked := &types.Resource{Links: map[string]string{"self": listen(t, play(echo)).URL}}

	var seenElsewhere Object
	require.NoError(t, norman.Reload(linked, &seenElsewhere))

	assert.Equal(t, []string{"Bearer " + testToken}, seenElsewhere.Strings("authorization"))
}

func TestNormanQuotesABrokenReplyAndWeDoNot(t *testing.T) {
	client := connect(t, play(reply(200, `{"password":"hunter22`)))
	norman := clientbase.APIOperations{Opts: &clientbase.ClientOpts{}, Client: &http.Client{}}
	require.ErrorContains(t, norman.DoGet(client.URL(), nil, &Object{}), "hunter22")

	_, err := client.Get(Impatient(t.Context()), "/v3")

	require.ErrorContains(t, err, "cut short")
	assert.NotContains(t, err.Error(), "hunter22")
}

func TestNormansDebugSwitchPrintsNothing(t *testing.T) {
	if isRerun() {
		_, err := connect(t, play(success)).Post(t.Context(), "/v3/users", Object{"password": testSecret})
		require.NoError(t, err)
		return
	}
	assert.Regexp(t, `^PASS\n`, rerun(t, "RANCHER_CLIENT_DEBUG=true"))
}
