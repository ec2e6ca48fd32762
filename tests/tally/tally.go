// Package tally fails a test that ran fewer cases than it should, so that a sweep cannot pass empty.
package tally

import (
	"flag"
	"strings"
	"sync/atomic"
	"testing"
)

// Tally counts the cases of one test. Parallel subtests may share it.
type Tally struct{ count atomic.Int64 }

// AtLeast fails t unless floor cases are counted by the time that it and its subtests are done. What names
// them, in the plural. Nothing is expected of a test whose subtests the command line picks among.
func AtLeast(t testing.TB, floor int, what string) *Tally {
	t.Helper()
	tally := &Tally{}
	t.Cleanup(func() {
		t.Helper()
		switch count := tally.Count(); {
		case t.Failed() || t.Skipped() || picksBelow(t, "test.run") || picksBelow(t, "test.skip"):
		case count < max(floor, 1): // a floor that is derived from an empty list is no excuse
			t.Errorf("ran %d %s, and should run at least %d", count, what, max(floor, 1))
		default:
			t.Logf("ran %d %s, of at least %d", count, what, floor)
		}
	})
	return tally
}

// picksBelow reports whether a flag's pattern has more levels than the test's name.
func picksBelow(t testing.TB, name string) bool {
	return strings.Count(flag.Lookup(name).Value.String(), "/") > strings.Count(t.Name(), "/")
}

// Add counts cases. Call it after whatever may pass them over.
func (tally *Tally) Add(cases int) { tally.count.Add(int64(cases)) }

// Count is the number of cases so far.
func (tally *Tally) Count() int { return int(tally.count.Load()) }

// Run is t.Run for a subtest that counts as one case, unless it is skipped.
func (tally *Tally) Run(t *testing.T, name string, test func(t *testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		test(t)
		tally.Add(1)
	})
}
