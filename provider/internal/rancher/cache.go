package rancher

import (
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/blang/semver"
)

const versionPath = "/rancherversion"

// cache fetches each path once, however many ask at a time, and keeps the outcome.
type cache[T any] struct {
	flights sync.Map // path to *flight[T]
}

type flight[T any] struct {
	done  chan struct{}
	value T
	err   error
}

func (c *cache[T]) get(ctx context.Context, path string, fetch func(context.Context, string) (T, error)) (T, error) {
	stored, started := c.flights.LoadOrStore(path, &flight[T]{done: make(chan struct{})})
	f, _ := stored.(*flight[T])
	if !started {
		go func() {
			defer close(f.done)
			// The outcome is everybody's, so the first caller's leaving must not spoil it.
			f.value, f.err = fetch(WithProgress(context.WithoutCancel(ctx), nil), path)
			if mayPass(f.err) {
				c.flights.Delete(path)
			}
		}()
	}
	select {
	case <-f.done:
		if started && mayPass(f.err) && ctx.Value(noRetryKey{}) == nil {
			return fetch(ctx, path) // The first caller may have done without retries.
		}
		return f.value, f.err
	case <-ctx.Done():
		var none T
		return none, fmt.Errorf("GET %s: %w", path, ctx.Err())
	}
}

// forget drops what a write to path outdates: its object, and the collection that holds it.
func (c *cache[T]) forget(path string) {
	for path, _, _ = strings.Cut(path, "?"); path != ""; path = path[:strings.LastIndex(path, "/")] {
		c.flights.Delete(path)
	}
}

// mayPass reports a failure that is not Rancher's lasting answer.
func mayPass(err error) bool {
	return err != nil && (asError(err).kind != answered || IsConflict(err) || IsClusterUnavailable(err))
}

// CachedGet is Get, asked once until the client writes there. A refusal is kept too, so use it only for advice.
func (c *Client) CachedGet(ctx context.Context, path string) (Object, error) {
	object, err := c.objects.get(ctx, path, c.Get)
	return object.Clone(), err
}

// CachedList is List, asked once until the client writes there. A refusal is kept too, so use it only for advice.
func (c *Client) CachedList(ctx context.Context, path string) ([]Object, error) {
	objects, err := c.lists.get(ctx, path, c.List)
	var copies []Object
	for _, object := range objects {
		copies = append(copies, object.Clone())
	}
	return copies, err
}

// ForgetList drops a cached list that a write at another path has outdated.
func (c *Client) ForgetList(path string) { c.lists.forget(path) }

// Version returns Rancher's version, and false if it is unreachable or a development build.
// A pre-release counts as its release, whose features it has.
func (c *Client) Version(ctx context.Context) (semver.Version, bool) {
	reply, _ := c.server.version.get(ctx, versionPath, c.WithToken("").Get) // Without a reply, nothing parses.
	release, _, _ := strings.Cut(reply.String("Version"), "-")
	version, err := semver.ParseTolerant(release)
	return version, err == nil
}
