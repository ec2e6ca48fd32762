// Package listen gives a sandbox its listener, on loopback or in memory, and its certificate.
package listen

import (
	"fmt"
	"net"
)

// Loopback listens on an address of this machine, and refuses any other.
func Loopback(addr string) (net.Listener, error) {
	tcp, err := net.ResolveTCPAddr("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("address %q: %w", addr, err)
	}
	if !tcp.IP.IsLoopback() {
		return nil, fmt.Errorf("address %q: the sandbox listens on loopback only, such as 127.0.0.1:8443", addr)
	}
	return net.ListenTCP("tcp", tcp)
}
