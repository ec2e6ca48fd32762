package providertest

import (
	"strings"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds a test's wait for something that a real Rancher does in the background.
const patience = 2 * time.Minute

// Eventually waits until something has happened, such as what Rancher's controllers do after a write.
func (s *Stack) Eventually(what string, happened func() bool) {
	s.T.Helper()
	pause := map[bool]time.Duration{true: 5 * time.Millisecond, false: 300 * time.Millisecond}[s.Sandbox != nil]
	for giveUp := time.Now().Add(patience); !happened(); time.Sleep(pause) {
		require.True(s.T, time.Now().Before(giveUp), "waited in vain until %s", what)
	}
}

// Meanwhile runs an operation, and calls then once its status shows that it is waiting with these words.
func (s *Stack) Meanwhile(operation func() error, words string, then func()) error {
	s.T.Helper()
	s.Log.Reset()
	done := make(chan error, 1)
	go func() { done <- operation() }()
	s.Eventually("the status says "+words, func() bool { return len(done) > 0 || strings.Contains(s.Log.All(), words) })
	if len(done) > 0 {
		require.Fail(s.T, "the operation did not wait", "it ended with %v after:\n%s", <-done, s.Log.All())
	}
	then()
	return <-done
}
