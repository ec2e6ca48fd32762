package tally_test

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// sweep is a subtest that keeps its failure to itself.
type sweep struct {
	testing.TB
	end     func()
	failure string
}

func (s *sweep) Name() string                      { return "TestSweep/Project" }
func (s *sweep) Cleanup(end func())                { s.end = end }
func (s *sweep) Errorf(format string, args ...any) { s.failure = fmt.Sprintf(format, args...) }

func setFlag(t *testing.T, name, value string) {
	was := flag.Lookup(name).Value.String()
	require.NoError(t, flag.Set(name, value))
	t.Cleanup(func() { require.NoError(t, flag.Set(name, was)) })
}

func TestTooFewCasesFail(t *testing.T) {
	for story, c := range map[string]struct {
		floor, ran      int
		run, skip, want string
	}{
		"enough":                    {floor: 3, ran: 3},
		"one short":                 {floor: 3, ran: 2, want: "ran 2 cases, and should run at least 3"},
		"none of none":              {want: "ran 0 cases, and should run at least 1"},
		"the test itself is picked": {floor: 3, run: "TestSweep/Project", want: "ran 0 cases, and should run at least 3"},
		"a subtest is picked":       {floor: 3, ran: 1, run: "TestSweep/Project/429"},
		"a subtest is left out":     {floor: 3, ran: 2, skip: "TestSweep/Project/429"},
	} {
		t.Run(story, func(t *testing.T) {
			setFlag(t, "test.run", c.run)
			setFlag(t, "test.skip", c.skip)
			s := &sweep{TB: t}
			tally.AtLeast(s, c.floor, "cases").Add(c.ran)
			s.end()
			assert.Equal(t, c.want, s.failure)
		})
	}
}

func TestAParallelSubtestCountsAndASkippedOneDoesNot(t *testing.T) {
	ran := &tally.Tally{}
	t.Run("sweep", func(t *testing.T) {
		ran.Run(t, "parallel", func(t *testing.T) { t.Parallel() })
		ran.Run(t, "skipped", func(t *testing.T) { t.Skip("as a case may be") })
	})
	assert.Equal(t, 1, ran.Count())
}
