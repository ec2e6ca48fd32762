package auth_test

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

type (
	Stack = providertest.Stack
	Props = providertest.Props
)

const (
	githubPath = "/v3/githubConfigs/github"
	oidcPath   = "/v3/genericOIDCConfigs/genericoidc"
	storedPath = "/k8s/clusters/local/apis/management.cattle.io/v3/authconfigs/"
	anyPEM     = "-----BEGIN CERTIFICATE-----\nbWFkZS11cA==\nY2VydA==\n-----END CERTIFICATE-----\n"
)

var (
	github = Props{"clientId": "made-up-id", "clientSecret": "made-up-secret"}
	oidc   = github.With(Props{"issuer": "https://idp.example.invalid", "rancherUrl": "https://rancher.example.invalid/verify-auth"})
)

// clientSecretOf returns the client secret that Rancher holds for a provider, or "".
func clientSecretOf(s *Stack, normanType string) string {
	path := "/k8s/clusters/local/api/v1/namespaces/cattle-global-data/secrets/" + strings.ToLower(normanType) + "-clientsecret"
	secret, err := s.Admin.Get(s.T.Context(), path)
	if !rancher.IsNotFound(err) {
		require.NoError(s.T, err)
	}
	value, err := base64.StdEncoding.DecodeString(secret.String("data", "clientsecret"))
	require.NoError(s.T, err)
	return string(value)
}

func TestEnablingDisablingAndEnablingAgain(t *testing.T) {
	s := providertest.New(t)
	config := s.Resource("AuthConfigGithub", "github")
	for _, enabled := range []any{nil, false, true, false, nil} {
		inputs := github.With(Props{"enabled": enabled})
		config.MustUp(inputs).MustBeClean(inputs)
		if s.Sandbox != nil {
			s.Sandbox.Settle()
		}
		config.MustRefresh().MustBeClean(inputs)

		stored := s.Get(storedPath + "github")
		require.Equal(t, enabled != false, stored.Bool("enabled"))
		require.Equal(t, []any{"unrestricted", "github.com", true}, []any{stored["accessMode"], stored["hostname"], stored["tls"]})
		require.Equal(t, "made-up-secret", clientSecretOf(s, "githubConfig"))
	}
}

func TestDestroyLeavesNothingBehind(t *testing.T) {
	s := providertest.New(t)
	for _, enabled := range []bool{true, false} {
		config := s.Create("AuthConfigGithub", github.With(Props{"enabled": enabled, "labels": Props{"team": "payments"}}))
		require.NoError(t, config.Destroy())

		live := s.Get(githubPath)
		require.Equal(t, []any{false, nil, nil}, []any{live["enabled"], live["clientId"], live.Get("labels", "team")})
		require.Empty(t, clientSecretOf(s, "githubConfig"))
	}
}

func TestAProviderThatWasDisabledByHandComesBackWithItsSecret(t *testing.T) {
	s := providertest.New(t)
	config := s.Create("AuthConfigGithub", github)
	_, err := s.Admin.Post(t.Context(), githubPath+"?action=disable", nil)
	require.NoError(t, err)

	require.Contains(t, config.MustRefresh().MustPreview(github).Paths(), "enabled")
	config.MustUp(github).MustRefresh().MustBeClean(github)
	require.True(t, s.Get(githubPath).Bool("enabled"))
	require.Equal(t, "made-up-secret", clientSecretOf(s, "githubConfig"))
}

func TestALockedCleanupKeepsTheProvidersBindings(t *testing.T) {
	for cleanup, kept := range map[string]bool{"user-locked": true, "unlocked": false} {
		s := providertest.OnSandbox(t, sandbox.Options{})
		config := s.Create("AuthConfigGithub", github.With(Props{"annotations": Props{"management.cattle.io/auth-provider-cleanup": cleanup}}))
		binding := s.Create("GlobalRoleBinding", Props{"globalRoleId": "user", "groupPrincipalId": "github_team://7"})
		require.NoError(t, config.Destroy())
		s.Sandbox.Settle()
		require.False(t, s.Get(githubPath).Bool("enabled"))
		require.Equal(t, kept, binding.MustRefresh().ID != "")
	}
}

