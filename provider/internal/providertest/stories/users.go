package stories

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Made-up passwords.
const (
	Password    = "made-up-password-one"
	NewPassword = "made-up-password-two"
)

// NewUser makes a local user with Password.
func NewUser(s *Stack, name string) (*Resource, Props) {
	user := Props{"username": s.Name(name), "name": s.Name(name), "password": Password}
	return s.Create("User", user), user
}

// Soon waits for what Rancher's caches learn a moment after a write.
func Soon(t testing.TB, holds func() bool, what string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), what)
	}
}

// LogsIn reports whether the server takes a user's password.
func LogsIn(s *Stack, user Props, password string) bool {
	session, err := s.Admin.Login(context.Background(), user["username"].(string), password)
	return err == nil && assert.NoError(s.T, session.Logout(context.Background()))
}

// Works reports whether the server takes a token.
func Works(s *Stack, token string) bool {
	_, err := s.Admin.WithToken(token).Get(context.Background(), "/v3/tokens")
	return !rancher.IsUnauthorized(err)
}
