package guarantees

import (
	"flag"
	"os"
	"runtime/debug"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// TestMain makes the property tests repeatable, unless the command line says otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "4", "rapid.checks": "50", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		must(name, flag.Set(name, value))
	}
	debug.SetGCPercent(800) // thousands of short-lived servers, on a small heap
	os.Exit(m.Run())
}

// draws is how often a property is tried. rapid takes a fifth of the number in a short run.
func draws() int {
	checks := must(strconv.Atoi(flag.Lookup("rapid.checks").Value.String()))
	if testing.Short() {
		return checks / 5
	}
	return checks
}

// check is rapid.Check, which by itself passes with fewer draws when time runs short.
func check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	drawn := tally.AtLeast(t, draws(), "draws")
	rapid.Check(t, func(t *rapid.T) {
		holds(t)
		drawn.Add(1)
	})
}
