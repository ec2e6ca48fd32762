package examples_test

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/harness"
)

// The commands are taken from the guide, so that it cannot fall behind the log's format.
func TestTheGuideToSlowRunsFindsTheSlowRequest(t *testing.T) {
	t.Parallel()
	if harness.Real() {
		t.Skip("only the sandbox is busy on request")
	}
	sandbox, log := harness.StartSandbox(t), filepath.Join(t.TempDir(), "rancher.log")
	stack := harness.NewStack(t, sandbox.Env(), `
resources:
  login:
    type: rancher2:SecretV2
    properties: { clusterId: local, namespace: default, data: { password: made-up-password } }
`)
	stack.Env["RANCHER_LOG"] = log
	sandbox.Inject(harness.Fault{Method: http.MethodPost, Path: "/secrets", Status: http.StatusTooManyRequests, RetryAfter: "2"})
	assert.Contains(t, stack.Up(), "retrying POST")

	answers := map[string]string{}
	guide := harness.ReadFile(t, harness.Path("docs/guides/slow-runs.md"))
	for _, row := range regexp.MustCompile("(?m)^\\| (.+\\?) \\| `(.+)` \\|$").FindAllStringSubmatch(guide, -1) {
		answers[row[1]] = stack.Exec("sh", "-c", strings.NewReplacer(`\|`, "|", "/tmp/rancher.log", log).Replace(row[2]))
	}
	require.Len(t, answers, 3)
	const slowRequest = `time=\S+ resource=SecretV2::login method=POST path=\S+/secrets status=201 duration=\S+ retries=1\n`
	assert.Regexp(t, slowRequest, answers["Which requests took a second or more?"])
	assert.Regexp(t, "^"+slowRequest+"$", answers["Which were retried?"])
	assert.Regexp(t, `^ *\d+ resource=SecretV2::login\n`, answers["Which resource asks most?"])
}
