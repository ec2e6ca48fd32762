package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestEmptyExternalRulesAreSentOnlyForAnExternalRole(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	plain := providertest.Props{"name": "pod-reader", "context": "project", "externalRules": []providertest.Props{}}
	role := s.Create("RoleTemplate", plain)
	role.MustRefresh().MustBeClean(plain)
	require.NotContains(t, s.Changes()[0].Body, "externalRules")

	role.MustUp(plain.With(providertest.Props{"external": true, "externalRules": []providertest.Props{
		{"apiGroups": []string{""}, "resources": []string{"pods"}, "verbs": []string{"get"}},
	}}))
	role.MustUp(plain).MustRefresh().MustBeClean(plain)

	s.Sandbox.ResetRequests()
	s.Create("RoleTemplate", plain.With(providertest.Props{"external": true}))
	require.Contains(t, s.Changes()[0].Body, `"externalRules":[]`)
}

func TestAnImportedUserKeepsAnEmptyName(t *testing.T) {
	t.Parallel()
	s := providertest.OnSandbox(t, sandbox.Options{})
	made, err := s.Admin.Post(t.Context(), "/v3/users", providertest.Props{"username": "deployer", "password": "example-password"})
	require.NoError(t, err)

	user, err := s.Import("User", made.String("id"))

	require.NoError(t, err)
	program := providertest.Props{"username": "deployer", "password": ""}
	user.MustBeClean(program)
	user.MustUp(program.With(providertest.Props{"enabled": false}))
	require.Empty(t, s.Get("/v3/users/"+user.ID).String("name"))
	require.Empty(t, s.Log.Warnings())
}
