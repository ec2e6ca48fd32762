package providertest

import (
	"context"
	"crypto/rand"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// AsStandardUser returns a stack that acts as a new standard user, who owns the local cluster.
func (s *Stack) AsStandardUser() *Stack {
	s.T.Helper()
	ctx, username, password := s.T.Context(), s.Name("standard"), rand.Text()
	user := s.post("/v3/users", rancher.Object{"username": username, "password": password, "enabled": true})
	s.T.Cleanup(func() {
		if s.Sandbox == nil {
			_, err := s.Admin.Delete(context.Background(), rancher.Path("/v3/users/%s", user.String("id")))
			require.NoError(s.T, err)
		}
	})
	s.post("/v3/globalRoleBindings", rancher.Object{"userId": user["id"], "globalRoleId": "user"})
	s.post("/v3/clusterRoleTemplateBindings", rancher.Object{"userId": user["id"], "clusterId": "local", "roleTemplateId": "cluster-owner"})

	session, err := s.Admin.Login(ctx, username, password)
	require.NoError(s.T, err)
	// Nothing signals when a binding takes effect.
	require.NoError(s.T, await.Until(ctx, func(ctx context.Context) (await.Status, error) {
		_, err := session.Get(ctx, "/v3/clusters/local/namespaces/default")
		return await.Status{Done: err == nil}, nil
	}))
	token, err := session.Token(ctx)
	require.NoError(s.T, err)
	return s.With(Props{"tokenKey": token})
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
