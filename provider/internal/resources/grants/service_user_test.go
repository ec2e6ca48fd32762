package grants_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/stories"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestAServiceUserActsWithItsRoles(t *testing.T) {
	s := providertest.New(t)
	project, other := newProject(s), newProject(s)
	inputs := Props{"username": s.Name("pipeline"), "projectRoles": []Props{{"projectId": project, "roleTemplateIds": []string{"read-only"}}}}
	user := s.Create("ServiceUser", inputs)
	token := user.Out().String("token")
	sees := func(project string) bool {
		_, err := s.Admin.WithToken(token).Get(t.Context(), "/v3/projects/"+project)
		return err == nil
	}
	s.Eventually("the role works", func() bool { return sees(project) })
	require.False(t, sees(other))
	require.Contains(t, user.Out().String("kubeConfig"), token)
	require.Contains(t, user.Out().String("kubeConfig"), "/k8s/clusters/local")

	addInUI(s, other, "read-only", Props{"userId": user.ID})
	user.MustRefresh().MustBeClean(inputs)
	user.MustUp(Props{"username": inputs["username"]})
	require.Equal(t, []string{"project-owner user"}, rolesIn(s, project))
	require.Contains(t, rolesIn(s, other), "read-only user", "it was given elsewhere")
	require.Equal(t, token, user.Out().String("token"))
	require.Empty(t, user.Out().String("kubeConfig"))

	require.NoError(t, user.Destroy())
	s.Eventually("the token is revoked", func() bool { return !stories.Works(s, token) })
}

func TestAServiceUsersTokenIsRenewedWithAnOverlap(t *testing.T) {
	stories.InFakeTime(t, func(s *Stack) {
		inputs := Props{"username": "pipeline", "ttl": 3600, "renewBefore": 3000, "clusterIds": []string{"local"}}
		user := s.Create("ServiceUser", inputs)
		id, tokens := user.ID, []string{user.Out().String("token")}
		for range 2 {
			user.MustBeClean(inputs)
			time.Sleep(11 * time.Minute)
			require.True(s.T, user.MustPreview(inputs).Outputs.At("kubeConfig").IsComputed())
			tokens = append(tokens, user.MustUp(inputs).Out().String("token"))
		}
		require.Equal(s.T, id, user.ID)
		require.Contains(s.T, user.Out().String("kubeConfig"), tokens[2])
		require.Equal(s.T, []bool{false, true, true}, []bool{stories.Works(s, tokens[0]), stories.Works(s, tokens[1]), stories.Works(s, tokens[2])})
	})
}

func TestARefreshFindsAServiceUsersLosses(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	inputs := Props{"username": "pipeline", "clusterRoles": []Props{{"clusterId": "local", "roleTemplateIds": []string{"nodes-view"}}}}
	user := s.Create("ServiceUser", inputs)
	inCluster := Props{"userId": user.ID, "clusterId": "local"}
	s.Sandbox.Do(http.MethodDelete, "/v3/clusterRoleTemplateBindings/"+s.MustInvoke("getRoleBindings", inCluster).String("bindings[0].id"), nil)
	s.Sandbox.Do(http.MethodDelete, management+"/tokens/"+user.Out().String("tokenId"), nil)
	s.Sandbox.Settle()

	user.MustRefresh().MustUp(inputs).MustRefresh().MustBeClean(inputs)

	require.True(t, stories.Works(s, user.Out().String("token")))
	require.Equal(t, "nodes-view", s.MustInvoke("getRoleBindings", inCluster).String("bindings[0].roleId"))
}

func TestADisabledServiceUserGetsItsTokenWhenEnabled(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	off := Props{"username": "pipeline", "enabled": false}
	user := s.Create("ServiceUser", off)
	user.MustRefresh().MustBeClean(off)
	require.Empty(t, user.Out().String("token"))

	token := user.MustUp(Props{"username": "pipeline"}).Out().String("token")
	require.True(t, stories.Works(s, token))

	user.MustUp(off).MustRefresh().MustBeClean(off)
	require.False(t, stories.Works(s, token))
}

func TestAServiceUsersPasswordIsNeverShown(t *testing.T) {
	for _, request := range []string{"/v3/users", "action=setpassword", "/login"} {
		s := providertest.OnSandbox(t, sandbox.Options{})
		s.Sandbox.Inject(sandbox.Fault{Kind: sandbox.Echo, Status: http.StatusBadRequest, Match: func(r sandbox.Request) bool {
			return r.Method == http.MethodPost && strings.HasSuffix(r.Path, request)
		}})

		err := s.Resource("ServiceUser", "pipeline").Up(Props{"username": "pipeline"})

		require.ErrorContains(t, err, "assword", "the refusal of %s quotes it", request)
		require.NotRegexp(t, "[A-Z2-7]{20}", err.Error())
	}
}
