package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is how long a test waits for something that a busy real server may be slow to do.
const patience = 5 * time.Minute

// Running is a command of the CLI that a test acts on while it runs.
type Running struct {
	t      testing.TB
	cmd    *exec.Cmd
	screen string // the file that holds what it prints
	ended  chan struct{}
}

// Start starts a command of the CLI.
func (s *Stack) Start(args ...string) *Running {
	s.t.Helper()
	r := &Running{t: s.t, cmd: s.Pulumi(args...), screen: filepath.Join(s.t.TempDir(), "screen"), ended: make(chan struct{})}
	screen, err := os.Create(r.screen)
	require.NoError(s.t, err)
	defer screen.Close()
	r.cmd.Stdout, r.cmd.Stderr = screen, screen
	require.NoError(s.t, r.cmd.Start())
	go func() {
		_ = r.cmd.Wait() // Wait reads the exit code.
		close(r.ended)
	}()
	s.t.Cleanup(r.stop)
	return r
}

// stop ends a command that a failed test has left running. Killed at once, it would keep the stack locked.
func (r *Running) stop() {
	_ = r.cmd.Process.Signal(os.Interrupt) // It fails if the command has ended.
	select {
	case <-r.ended:
	case <-time.After(time.Minute):
		_ = r.cmd.Process.Kill()
	}
}

// Await returns once the command has printed the text.
func (r *Running) Await(text string) {
	r.t.Helper()
	giveUp := time.After(patience)
	for !strings.Contains(ReadFile(r.t, r.screen), text) {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-r.ended:
		case <-giveUp:
		}
		require.Contains(r.t, ReadFile(r.t, r.screen), text)
	}
}

// Interrupt presses Ctrl-C.
func (r *Running) Interrupt() {
	r.t.Helper()
	require.NoError(r.t, r.cmd.Process.Signal(os.Interrupt))
}

// Succeeds waits until the command has ended well.
func (r *Running) Succeeds() {
	r.t.Helper()
	output := r.wait()
	require.True(r.t, r.cmd.ProcessState.Success(), "%s\n%s", r.cmd, output)
}

// Fails waits until the command has failed, and returns all that it printed.
func (r *Running) Fails() string {
	r.t.Helper()
	output := r.wait()
	require.False(r.t, r.cmd.ProcessState.Success(), "%s succeeded:\n%s", r.cmd, output)
	return output
}

func (r *Running) wait() string {
	r.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(patience):
		r.t.Fatalf("%s has not ended:\n%s", r.cmd, ReadFile(r.t, r.screen))
	}
	return ReadFile(r.t, r.screen)
}
