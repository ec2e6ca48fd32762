package main

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"sync"
	"time"
)

// traffic is what passed between a plugin and the proxy. Bytes are as on the wire, both ways.
type traffic struct {
	requests, connections, bytes int
	// busy is how long the server had at least one request to answer, watches aside.
	busy time.Duration
}

// proxy counts one provider's traffic. Like Rancher's own listener, it speaks HTTP/1.1 over TLS.
type proxy struct {
	*httptest.Server

	mu        sync.Mutex
	seen      traffic
	open      int
	busySince time.Time
}

// startProxy writes a line to trace for each request.
func startProxy(to server, trace io.Writer) *proxy {
	p, quiet := &proxy{}, log.New(io.Discard, "", 0) // Watches end by being cut off.
	forward := &httputil.ReverseProxy{Transport: to.transport, ErrorLog: quiet, Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(to.url)
		r.SetXForwarded() // Rancher builds its links from these, and the bridged provider follows them.
		r.Out.Header.Set("X-API-Host", r.In.Host)
	}}
	p.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func(start time.Time) {
			fmt.Fprintf(trace, "%s %6d ms %s %s\n", start.Format("15:04:05.000"), time.Since(start).Milliseconds(), r.Method, r.URL)
		}(time.Now())
		p.locked(func() { p.seen.requests++ })
		if !r.URL.Query().Has("watch") {
			defer p.await()()
		}
		forward.ServeHTTP(w, r)
	}))
	p.Config.ErrorLog, p.Listener = quiet, countingListener{p.Listener, p}
	p.StartTLS()
	return p
}

func (p *proxy) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

// await counts the server as busy until answered is called.
func (p *proxy) await() (answered func()) {
	p.locked(func() {
		if p.open++; p.open == 1 {
			p.busySince = time.Now()
		}
	})
	return func() {
		p.locked(func() {
			if p.open--; p.open == 0 {
				p.seen.busy += time.Since(p.busySince)
			}
		})
	}
}

// take returns the traffic since the last call.
func (p *proxy) take() (seen traffic) {
	p.locked(func() { seen, p.seen = p.seen, traffic{} })
	return seen
}

type countingListener struct {
	net.Listener
	proxy *proxy
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.proxy.locked(func() { l.proxy.seen.connections++ })
	return countingConn{conn, l.proxy}, nil
}

type countingConn struct {
	net.Conn
	proxy *proxy
}

func (c countingConn) Read(data []byte) (int, error)  { return c.count(c.Conn.Read(data)) }
func (c countingConn) Write(data []byte) (int, error) { return c.count(c.Conn.Write(data)) }

func (c countingConn) count(n int, err error) (int, error) {
	c.proxy.locked(func() { c.proxy.seen.bytes += n })
	return n, err
}
