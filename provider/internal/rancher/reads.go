package rancher

import (
	"context"
	"sync"
	"time"
)

// gatherLimit is how long a read may wait for others like it, so that one stalled reply holds up nobody else.
const gatherLimit = 250 * time.Millisecond

// reads lets identical reads share a request. Nobody gets a reply to a request that was sent before they
// asked, which could hide a change: those who find one under way wait for it, and share the next.
type reads struct {
	mu     sync.Mutex
	sent   int
	flying map[read]*sharedRead
}

// read is what makes two requests identical.
type read struct{ token, path string }

type sharedRead struct {
	number int
	done   chan struct{}
	body   []byte
	err    error
}

// share returns what fetch returns, to this caller or another. A failure is not shared.
func (r *reads) share(ctx context.Context, key read, fetch func() ([]byte, error)) ([]byte, error) {
	flight, ours, sentBefore := r.board(key)
	for giveUp := time.After(gatherLimit); !ours; flight, ours, _ = r.board(key) {
		select {
		case <-flight.done:
		case <-giveUp:
			return fetch()
		case <-ctx.Done():
			return fetch()
		}
		if flight.err != nil {
			return fetch()
		}
		if flight.number > sentBefore {
			return flight.body, nil
		}
	}
	defer r.land(key, flight)
	flight.body, flight.err = fetch()
	return flight.body, flight.err
}

// board returns the request that is under way, or a new one for the caller to send, and the latest number.
func (r *reads) board(key read) (flight *sharedRead, ours bool, sent int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if flight = r.flying[key]; flight != nil {
		return flight, false, r.sent
	}
	if r.flying == nil {
		r.flying = map[read]*sharedRead{}
	}
	r.sent++
	r.flying[key] = &sharedRead{number: r.sent, done: make(chan struct{})}
	return r.flying[key], true, r.sent
}

func (r *reads) land(key read, flight *sharedRead) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.flying, key)
	close(flight.done)
}
