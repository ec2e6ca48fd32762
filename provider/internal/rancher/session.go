package rancher

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/blang/semver"
)

// session is a client's token, and the means to get another.
type session struct {
	username, password string
	// turn lets one caller log in while the others wait for it or for their context.
	turn chan struct{}

	mu      sync.Mutex
	token   string
	ours    bool  // the token comes from our own login
	refused error // a wrong password is tried only once
}

func newSession(token, username, password string) *session {
	return &session{token: token, username: username, password: password, turn: make(chan struct{}, 1)}
}

func (s *session) current() (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.token, s.refused
}

func (s *session) set(token string, ours bool, refused error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.token, s.ours, s.refused = token, ours, refused
}

// expire forgets a token that Rancher rejected, and reports whether another can be had.
func (s *session) expire(token string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.token == token && s.ours {
		s.token, s.ours = "", false
	}
	return s.token != token
}

// Token returns the client's token, after logging in if that is how it gets one.
func (c *Client) Token(ctx context.Context) (string, error) {
	s := c.session
	if token, err := s.current(); token != "" || s.username == "" {
		return token, err
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return "", fmt.Errorf("waiting to log in: %w", ctx.Err())
	}
	if token, err := s.current(); token != "" || err != nil {
		return token, err
	}
	token, err := c.login(ctx, s.username, s.password)
	if err == nil || IsUnauthorized(err) {
		s.set(token, err == nil, err)
	}
	return token, err
}

// HeldToken is Token without a login, so it is empty before the first.
func (c *Client) HeldToken() string {
	token, _ := c.session.current()
	return token
}

// SetToken makes the client use token from now on.
func (c *Client) SetToken(token string) { c.session.set(trim(token), false, nil) }

// Login returns a client in a new session of a local user. End it with Logout.
func (c *Client) Login(ctx context.Context, username, password string) (*Client, error) {
	token, err := c.login(ctx, username, password)
	if err != nil {
		return nil, err
	}
	return c.WithToken(token), nil
}

func (c *Client) login(ctx context.Context, username, password string) (string, error) {
	// A session whose reply was lost merely expires.
	ctx, anonymous := Repeatable(ctx), c.WithToken("")
	body := Object{"type": "localProvider", "username": username, "password": password, "responseType": "json"}
	reply, err := anonymous.Post(ctx, "/v1-public/login", body)
	if err != nil && c.lacksLogin(ctx, err) {
		reply, err = anonymous.Post(ctx, "/v3-public/localProviders/local?action=login", body)
	}
	if err == nil && reply.String("token") == "" {
		err = errors.New("the reply holds no token")
	}
	if err == nil {
		return reply.String("token"), nil
	}
	// The request that waits for this login is not sent yet, and must not take this for its own verdict.
	failure := asError(err)
	failure.mayHaveRun, failure.Repeated = false, false
	if IsUnauthorized(err) {
		failure.hint = "the username or password is wrong, or the user is disabled"
	} else if failure.kind == answered {
		failure.kind = foreign
	}
	return "", fmt.Errorf("logging in as %q: %w", username, err)
}

// lacksLogin reports whether err comes from a server older than /v1-public.
func (c *Client) lacksLogin(ctx context.Context, err error) bool {
	if IsUnauthorized(err) {
		version, known := c.Version(ctx)
		return known && version.LT(semver.Version{Major: 2, Minor: 13})
	}
	status := StatusOf(err)
	return status == http.StatusNotFound || status == http.StatusMethodNotAllowed || asError(err).kind == foreign
}

// Logout revokes the client's token. One that is no longer valid is no error.
func (c *Client) Logout(ctx context.Context) error {
	token, _ := c.session.current()
	if token == "" {
		return nil
	}
	if _, err := c.WithToken(token).Post(Repeatable(ctx), "/v3/tokens?action=logout", nil); err != nil && !IsUnauthorized(err) {
		return fmt.Errorf("logging out: %w", err)
	}
	c.session.expire(token)
	return nil
}

// Close ends the client's watches, and its session if it logged in by itself. A token that it was given stays valid.
func (c *Client) Close(ctx context.Context) error {
	c.watches.stopAll()
	c.session.mu.Lock()
	ours := c.session.ours
	c.session.mu.Unlock()
	if !ours {
		return nil
	}
	return c.Logout(ctx)
}
