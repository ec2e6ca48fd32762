package tokens

import (
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// maxLifetime is a hundred years in seconds, well within what a time.Duration holds.
const maxLifetime = 100 * 365 * 24 * 60 * 60

// seconds is a `ttl` or `renewBefore` as a duration.
func seconds(n int) time.Duration { return time.Duration(min(n, maxLifetime)) * time.Second }

// validateLifetime checks the `ttl` and `renewBefore` of what holds a token, which messages call noun.
func validateLifetime[A any](c *engine.Check[A], noun string, ttl, renewBefore int) {
	switch {
	case ttl < 0:
		c.Fail("ttl", "is a number of seconds, and cannot be negative")
	case renewBefore < 0:
		c.Fail("renewBefore", "is a number of seconds, and cannot be negative")
	case ttl > 0 && renewBefore >= ttl:
		c.Fail("renewBefore", "must be less than ttl (%d seconds), or every up would replace the %s", ttl, noun)
	}
}

// ExpiresAt returns when a token of /v3/tokens expires, in RFC 3339, or "" if it never does. Unlike the
// field of that name, it is right in the reply to a create too.
func ExpiresAt(token rancher.Object) string {
	created, err := time.Parse(time.RFC3339, token.String("created"))
	if err != nil || token.Int("ttl") == 0 {
		return token.String("expiresAt")
	}
	return created.Add(time.Duration(token.Int("ttl")) * time.Millisecond).UTC().Format(time.RFC3339)
}

// ExpiresWithin reports whether a time that ExpiresAt gave is past, or less than margin away.
func ExpiresWithin(expiresAt string, margin time.Duration) bool {
	end, err := time.Parse(time.RFC3339, expiresAt)
	return err == nil && time.Until(end) <= margin
}
