package engine

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Session is a configured provider, shared by all its operations.
type Session struct {
	// Client is nil when the configuration is incomplete. A preview works without it. Only an Op can write.
	Client rancher.Reader
	// Unusable says why there is no Client.
	Unusable error
	// Bootstrap is set when the provider may have no credentials yet.
	Bootstrap bool
	// DisruptionPolicy is "warn", "deny" or "allow": what to do about a change that disturbs running machines.
	DisruptionPolicy string
	// AdoptExisting makes a create take over an object of the same name.
	AdoptExisting bool
	// Reidentify makes a refresh record the objects and the server that it finds, whatever state had.
	Reidentify bool
	// Strict makes errors of a preview's warnings about mistakes.
	Strict bool
	// ReportUndeclared makes a refresh name what others have set.
	ReportUndeclared bool
	// Secrets are the provider's own credentials, to keep out of messages.
	Secrets []string

	writer     *rancher.Client
	mu         sync.Mutex
	lastCreate time.Time
	claimed    map[string]bool
	// unanswered maps a channel for each create under way, which its end closes, to its collection.
	unanswered sync.Map
	// owners has the mark of each object that a create took over, by its path and UID.
	owners sync.Map
	// weighed maps the URN of each replacement that the disruptionPolicy has judged to whether it passed.
	weighed sync.Map
}

// Connect gives the session its client.
func (s *Session) Connect(client *rancher.Client) { s.Client, s.writer = client, client }

// UseToken makes the session act with a token from now on.
func (s *Session) UseToken(token string) { s.writer.SetToken(token) }

// Close ends the session's watches, and its login if it made one.
func (s *Session) Close(ctx context.Context) error {
	if s.writer == nil {
		return nil
	}
	return s.writer.Close(ctx)
}

type sessionKey struct{}

// WithSession returns a context whose operations use session.
func WithSession(ctx context.Context, session *Session) context.Context {
	return context.WithValue(ctx, sessionKey{}, session)
}

// SessionOf returns the session of an operation.
func SessionOf(ctx context.Context) *Session {
	if session, _ := ctx.Value(sessionKey{}).(*Session); session != nil {
		return session
	}
	return &Session{Unusable: errors.New("the provider is not configured")}
}

// claim records that an operation of this session made the object at path, unless another one did.
func (s *Session) claim(path string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.claimed == nil {
		s.claimed = map[string]bool{}
	}
	free := !s.claimed[path]
	s.claimed[path] = true
	return free
}

// expectReply notes a create in a collection. Call answered once it has failed or claimed its object.
func (s *Session) expectReply(collection string) (answered func()) {
	done := make(chan struct{})
	s.unanswered.Store(done, collection)
	return func() {
		s.unanswered.Delete(done)
		close(done)
	}
}

// awaitReplies waits for the creates under way in a collection, whose objects may be listed but are not claimed yet.
func (s *Session) awaitReplies(ctx context.Context, collection string) error {
	for done, target := range s.unanswered.Range {
		if target == collection {
			select {
			case <-done.(chan struct{}):
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

func (s *Session) noteCreate() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastCreate = time.Now()
	return s.lastCreate
}

func (s *Session) lastCreated() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastCreate
}
