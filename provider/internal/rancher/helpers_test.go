package rancher

import (
	"cmp"
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	testSecret = "k9x2m4q8w7z5"
	testToken  = "token-abcde:" + testSecret
	loginPage  = "<!DOCTYPE html><html><body>Sign in</body></html>"
	gone       = `{"type":"error","code":"NotFound","message":"projects \"p-1\" not found"}`
	badToken   = `{"type":"error","status":"401","message":"Unauthorized 401: must authenticate"}`
)

func newClient(tb testing.TB, config Config) *Client {
	tb.Helper()
	client, err := New(config)
	require.NoError(tb, err)
	return client
}

func transportOf(t *testing.T, client *Client) *http.Transport {
	t.Helper()
	transport, ok := client.server.transport.(*http.Transport)
	require.True(t, ok)
	return transport
}

// listen serves handler on loopback.
func listen(tb testing.TB, handler http.Handler) *httptest.Server {
	tb.Helper()
	server := httptest.NewServer(handler)
	tb.Cleanup(server.Close)
	return server
}

// listenTLS serves handler on loopback with a certificate that nothing trusts yet.
func listenTLS(t *testing.T, handler http.Handler) *httptest.Server {
	t.Helper()
	server := httptest.NewUnstartedServer(handler)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server
}

// connect returns a client of handler, which listens on loopback.
func connect(tb testing.TB, handler http.Handler) *Client {
	tb.Helper()
	return newClient(tb, Config{URL: listen(tb, handler).URL, Token: testToken})
}

// script gives one answer to each request, repeats the last, and keeps what it was asked.
type script struct {
	answers []http.HandlerFunc

	mu    sync.Mutex
	asked []string
}

func play(answers ...http.HandlerFunc) *script { return &script{answers: answers} }

func (s *script) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	answer := s.answers[min(len(s.asked), len(s.answers)-1)]
	s.asked = append(s.asked, r.Method+" "+r.RequestURI)
	s.mu.Unlock()
	answer(w, r)
}

func (s *script) requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string(nil), s.asked...)
}

// reply answers with status, body and pairs of header names and values.
func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func success(w http.ResponseWriter, r *http.Request) { reply(200, `{"id":"p-1"}`)(w, r) }

func drop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func stall(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func stallInBody(w http.ResponseWriter, r *http.Request) {
	_, _ = io.WriteString(w, `{"id":`)
	_ = http.NewResponseController(w).Flush()
	stall(w, r)
}

// network carries HTTP over pipes, so that tests of minutes run on synctest's clock.
type network struct {
	conns   chan net.Conn
	closed  chan struct{}
	failure atomic.Pointer[error]
	dials   atomic.Int64
}

var (
	errRefused    error = &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	errNoSuchHost error = &net.OpError{Op: "dial", Net: "tcp", Err: &net.DNSError{Name: "rancher.test", IsNotFound: true}}
)

// simulate returns a client of handler, and the network between them.
func simulate(t *testing.T, config Config, handler http.Handler) (*Client, *network) {
	t.Helper()
	n := &network{conns: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: handler} //nolint:gosec // It is on no network.
	go func() { _ = server.Serve(n) }()
	config.URL, config.Token = "http://rancher.test", cmp.Or(config.Token, testToken)
	client := newClient(t, config)
	transport := transportOf(t, client)
	transport.Proxy, transport.DialContext, transport.DisableKeepAlives = nil, n.dial, true
	t.Cleanup(func() {
		client.watches.stopAll()
		_ = server.Close()
	})
	return client, n
}

func (n *network) fail(err error) { n.failure.Store(&err) }
func (n *network) heal()          { n.failure.Store(nil) }
func (n *network) Addr() net.Addr { return &net.TCPAddr{} }

func (n *network) dial(context.Context, string, string) (net.Conn, error) {
	n.dials.Add(1)
	if err := n.failure.Load(); err != nil {
		return nil, *err
	}
	near, far := net.Pipe()
	select {
	case n.conns <- far:
		return near, nil
	case <-n.closed:
		return nil, errRefused
	}
}

func (n *network) Accept() (net.Conn, error) {
	select {
	case conn := <-n.conns:
		return conn, nil
	case <-n.closed:
		return nil, net.ErrClosed
	}
}

func (n *network) Close() error {
	close(n.closed)
	return nil
}
