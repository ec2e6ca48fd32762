package acceptance

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// The CLI has a way of its own to show a refused value, which no test in process sees.
func TestARefusalShowsNoCredentialThatTheProgramLeftPlain(t *testing.T) {
	t.Parallel()
	stack := newStack(t, harness.AnyServer(t).Env(), `
resources:
  clouds:
    type: rancher2:CloudCredential
    properties:
      amazonec2CredentialConfig: { accessKey: made-up-access-key, secretKey: made-up-secret-key }
      digitaloceanCredentialConfig: { accessToken: made-up-access-token }
`)

	screen := stack.Fail("preview")

	assert.Contains(t, screen, "'clouds' has a problem: digitaloceanCredentialConfig: cannot be set together with amazonec2CredentialConfig")
	assert.NotContains(t, screen, "made-up")
}
