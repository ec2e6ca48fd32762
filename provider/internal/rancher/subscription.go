package rancher

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// linger keeps a stream open for the next resource, which usually follows at once.
const linger = 3 * time.Second

// Subscription is a doorbell for one Kubernetes object. It carries no data: read the object when it rings.
type Subscription struct {
	name    string
	stream  *stream
	changed chan struct{}
	deleted atomic.Bool
}

// Changed rings when the object may have changed, and when Live changes. Rings that nobody has heard yet merge into one.
func (s *Subscription) Changed() <-chan struct{} { return s.changed }

// Live reports whether changes are being delivered. While they are not, poll.
func (s *Subscription) Live() bool { return s.stream.live.Load() }

// Deleted reports whether the object's latest event was its deletion.
func (s *Subscription) Deleted() bool { return s.deleted.Load() }

func (s *Subscription) ring() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// watches holds a client's streams by collection path.
type watches struct {
	mu      sync.Mutex
	streams map[string]*stream
}

// stream is the one watch that the subscribers to a collection share.
type stream struct {
	stop context.CancelFunc
	live atomic.Bool
	// forbidden streams are remembered, so that the user is refused only once.
	forbidden atomic.Bool

	mu          sync.Mutex
	subscribers map[*Subscription]struct{}
	idleSince   time.Time
}

// Subscribe watches the named object of a Kubernetes collection until ctx ends. It never fails:
// a watch that cannot be had is just not live.
func (c *Client) Subscribe(ctx context.Context, collectionPath, name string) *Subscription {
	w := &c.watches
	w.mu.Lock()
	defer w.mu.Unlock()
	s := w.streams[collectionPath]
	if s == nil {
		shared, stop := context.WithCancel(context.Background())
		s = &stream{stop: stop, subscribers: map[*Subscription]struct{}{}}
		if w.streams == nil {
			w.streams = map[string]*stream{}
		}
		w.streams[collectionPath] = s
		go (&watcher{client: c, path: collectionPath, stream: s}).run(shared) //nolint:contextcheck // It outlives each subscriber.
	}
	subscription := s.join(name)
	context.AfterFunc(ctx, func() {
		s.leave(subscription)
		time.AfterFunc(linger, func() { w.stopIdle(collectionPath, s) })
	})
	return subscription
}

func (w *watches) stopIdle(path string, s *stream) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.streams[path] == s && s.idle() && !s.forbidden.Load() {
		s.stop()
		delete(w.streams, path)
	}
}

func (w *watches) stopAll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, s := range w.streams {
		s.stop()
	}
	w.streams = nil
}

func (s *stream) join(name string) *Subscription {
	s.mu.Lock()
	defer s.mu.Unlock()
	subscription := &Subscription{name: name, stream: s, changed: make(chan struct{}, 1)}
	s.subscribers[subscription] = struct{}{}
	if s.live.Load() {
		subscription.ring() // The object may have changed since the caller last looked.
	}
	return subscription
}

func (s *stream) leave(subscription *Subscription) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.subscribers, subscription)
	s.idleSince = time.Now()
}

func (s *stream) idle() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.subscribers) == 0 && time.Since(s.idleSince) >= linger
}

func (s *stream) setLive(live bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.live.Swap(live) != live {
		for subscription := range s.subscribers {
			subscription.ring()
		}
	}
}

func (s *stream) deliver(name string, deleted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for subscription := range s.subscribers {
		if subscription.name == name {
			subscription.deleted.Store(deleted)
			subscription.ring()
		}
	}
}
