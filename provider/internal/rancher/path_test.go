package rancher

import (
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestANameStaysOneSegment(t *testing.T) {
	assert.Equal(t, "/v3/projects/local:p-1", Path("/v3/projects/%s", "local:p-1"))
	assert.Equal(t, "/v3/principals/local:%2F%2Fu-1", Path("/v3/principals/%s", "local://u-1"))
	assert.Equal(t, "/v3/a%3Fb%23c%20%25s/d?action=move", Path("/v3/%s/%s?action=move", "a?b#c %s", "d"))
}

func TestQueryKeepsOtherKeysAndReplacesItsOwn(t *testing.T) {
	assert.Equal(t, "/v3/users", Query("/v3/users", nil))
	assert.Equal(t, "/v3/users?name=a%26b+c", Query("/v3/users", url.Values{"name": {"a&b c"}}))
	assert.Equal(t, "/v1/x?filter=a=b;c&page=2", Query("/v1/x?page=1&filter=a=b;c", url.Values{"page": {"2"}}))
}

func TestAPathThatCouldAddressSomethingElseIsNeverSent(t *testing.T) {
	server := play(success)
	client := connect(t, server)
	for bad, reason := range map[string]string{
		Path("/v3/projects/%s", ""):             "is empty",
		Path("/v3/projects/%s", "."):            "is empty",
		Path("/v3/projects/%s/secrets", ".."):   "is empty",
		Path("/v3/projects/%s", "a/../b"):       "is empty",
		Path("/v3/projects/%s", "/"):            "is empty",
		Path("/v3/projects/%s"):                 "is empty",
		"/v3/projects/%2E%2E":                   "is empty",
		client.URL() + "/v3":                    "is empty",
		"/v3/projects/a b":                      "not escaped",
		"/v3/projects/a#b":                      "not escaped",
		"/v3/projects/100%":                     "not escaped",
		Path("/k8s/clusters/%s", "local/api/x"): `cannot contain "/"`,
	} {
		_, err := client.Delete(t.Context(), bad)

		require.ErrorContains(t, err, reason, bad)
		assert.False(t, IsNotFound(err))
	}
	assert.Empty(t, server.requests())
}

func FuzzPath(f *testing.F) {
	for _, name := range []string{"", ".", "..", "a/..", "local:p-1", "local://u-1", "%2e%2e", "a?b#c", noName, "é\x00"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		checked, err := checkPath(Path("/v3/things/%s", name))
		if err != nil {
			return
		}
		address, err := url.Parse("https://rancher.test" + checked)
		require.NoError(t, err)
		assert.Equal(t, "/v3/things/"+name, address.Path)
		assert.Equal(t, 3, strings.Count(address.EscapedPath(), "/"))
		assert.True(t, strings.HasPrefix(path.Clean(address.Path), "/v3/things/"))
	})
}
