package rancher

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/resourceversion"
)

// Subscription is what a shared watch knows of one Kubernetes object.
type Subscription struct {
	wanted  topic
	name    string
	watches *watches
	changed chan struct{}

	// These are guarded by the lock of watches.
	stream *stream
	key    string
	body   []byte // the object in its latest event, if the stream carries whole objects
}

// Subscribe watches the metadata of the named object of a Kubernetes collection until ctx ends. It never
// fails: a watch that cannot be had is just not live.
func (c *Client) Subscribe(ctx context.Context, collectionPath, name string) *Subscription {
	return c.watches.subscribe(ctx, c, topic{path: collectionPath}, name)
}

// Follow is Subscribe for whole objects, which Latest returns.
func (c *Client) Follow(ctx context.Context, collectionPath, name string) *Subscription {
	return c.watches.subscribe(ctx, c, topic{path: collectionPath, whole: true}, name)
}

// Changed signals when the object may have changed, and when Live changes. Signals that nobody has taken yet merge into one.
func (s *Subscription) Changed() <-chan struct{} { return s.changed }

// Live reports whether changes are being delivered. While they are not, poll.
func (s *Subscription) Live() bool { return s.look().live }

// Latest returns the object if the watch has a newer one than inHand. If the watch cannot tell, known is
// false and the object must be read.
func (s *Subscription) Latest(inHand Object) (newer Object, known bool) {
	seen := s.look()
	// A watch may start from a cache that is behind our own write, and that is no news.
	order, err := resourceversion.CompareResourceVersion(seen.version, inHand.String("metadata", "resourceVersion"))
	if err != nil || !seen.live || seen.deleted {
		return nil, false
	}
	if order <= 0 {
		return nil, true
	}
	err = json.Unmarshal(seen.body, &newer)
	return newer, err == nil
}

// AwaitDeletion reports whether the watch sees the object with that UID go within patience. It gives up
// as soon as the watch cannot tell, such as of an object that went before it began.
func (s *Subscription) AwaitDeletion(ctx context.Context, uid string, patience time.Duration) bool {
	for giveUp := time.Now().Add(patience); ; {
		seen := s.look()
		ours, until := uid != "" && seen.uid == uid, seen.caughtUp
		if ours && seen.deleted {
			return true
		}
		if ours && seen.live {
			until = giveUp
		}
		if !time.Now().Before(until) {
			return false
		}
		select {
		case <-s.changed:
		case <-time.After(time.Until(until)):
		case <-ctx.Done():
			return false
		}
	}
}

// view is a subscription at one moment.
type view struct {
	lastEvent
	health
	body []byte
}

func (s *Subscription) look() view {
	s.watches.mu.Lock()
	defer s.watches.mu.Unlock()
	return view{s.stream.latest[s.key], s.stream.health, s.body}
}

func (s *Subscription) notify() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}
