package core

import (
	"net"
	"slices"
	"sync"
	"sync/atomic"
)

// Request is one request that the server received.
type Request struct {
	Method string `json:"method"`
	// Path includes the query.
	Path string `json:"path"`
	Body string `json:"body,omitempty"`
	// Status is zero while there is no answer, and for a dropped connection.
	Status int `json:"status"`
}

// Stats counts traffic since the start or the last [Controls.ResetRequests]. Bytes are as on the wire, TLS included.
type Stats struct {
	Requests    int   `json:"requests"`
	Connections int64 `json:"connections"`
	BytesIn     int64 `json:"bytesIn"`
	BytesOut    int64 `json:"bytesOut"`
}

type traffic struct {
	connections, in, out atomic.Int64

	mu       sync.Mutex
	requests []*Request
	faults   []*Fault
}

// Requests returns the requests so far, in order of arrival. Those to /sandbox/ are left out.
func (c Controls) Requests() []Request {
	c.server.traffic.mu.Lock()
	defer c.server.traffic.mu.Unlock()
	all := make([]Request, len(c.server.traffic.requests))
	for i, r := range c.server.traffic.requests {
		all[i] = *r
	}
	return all
}

// Writes returns the requests so far that are neither a GET nor a HEAD.
func (c Controls) Writes() []Request {
	return slices.DeleteFunc(c.Requests(), func(r Request) bool { return r.Method == "GET" || r.Method == "HEAD" })
}

// ResetRequests forgets the requests so far, and zeroes [Server.Stats].
func (c Controls) ResetRequests() {
	c.server.traffic.mu.Lock()
	defer c.server.traffic.mu.Unlock()
	c.server.traffic.requests = nil
	c.server.traffic.connections.Store(0)
	c.server.traffic.in.Store(0)
	c.server.traffic.out.Store(0)
}

// Stats returns the counts of requests, connections and bytes.
func (c Controls) Stats() Stats {
	t := &c.server.traffic
	t.mu.Lock()
	defer t.mu.Unlock()
	return Stats{len(t.requests), t.connections.Load(), t.in.Load(), t.out.Load()}
}

// record logs a request, and returns the function that logs its status.
func (t *traffic) record(r Request) func(status int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.requests = append(t.requests, &r)
	return func(status int) {
		t.mu.Lock()
		defer t.mu.Unlock()
		r.Status = status
	}
}

type countingListener struct {
	net.Listener
	traffic *traffic
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	l.traffic.connections.Add(1)
	return countingConn{conn, l.traffic}, nil
}

type countingConn struct {
	net.Conn
	traffic *traffic
}

func (c countingConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.traffic.in.Add(int64(n))
	return n, err
}

func (c countingConn) Write(p []byte) (int, error) {
	c.traffic.out.Add(int64(len(p)))
	return c.Conn.Write(p)
}