func TestAnUpdateKeepsWhatTheProgramOmitsAndClearsWhatItDrops(t *testing.T) {
	s := providertest.New(t)
	config := s.Create("AuthConfigGenericOidc", oidc.With(Props{"privateKey": anyPEM, "emailClaim": "mail"}))
	s.Edit(oidcPath, Props{"type": "genericOIDCConfig", "acrValue": "mfa", "accessMode": "restricted"})

	config.MustRefresh().MustUp(oidc.With(Props{"clientSecret": "made-up-next-secret"}))
	stored := s.Get(storedPath + "genericoidc")
	require.Equal(t, []any{"mfa", "restricted"}, []any{stored["acrValue"], stored["accessMode"]})
	require.Empty(t, stored.String("emailClaim")+stored.String("privateKey"))
	require.Equal(t, "made-up-next-secret", clientSecretOf(s, "genericOIDCConfig"))
}

func TestAnImportedProviderKeepsItsSecretUntilTheProgramGivesOne(t *testing.T) {
	s := providertest.New(t)
	s.Create("AuthConfigGithub", github)
	_, err := s.Import("AuthConfigGithub", "okta")
	require.ErrorContains(t, err, "expected github")
	imported, err := s.Import("AuthConfigGithub", "github")
	require.NoError(t, err)
	require.True(t, imported.In().At("clientId").Secret())

	imported.MustUp(providertest.PropsOf(imported.Inputs).With(Props{"hostname": "github.example.invalid"}))
	require.Equal(t, "made-up-secret", clientSecretOf(s, "githubConfig"))
	imported.MustUp(github.With(Props{"clientSecret": "made-up-next-secret"}))
	require.Equal(t, "made-up-next-secret", clientSecretOf(s, "githubConfig"))
}

func TestMistakesShowInAPreview(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	valid := map[string]Props{"AuthConfigGenericOidc": oidc, "AuthConfigOpenLdap": ldap, "AuthConfigFreeIpa": ldap}
	for _, c := range []struct {
		kind           string
		mistake        Props
		warning, error string
	}{
		{kind: "AuthConfigGenericOidc", mistake: Props{"accessMode": "restrictd"}, error: `did you mean "restricted"?`},
		{kind: "AuthConfigGenericOidc", mistake: Props{"logoutAllForced": true}, error: "needs `logoutAllEnabled: true`"},
		{kind: "AuthConfigGenericOidc", mistake: Props{"accessMode": "required"}, warning: "nobody can log in"},
		{kind: "AuthConfigGenericOidc", mistake: Props{"allowedPrincipalIds": []string{"okta_group://ops"}}, warning: "start with genericoidc_"},
		{kind: "AuthConfigOpenLdap", mistake: Props{"servers": []string{}}, error: "servers: needs at least one"},
		{kind: "AuthConfigOpenLdap", mistake: Props{"servers": []string{"ldaps://ldap.example.invalid"}}, error: "give the host alone"},
		{kind: "AuthConfigOpenLdap", mistake: Props{"certificate": "ca.pem"}, error: "certificate: must be PEM"},
		{kind: "AuthConfigFreeIpa", mistake: Props{"nestedGroupMembershipEnabled": true}, warning: "no such setting for FreeIPA"},
	} {
		s.Log.Reset()
		s.Resource(c.kind, "twin").MustPreview(valid[c.kind])
		require.Empty(t, s.Log.Warnings())

		_, err := s.Resource(c.kind, "mistaken").Preview(valid[c.kind].With(c.mistake))
		if c.error != "" {
			require.ErrorContains(t, err, c.error)
			continue
		}
		require.NoError(t, err)
		require.Contains(t, s.Log.Warnings(), c.warning)
	}
}

func TestAPreviewWarnsOfASecondProviderAndOfDisabling(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{})
	config := s.Create("AuthConfigGithub", github)
	s.Configure(nil)
	config.MustBeClean(github)
	require.Empty(t, s.Log.Warnings())

	s.Resource("AuthConfigGenericOidc", "second").MustPreview(oidc)
	require.Contains(t, s.Log.Warnings(), "github is enabled too")
	config.MustPreview(github.With(Props{"enabled": false}))
	require.Contains(t, s.Log.Warnings(), "delete the users and bindings")
}

func TestTheGithubAppNeedsANewServer(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{Version: "v2.12.12"})
	_, err := s.Resource("AuthConfigGithubapp", "app").Preview(github.With(Props{"appId": "1", "privateKey": anyPEM}))
	require.ErrorContains(t, err, "needs Rancher 2.13")
}
