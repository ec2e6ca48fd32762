// Package sandbox is a stateful stand-in for a Rancher server. It speaks Norman (/v3), Steve (/v1)
// and Kubernetes (/k8s/clusters/<id>) over TLS on loopback, and makes no machines.
//
// Everything is stored once, as a Kubernetes object. A [controller] gives a kind its webhook and
// its reconciler, and a [normanType] shows it under /v3. Both are in the file named after the noun.
package sandbox

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"
)

// Options configures a sandbox. The zero value is a current Rancher that answers at once.
type Options struct {
	// Version is the Rancher release to play, v2.15.0 by default. One that does not parse, such as "dev", acts as the newest.
	Version string
	// FirstLogin starts a server that nobody has logged in to, with server-url unset.
	FirstLogin bool
	// Latency delays each request.
	Latency time.Duration
	// Settle is how long each step towards readiness, and each finalizer, takes. The default is 5 ms.
	Settle time.Duration
	// PageSize caps every page of a list, whatever the client asks for.
	PageSize int
	// Addr is the loopback address to listen on. The default is a free port.
	Addr string
	// InMemory listens on no socket, so that a test can run in the fake time of testing/synctest. Reach it with [Dialer].
	InMemory bool
	// PlainHTTP spares a test with thousands of connections their handshakes. The replies still give an https
	// address, as those of a Rancher behind a proxy do.
	PlainHTTP bool
}

// Server is a running sandbox.
type Server struct {
	// URL is the server's address, with no path.
	URL string
	// CACert is the PEM certificate of the authority that signed the server's.
	CACert string
	// Token is an API token of the user admin.
	Token string
	// Password is the first password of the user admin.
	Password string

	options Options
	origin  string // The address that replies give.
	http    *http.Server
	closed  chan struct{}
	close   sync.Once
	traffic traffic

	mu          sync.Mutex // Guards all below. A request holds it from start to end.
	idle        *sync.Cond
	pending     int
	skew        time.Duration
	revision    int64
	tables      map[tableKey]*table
	dependents  map[string]map[ref]bool
	kinds       []*kind
	controllers map[*kind]controller
	types       map[string]*normanType
	passwords   map[string]string
	issued      []string
	granted     map[grant]bool
	plans       plans
}

// Start starts a sandbox. Close it when done.
func Start(options Options) (*Server, error) {
	options.Version = cmp.Or(options.Version, "v2.15.0")
	options.Settle = cmp.Or(options.Settle, 5*time.Millisecond)
	identity, err := processIdentity()
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	listener, err := listen(options)
	if err != nil {
		return nil, err
	}
	origin := "https://" + listener.Addr().String()
	s := &Server{
		URL: origin, CACert: identity.authority,
		options: options, origin: origin, closed: make(chan struct{}),
		tables: map[tableKey]*table{}, dependents: map[string]map[ref]bool{},
		kinds: builtinKinds(), controllers: controllers(), types: normanTypes(),
		passwords: map[string]string{}, granted: map[grant]bool{}, plans: newPlans(),
	}
	s.idle = sync.NewCond(&s.mu)
	s.locked(s.seed)
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
	}
	listener = countingListener{listener, &s.traffic}
	if options.PlainHTTP {
		s.URL = "http://" + listener.Addr().String()
	} else {
		// Rancher's own listener offers HTTP/1.1 only.
		listener = tls.NewListener(listener, &tls.Config{
			Certificates: []tls.Certificate{identity.leaf}, MinVersion: tls.VersionTLS12, CurvePreferences: []tls.CurveID{tls.X25519},
		})
	}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

func listen(options Options) (net.Listener, error) {
	if options.InMemory {
		return listenInMemory()
	}
	addr := cmp.Or(options.Addr, "127.0.0.1:0")
	tcp, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("address %q: %w", addr, err)
	}
	if !tcp.IP.IsLoopback() {
		return nil, fmt.Errorf("address %q: the sandbox listens on loopback only, such as 127.0.0.1:8443", addr)
	}
	return net.ListenTCP("tcp", tcp)
}

// Close stops the server and drops its connections.
func (s *Server) Close() {
	s.close.Do(func() {
		close(s.closed)
		_ = s.http.Close()
	})
}

func (s *Server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// later runs a controller's next step after the settle time.
func (s *Server) later(step func()) {
	s.pending++
	time.AfterFunc(s.options.Settle, func() {
		s.locked(func() {
			select {
			case <-s.closed:
			default:
				step()
			}
			s.pending--
			s.idle.Broadcast()
		})
	})
}

func (s *Server) now() time.Time    { return time.Now().Add(s.skew).UTC() }
func (s *Server) timestamp() string { return s.now().Format(time.RFC3339) }

// issue makes a credential and remembers it for [Server.Credentials].
func (s *Server) issue() string {
	secret := random(54)
	s.issued = append(s.issued, secret)
	return secret
}
