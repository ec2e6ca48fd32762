package harness

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Sandbox is a running rancher2-sandbox. Controls without a method here are a call away:
//
//	sandbox.Must("PUT", "/sandbox/holds/shop", nil)
type Sandbox struct {
	Server
	// Password is the admin's first password.
	Password string
}

// Request is a request that a server received. Its path includes the query.
type Request struct {
	Method, Path string
	Status       int
}

// Fault makes the sandbox's next matching requests go wrong. It mirrors the sandbox's own type.
type Fault struct {
	Method string `json:"method,omitempty"`
	Path   string `json:"path,omitempty"`
	Skip   int    `json:"skip,omitempty"`
	Times  int    `json:"times,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Status int    `json:"status,omitempty"`
	Body   string `json:"body,omitempty"`

	RetryAfter string `json:"retryAfter,omitempty"`
}

// StartSandbox runs a sandbox with the given flags until the test ends.
func StartSandbox(t testing.TB, flags ...string) Sandbox {
	t.Helper()
	Make(t, "build")
	cmd := exec.Command(Path("bin", "rancher2-sandbox"), append([]string{"--json"}, flags...)...)
	cmd.Stderr = os.Stderr
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		assert.NoError(t, cmd.Process.Signal(os.Interrupt))
		assert.NoError(t, cmd.Wait())
	})

	sandbox := Sandbox{Server: Server{t: t}}
	require.NoError(t, json.NewDecoder(output).Decode(&sandbox), "the sandbox did not start")
	return sandbox
}

// Inject adds a fault.
func (s Sandbox) Inject(fault Fault) {
	s.t.Helper()
	s.Must(http.MethodPost, "/sandbox/faults", fault)
}

// Requests returns the requests since the start or the last ResetRequests.
func (s Sandbox) Requests() (requests []Request) {
	s.t.Helper()
	s.Get("/sandbox/requests", &requests)
	return requests
}

// Writes returns those of the Requests that are not reads.
func (s Sandbox) Writes() []Request {
	s.t.Helper()
	return slices.DeleteFunc(s.Requests(), func(r Request) bool { return r.Method == http.MethodGet })
}

// ResetRequests forgets the requests so far.
func (s Sandbox) ResetRequests() {
	s.t.Helper()
	s.Must(http.MethodDelete, "/sandbox/requests", nil)
}

// Objects lists all that the sandbox stores, as "<cluster> <resource> <namespace>/<name>".
func (s Sandbox) Objects() (objects []string) {
	s.t.Helper()
	s.Get("/sandbox/objects", &objects)
	return objects
}

// Credentials returns every password and token secret that the sandbox has issued.
func (s Sandbox) Credentials() (credentials []string) {
	s.t.Helper()
	s.Get("/sandbox/credentials", &credentials)
	return credentials
}
