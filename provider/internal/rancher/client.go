// Package rancher speaks HTTP to a Rancher server: Norman (/v3), Steve (/v1) and the Kubernetes
// proxy (/k8s/clusters). It logs in, retries, pages, watches and explains errors, and knows
// nothing of Pulumi.
//
// Paths are relative to the server's address and already escaped; build them with [Path] and [Query].
package rancher

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

// The budget of [Client.CanSpare].
const (
	sparePerSecond = 3
	spareAtOnce    = 16
)

// Client makes requests as one user. It is safe for concurrent use.
type Client struct {
	server  *server
	session *session
	objects cache[Object]
	lists   cache[[]Object]
	watches watches
}

// server is what all clients of one Rancher share.
type server struct {
	config    Config
	transport http.RoundTripper
	version   cache[Object]
	reads     reads
	spare     *rate.Limiter
	// contacted is set by the first reply that is Rancher's. From then on the configuration is
	// known to be right, and a failure is worth waiting out.
	contacted atomic.Bool
	// outage is why the latest request found no server, or nil.
	outage atomic.Pointer[Error]
	// probeTurn lets one caller find out whether that is an outage, and guards downUntil.
	probeTurn chan struct{}
	downUntil time.Time
	// skew is how far the server's clock is ahead of ours.
	skew atomic.Int64
}

// New checks the configuration and returns a client. It makes no request.
func New(config Config) (*Client, error) {
	config, err := config.clean()
	if err != nil {
		return nil, err
	}
	transport, err := newTransport(config)
	if err != nil {
		return nil, err
	}
	return &Client{
		server: &server{
			config: config, transport: transport, spare: rate.NewLimiter(sparePerSecond, spareAtOnce), probeTurn: make(chan struct{}, 1),
		},
		session: newSession(config.Token, config.Username, config.Password),
	}, nil
}

// WithToken returns a client that shares c's connections and uses another token, or none.
func (c *Client) WithToken(token string) *Client {
	return &Client{server: c.server, session: newSession(trim(token), "", "")}
}

// URL returns the server's address, without /v3 or a final slash.
func (c *Client) URL() string { return c.server.config.URL }

// CACerts returns the configured certificates.
func (c *Client) CACerts() string { return c.server.config.CACerts }

// Insecure reports whether the server's certificate goes unverified.
func (c *Client) Insecure() bool { return c.server.config.Insecure }

// Now returns the time on the server's clock, to the second, or ours before the first reply.
func (c *Client) Now() time.Time {
	return time.Now().Add(time.Duration(c.server.skew.Load()))
}

// CanSpare reports whether there is room for a request that only improves a status message. All waits
// share one budget, so that many of them cost little more than a few.
func (c *Client) CanSpare() bool { return c.server.spare.Allow() }

// Get reads one object.
func (c *Client) Get(ctx context.Context, path string) (Object, error) {
	return c.object(ctx, http.MethodGet, path, nil)
}

// Post creates an object or runs an action. It is repeated only when Rancher surely did not act
// on it: see [IsUncertain] and [Repeatable].
func (c *Client) Post(ctx context.Context, path string, body any) (Object, error) {
	return c.object(ctx, http.MethodPost, path, body)
}

// PostForString is Post for a reply that is one JSON string.
func (c *Client) PostForString(ctx context.Context, path string, body any) (string, error) {
	type jsonString string // a plain string would receive the reply undecoded
	var reply jsonString
	err := c.do(ctx, request{method: http.MethodPost, path: path, body: body, into: &reply})
	return string(reply), err
}

// Put writes an object.
func (c *Client) Put(ctx context.Context, path string, body any) (Object, error) {
	return c.object(ctx, http.MethodPut, path, body)
}

// Patch applies a JSON merge patch.
func (c *Client) Patch(ctx context.Context, path string, body any) (Object, error) {
	return c.object(ctx, http.MethodPatch, path, body)
}

// Delete starts the removal of an object. Like the other writes, it returns nil for an empty reply.
func (c *Client) Delete(ctx context.Context, path string) (Object, error) {
	return c.object(ctx, http.MethodDelete, path, nil)
}

// DeleteOnly is Delete for a Kubernetes object, which is refused if another has taken its name: see [IsAnotherObject].
func (c *Client) DeleteOnly(ctx context.Context, path, uid string) (Object, error) {
	options := Object{"apiVersion": "v1", "kind": "DeleteOptions", "preconditions": Object{"uid": uid}}
	return c.object(ctx, http.MethodDelete, path, options)
}

// GetText reads a reply that is not JSON, such as a pod's log.
func (c *Client) GetText(ctx context.Context, path string) (string, error) {
	var text string
	if err := c.do(ctx, request{method: http.MethodGet, path: path, into: &text}); err != nil {
		return "", err
	}
	return text, nil
}

func (c *Client) object(ctx context.Context, method, path string, body any) (Object, error) {
	var reply Object
	if err := c.do(ctx, request{method: method, path: path, body: body, into: &reply}); err != nil {
		return nil, err
	}
	return reply, nil
}

// do makes a request as the client's user, and logs in again if the session has expired.
func (c *Client) do(ctx context.Context, req request) (err error) {
	if req.path, err = checkPath(req.path); err != nil {
		return err
	}
	if req.token, err = c.Token(ctx); err != nil {
		return err
	}
	if req.method != http.MethodGet {
		defer c.objects.forget(req.path)
		defer c.lists.forget(req.path)
	}
	failure := c.server.retry(ctx, req)
	if failure != nil && failure.rejectsToken() && c.session.expire(req.token) {
		if req.token, err = c.Token(ctx); err != nil {
			return err
		}
		req.repeated = failure.Repeated
		failure = c.server.retry(ctx, req)
	}
	if failure != nil {
		return failure
	}
	return nil
}
