package rancher

import (
	"context"
	"time"

	"github.com/blang/semver"
)

// Reader is the part of a Client that changes nothing.
type Reader interface {
	Get(ctx context.Context, path string) (Object, error)
	GetText(ctx context.Context, path string) (string, error)
	List(ctx context.Context, path string) ([]Object, error)
	CachedGet(ctx context.Context, path string) (Object, error)
	CachedList(ctx context.Context, path string) ([]Object, error)
	Subscribe(ctx context.Context, collectionPath, name string) *Subscription
	Follow(ctx context.Context, collectionPath, name string) *Subscription
	Version(ctx context.Context) (semver.Version, bool)
	Token(ctx context.Context) (string, error)
	ReadAs(token string) Reader
	URL() string
	CACerts() string
	Now() time.Time
	CanSpare() bool
}

// ReadAs is WithToken for a Reader.
func (c *Client) ReadAs(token string) Reader { return c.WithToken(token) }
