package listen

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc/test/bufconn"
)

const (
	// memoryHost is the host of the sandboxes that use no socket. As a loopback address it bypasses any proxy.
	memoryHost   = "127.0.0.2:"
	memoryBuffer = 8 << 10
)

var (
	inMemory       sync.Map // address to *bufconn.Listener
	lastMemoryPort atomic.Uint32
)

// DialFunc opens a connection, as [net.Dialer.DialContext] does.
type DialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// Dialer returns a dialer that reaches the listeners of [InMemory], and leaves other addresses to next.
func Dialer(next DialFunc) DialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if !strings.HasPrefix(address, memoryHost) {
			return next(ctx, network, address)
		}
		if listener, open := inMemory.Load(address); open {
			return listener.(*bufconn.Listener).DialContext(ctx)
		}
		return nil, errors.New("connection refused")
	}
}

type memoryListener struct {
	*bufconn.Listener
	address *net.TCPAddr
}

// InMemory listens on no socket. [Dialer] reaches it.
func InMemory() (net.Listener, error) {
	address, err := net.ResolveTCPAddr("tcp", fmt.Sprint(memoryHost, 1024+lastMemoryPort.Add(1)%64000))
	if err != nil {
		return nil, err
	}
	listener := memoryListener{bufconn.Listen(memoryBuffer), address}
	inMemory.Store(address.String(), listener.Listener)
	return listener, nil
}

func (l memoryListener) Addr() net.Addr { return l.address }

func (l memoryListener) Close() error {
	inMemory.Delete(l.address.String())
	return l.Listener.Close()
}

func (l memoryListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &memoryConn{Conn: conn}, nil
}

// memoryConn times out as a socket does, since net/http sets and lifts a deadline after every reply. TLS takes
// bufconn's own timeout for the end of the connection, and bufconn can deliver one after its deadline is lifted.
type memoryConn struct {
	net.Conn
	mu       sync.Mutex
	deadline time.Time
}

func (c *memoryConn) SetReadDeadline(deadline time.Time) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.deadline = deadline
	return c.Conn.SetReadDeadline(deadline)
}

func (c *memoryConn) Read(data []byte) (int, error) {
	for {
		n, err := c.Conn.Read(data)
		if failure, failed := errors.AsType[net.Error](err); !failed || !failure.Timeout() {
			return n, err
		}
		if !c.rearm() {
			return n, os.ErrDeadlineExceeded
		}
	}
}

// rearm sets the deadline again, unless it has passed.
func (c *memoryConn) rearm() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return (c.deadline.IsZero() || time.Now().Before(c.deadline)) && c.Conn.SetReadDeadline(c.deadline) == nil
}
