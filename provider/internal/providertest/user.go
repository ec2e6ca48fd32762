package providertest

import (
	"context"
	"crypto/rand"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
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
	s.Eventually("the user's bindings take effect", func() bool {
		_, err := session.Get(ctx, "/v3/clusters/local/namespaces/default")
		return err == nil
	})
	token, err := session.Token(ctx)
	require.NoError(s.T, err)
	return s.With(Props{"tokenKey": token})
}

// ExtToken returns a new token of the administrator from ext.cattle.io, which starts with ext/.
func (s *Stack) ExtToken() string {
	s.T.Helper()
	token := s.post("/k8s/clusters/local/apis/ext.cattle.io/v1/tokens", rancher.Object{"apiVersion": "ext.cattle.io/v1", "kind": "Token"})
	return "ext/" + token.String("metadata", "name") + ":" + token.String("status", "value")
}
