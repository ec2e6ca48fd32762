// Package core is the sandbox's server: the store, the three APIs over it, watches, faults and the request log.
// What Rancher does about each kind is left to a [Domain].
package core

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"maps"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/listen"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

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
	// InMemory listens on no socket, so that a test can run in the fake time of testing/synctest. Reach it with [listen.Dialer].
	InMemory bool
	// PlainHTTP spares a test with thousands of connections their handshakes. The replies still give an https
	// address, as those of a Rancher behind a proxy do.
	PlainHTTP bool
}

// Server is a running sandbox, as its domains see it. Its methods expect the lock to be held, as it is
// in every handler and controller. A control takes it with [Server.Locked].
type Server struct {
	// URL is the server's address, with no path.
	URL string
	// CACert is the PEM certificate of the authority that signed the server's.
	CACert string
	// AdminToken and AdminPassword are an API token and the first password of the user admin.
	AdminToken, AdminPassword string

	rancher *Rancher
	Options Options
	Origin  string // The address that replies give.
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
	dependents  map[string]map[kinds.Ref]bool
	kinds       []*kinds.Kind
	controllers map[*kinds.Kind][]Controller
	issued      []string
	granted     map[grant]bool
	held        map[string]bool // The names whose finalizers wait.
	parked      []func()
	states      map[any]any
	real        *RealCluster
}

// Start starts a server that plays this Rancher. Close it when done.
func (r *Rancher) Start(options Options) (*Server, error) {
	options.Version = cmp.Or(options.Version, "v2.15.0")
	options.Settle = cmp.Or(options.Settle, 5*time.Millisecond)
	identity, err := listen.ProcessIdentity()
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	listener, err := open(options)
	if err != nil {
		return nil, err
	}
	origin := "https://" + listener.Addr().String()
	s := &Server{
		URL: origin, CACert: identity.Authority,
		Options: options, Origin: origin, closed: make(chan struct{}),
		tables: map[tableKey]*table{}, dependents: map[string]map[kinds.Ref]bool{},
		rancher: r, kinds: slices.Clip(r.kinds), controllers: maps.Clone(r.controllers),
		granted: map[grant]bool{}, held: map[string]bool{}, states: map[any]any{},
	}
	s.idle = sync.NewCond(&s.mu)
	s.Locked(s.seed)
	s.http = &http.Server{
		Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0),
	}
	listener = countingListener{listener, &s.traffic}
	if options.PlainHTTP {
		s.URL = "http://" + listener.Addr().String()
	} else {
		// Rancher's own listener offers HTTP/1.1 only.
		listener = tls.NewListener(listener, &tls.Config{
			Certificates: []tls.Certificate{identity.Leaf}, MinVersion: tls.VersionTLS12, CurvePreferences: []tls.CurveID{tls.X25519},
		})
	}
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Locked runs a function under the server's lock.
func (s *Server) Locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// Later runs a controller's next step after the settle time.
func (s *Server) Later(step func()) {
	s.pending++
	time.AfterFunc(s.Options.Settle, func() {
		s.Locked(func() {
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

// Now returns the time on the server's clock.
func (s *Server) Now() time.Time { return time.Now().Add(s.skew).UTC() }

// Timestamp returns the server's time as objects give it.
func (s *Server) Timestamp() string { return s.Now().Format(time.RFC3339) }

// Issue makes a credential and remembers it for [Controls.Credentials].
func (s *Server) Issue() string { return s.IssueOfLength(54) }

// IssueOfLength is [Server.Issue] for a credential of another length than a token's.
func (s *Server) IssueOfLength(n int) string {
	secret := tree.Random(n)
	s.issued = append(s.issued, secret)
	return secret
}

func open(options Options) (net.Listener, error) {
	if options.InMemory {
		return listen.InMemory()
	}
	return listen.Loopback(cmp.Or(options.Addr, "127.0.0.1:0"))
}
