package access_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

func TestGetPrincipalFindsALocalUserByEitherName(t *testing.T) {
	s := providertest.New(t)
	name := s.Name("ops")
	s.Create("User", Props{"username": name + "-admin", "name": name + " lead", "password": password})
	ops := s.Create("User", Props{"username": name, "name": name + " team", "password": password})

	for _, wanted := range []string{name, name + " team"} {
		soon(t, func() bool {
			found, err := s.Invoke("getPrincipal", Props{"name": wanted})
			return err == nil && found.String("id") == "local://"+ops.ID && found.String("name") == name+" team"
		}, wanted)
	}
}

func TestGetPrincipalNeverGuesses(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	s.Create("AuthConfigGithub", Props{"clientId": "made-up-id", "clientSecret": "made-up-secret"})

	// The directory has the groups admins, ops and ops-admin.
	for _, c := range []struct {
		args      Props
		id, error string
	}{
		{args: Props{"name": "ops"}, id: "github_group://ops"},
		{args: Props{"name": " OPS\n", "exactMatch": true}, id: "github_group://ops"},
		{args: Props{"name": "adm", "exactMatch": false}, id: "github_group://admins"},
		{args: Props{"name": "adm"}, error: `no group is named exactly "adm"; the search found "admins" (github_group://admins)`},
		{args: Props{"name": "op", "exactMatch": false}, error: `more than one group matches "op"`},
		{args: Props{"name": "alice"}, error: `no group is named "alice"`},
		{args: Props{"name": "ops", "type": "groups"}, error: `did you mean "group"?`},
	} {
		found, err := s.Invoke("getPrincipal", Props{"type": "group"}.With(c.args))
		if c.error != "" {
			require.ErrorContains(t, err, c.error)
			continue
		}
		require.NoError(t, err)
		require.Equal(t, c.id, found.String("id"))
	}
}
