package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestALocalUserIsMadeGivenANewPasswordAndDisabled(t *testing.T) {
	s := providertest.New(t)
	alice, inputs := newUser(s, "alice")
	soon(t, func() bool { return logsIn(s, inputs, password) }, "the first password works")
	require.Equal(t, []any{"local://" + alice.ID}, alice.Out().Plain("principalIds"))

	id := alice.ID
	inputs = inputs.With(Props{"password": newPassword + "\n"})
	alice.MustUp(inputs)
	soon(t, func() bool { return logsIn(s, inputs, newPassword) }, "the new password works, without the newline of its file")
	require.False(t, logsIn(s, inputs, password))

	alice.MustUp(inputs.With(Props{"enabled": false}))
	soon(t, func() bool { return !logsIn(s, inputs, newPassword) }, "a disabled user cannot log in")
	alice.MustUp(inputs)
	soon(t, func() bool { return logsIn(s, inputs, newPassword) }, "dropping `enabled` enables the user again")
	require.Equal(t, id, alice.ID)
}

func TestMustChangePasswordAsksOnceForEachPassword(t *testing.T) {
	s := providertest.New(t)
	alice, inputs := newUser(s, "alice")
	isAsked := func() bool { return s.Get("/v3/users/" + alice.ID).Bool("mustChangePassword") }

	inputs = inputs.With(Props{"mustChangePassword": true})
	require.Equal(t, "update", alice.MustPreview(inputs).Step)
	alice.MustUp(inputs)
	require.True(t, isAsked())

	s.Edit("/v3/users/"+alice.ID, Props{"mustChangePassword": false}) // as her own change of password does
	alice.MustRefresh().MustBeClean(inputs)
	alice.MustUp(inputs.With(Props{"name": "Alice B."}))
	require.False(t, isAsked(), "another edit does not ask again")

	alice.MustUp(inputs.With(Props{"password": newPassword}))
	require.True(t, isAsked())
}

func TestAnImportedUserKeepsTheirPasswordUntilTheProgramGivesOne(t *testing.T) {
	s := providertest.New(t)
	alice, inputs := newUser(s, "alice")
	imported, err := s.Import("User", alice.ID)
	require.NoError(t, err)

	imported.MustUp(providertest.PropsOf(imported.Inputs).With(Props{"name": "Alice B."}))
	soon(t, func() bool { return logsIn(s, inputs, password) }, "the password is untouched")
	imported.MustUp(inputs.With(Props{"password": newPassword}))
	soon(t, func() bool { return logsIn(s, inputs, newPassword) }, "the given password is set")
}

func TestRefusedUsersSayWhy(t *testing.T) {
	s := providertest.New(t)
	alice, inputs := newUser(s, "alice")

	err := s.Resource("User", "twin").Up(inputs.With(Props{"name": "Another"}))
	require.ErrorContains(t, err, "pulumi import rancher2:index/user:User twin "+alice.ID)

	err = alice.Up(inputs.With(Props{"password": "too-short"}))
	require.ErrorContains(t, err, "at least 12 characters")
	require.NotContains(t, err.Error(), "too-short")
	require.ErrorContains(t, alice.Up(inputs.With(Props{"password": ""})), "password: cannot be empty")
}

func TestGetUserTellsLocalFromExternalUsers(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	local, _ := newUser(s, "alice")
	status, _ := s.Sandbox.Do("POST", "/k8s/clusters/local/apis/management.cattle.io/v3/users", Props{
		"apiVersion": "management.cattle.io/v3", "kind": "User", "metadata": Props{"name": "u-okta"},
		"displayName": "alice", "principalIds": []string{"okta_user://alice"},
	})
	require.Equal(t, 201, status)

	found := s.MustInvoke("getUser", Props{"username": "alice"})
	require.Equal(t, []any{local.ID, "alice", true}, []any{found.Plain("id"), found.Plain("name"), found.Plain("enabled")})
	require.Equal(t, "u-okta", s.MustInvoke("getUser", Props{"name": "alice", "isExternal": true}).String("id"))

	for want, args := range map[string]Props{
		`more than one User has name "alice"`: {"name": "alice"},
		`no User has username "ali"`:          {"username": "ali"},
		"username or name is required":        {},
	} {
		_, err := s.Invoke("getUser", args)
		require.ErrorContains(t, err, want)
	}
}
