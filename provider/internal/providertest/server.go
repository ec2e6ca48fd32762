package providertest

import (
	"context"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// Get reads an object from the server.
func (s *Stack) Get(path string) rancher.Object {
	s.T.Helper()
	object, err := s.Admin.Get(context.Background(), path)
	require.NoError(s.T, err)
	return object
}

// Edit changes an object behind the provider's back: by merge patch under /k8s, else by PUT.
func (s *Stack) Edit(path string, change Props) {
	s.T.Helper()
	write := s.Admin.Put
	if strings.HasPrefix(path, "/k8s/") {
		write = s.Admin.Patch
	}
	var err error
	for range 10 {
		// On a real server, controllers write to a new object too.
		if _, err = write(context.Background(), path, change); !rancher.IsConflict(err) {
			break
		}
	}
	require.NoError(s.T, err)
}

// Exists reports whether the server has an object.
func (s *Stack) Exists(path string) bool {
	s.T.Helper()
	_, err := s.Admin.Get(s.T.Context(), path)
	if !rancher.IsNotFound(err) {
		require.NoError(s.T, err)
	}
	return err == nil
}

// PendingCluster adds to the sandbox a cluster whose agent has yet to connect, and returns its ID.
func (s *Stack) PendingCluster() string {
	s.T.Helper()
	id := s.post("/v3/clusters", rancher.Object{"name": "pending"}).String("id")
	s.Sandbox.Settle()
	return id
}

func (s *Stack) post(path string, body rancher.Object) rancher.Object {
	s.T.Helper()
	created, err := s.Admin.Post(s.T.Context(), path, body)
	require.NoError(s.T, err)
	return created
}

// Changes returns the sandbox's writes, without the logins, logouts and searches that leave nothing behind.
func (s *Stack) Changes() []sandbox.Request {
	var changes []sandbox.Request
	for _, write := range s.Sandbox.Writes() {
		if !strings.HasSuffix(write.Path, "login") && !strings.HasSuffix(write.Path, "action=logout") && !strings.HasSuffix(write.Path, "action=search") {
			changes = append(changes, write)
		}
	}
	return changes
}
