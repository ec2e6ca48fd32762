package rancher

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABrokenReplyIsNotQuoted(t *testing.T) {
	client := connect(t, play(reply(200, `{"password":"hunter22`)))
	_, err := client.Get(WithoutRetry(t.Context()), "/v3")

	require.ErrorContains(t, err, "cut short")
	assert.NotContains(t, err.Error(), "hunter22")
}

// norman's own client prints requests on this switch, which would break the plugin's handshake.
func TestNormansDebugSwitchPrintsNothing(t *testing.T) {
	if isRerun() {
		_, err := connect(t, play(success)).Post(t.Context(), "/v3/users", Object{"password": testSecret})
		require.NoError(t, err)
		return
	}
	assert.Regexp(t, `^PASS\n`, rerun(t, "RANCHER_CLIENT_DEBUG=true"))
}
