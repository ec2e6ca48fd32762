package rancher

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// linger keeps a stream open for the next resource, which usually follows at once.
	linger = 3 * time.Second
	// openingTime is how long a new stream's reply is waited for, and firstEvents how long its objects are after that.
	openingTime = 500 * time.Millisecond
	firstEvents = 25 * time.Millisecond
)

// watches holds a client's streams. Its lock also guards them and their subscriptions.
type watches struct {
	mu      sync.Mutex
	streams map[topic]*stream
	// listFirst is set once a server has failed to open a watch with the objects that exist, as a recent
	// Kubernetes does on an etcd that cannot report a watch's progress.
	listFirst atomic.Bool
}

// stream is the one watch that the subscribers to a topic share.
type stream struct {
	topic
	health
	client *Client
	stop   context.CancelFunc
	// A forbidden collection is remembered, so that the user is refused only once.
	forbidden   bool
	latest      map[string]lastEvent
	subscribers map[string][]*Subscription
	idleSince   time.Time
}

type health struct {
	live bool
	// caughtUp is when the stream should have told of every object that exists.
	caughtUp time.Time
}

// lastEvent is what a stream last told of an object.
type lastEvent struct {
	uid, version string
	deleted      bool
}

func (w *watches) subscribe(ctx context.Context, client *Client, t topic, name string) *Subscription {
	subscription := &Subscription{wanted: t, name: name, watches: w, changed: make(chan struct{}, 1)}
	w.locked(func() { w.join(client, subscription) }) //nolint:contextcheck // A stream outlives each subscriber.
	context.AfterFunc(ctx, func() { w.locked(func() { w.leave(subscription) }) })
	return subscription
}

func (w *watches) locked(do func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	do()
}

func (w *watches) join(client *Client, subscription *Subscription) {
	t, key := w.topicFor(subscription)
	s := w.streams[t]
	if s == nil {
		s = w.open(client, t)
	}
	subscription.stream, subscription.key = s, key
	s.subscribers[key] = append(s.subscribers[key], subscription)
	if s.live {
		subscription.notify() // The object may have changed since the caller last looked.
	}
}

func (w *watches) open(client *Client, t topic) *stream {
	ctx, stop := context.WithCancel(context.Background())
	s := &stream{
		topic: t, client: client, stop: stop, health: health{caughtUp: time.Now().Add(openingTime)},
		latest: map[string]lastEvent{}, subscribers: map[string][]*Subscription{},
	}
	if w.streams == nil {
		w.streams = map[topic]*stream{}
	}
	w.streams[t] = s
	go (&watcher{watches: w, stream: s}).run(ctx)
	return s
}

func (w *watches) leave(subscription *Subscription) {
	s, key := subscription.stream, subscription.key
	s.subscribers[key] = slices.DeleteFunc(s.subscribers[key], func(other *Subscription) bool { return other == subscription })
	if len(s.subscribers[key]) == 0 {
		delete(s.subscribers, key)
	}
	if len(s.subscribers) == 0 {
		s.idleSince = time.Now()
		time.AfterFunc(linger, func() { w.locked(func() { w.stopIdle(s) }) })
	}
}

func (w *watches) stopIdle(s *stream) {
	remembered := s.forbidden && s.only == ""
	if w.streams[s.topic] == s && len(s.subscribers) == 0 && time.Since(s.idleSince) >= linger && !remembered {
		s.stop()
		delete(w.streams, s.topic)
	}
}

func (w *watches) stopAll() {
	w.locked(func() {
		for _, s := range w.streams {
			s.stop()
		}
		w.streams = nil
	})
}

// forbid moves each subscriber to a narrower stream: a standard user may watch an object that they can read.
func (w *watches) forbid(s *stream) {
	s.forbidden = true
	if s.only != "" || w.streams[s.topic] != s {
		s.setLive(false)
		return
	}
	for key, subscriptions := range s.subscribers {
		delete(s.subscribers, key)
		for _, subscription := range subscriptions {
			w.join(s.client, subscription)
		}
	}
}

func (s *stream) setLive(live bool) {
	if s.live != live || time.Now().Before(s.caughtUp) {
		for _, subscriptions := range s.subscribers {
			for _, subscription := range subscriptions {
				subscription.notify()
			}
		}
	}
	s.health = health{live: live}
	if live {
		s.caughtUp = time.Now().Add(firstEvents)
	}
}

func (s *stream) deliver(object identity, deleted bool, body []byte) {
	key := s.key(object.Metadata.Namespace, object.Metadata.Name)
	s.latest[key] = lastEvent{uid: object.Metadata.UID, version: object.Metadata.ResourceVersion, deleted: deleted}
	for _, subscription := range s.subscribers[key] {
		if s.whole {
			subscription.body = body
		}
		subscription.notify()
	}
}
