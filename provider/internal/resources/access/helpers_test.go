package access_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

type (
	Stack    = providertest.Stack
	Resource = providertest.Resource
	Props    = providertest.Props
)

const (
	password    = "made-up-password-one"
	newPassword = "made-up-password-two"
)

func newUser(s *Stack, name string) (*Resource, Props) {
	user := Props{"username": s.Name(name), "name": s.Name(name), "password": password}
	return s.Create("User", user), user
}

// soon waits for what Rancher's caches learn a moment after a write.
func soon(t testing.TB, holds func() bool, what string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), what)
	}
}

func logsIn(s *Stack, user Props, password string) bool {
	session, err := s.Admin.Login(context.Background(), user["username"].(string), password)
	return err == nil && assert.NoError(s.T, session.Logout(context.Background()))
}

func works(s *Stack, token string) bool {
	_, err := s.Admin.WithToken(token).Get(context.Background(), "/v3/tokens")
	return !rancher.IsUnauthorized(err)
}
