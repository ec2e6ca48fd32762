package guarantees

import (
	"flag"
	"os"
	"runtime/debug"
	"testing"
)

// TestMain makes the property tests repeatable, unless the command line says otherwise.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "4", "rapid.checks": "50", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		must(name, flag.Set(name, value))
	}
	debug.SetGCPercent(800) // thousands of short-lived servers, on a small heap
	os.Exit(m.Run())
}
