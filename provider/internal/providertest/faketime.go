package providertest

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func init() { rancher.Dial = sandbox.Dialer(rancher.Dial) }

// InFakeTime runs a story on a sandbox in memory, with a clock that jumps whenever everything waits. Backoff
// and timeouts keep their real lengths and cost nothing. Report failures to s.T, which cannot have subtests.
func InFakeTime(t *testing.T, options sandbox.Options, story func(s *Stack)) {
	t.Helper()
	options.InMemory = true
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { time.Sleep(time.Hour) }) // lets idle watches end, once the server is closed
		story(OnSandbox(t, options))
	})
}
