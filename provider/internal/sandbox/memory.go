package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"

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

// Dialer returns a dialer that reaches the sandboxes with [Options.InMemory], and leaves other addresses to next.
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

func listenInMemory() (net.Listener, error) {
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
