package auth_test

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const secretsPath = "/k8s/clusters/local/api/v1/namespaces/cattle-global-data/secrets/"

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func TestPKCEGetsItsHostAndNoHostIsEmpty(t *testing.T) {
	s := providertest.New(t)
	config := s.Create("AuthConfigGenericOidc", oidc)
	s.Edit(storedPath+"genericoidc", Props{"rancherApiHost": ""}) // as Rancher's own Go type writes it
	for _, step := range []struct {
		changes Props
		host    any
	}{
		{Props{"acrValue": "mfa"}, nil},
		{Props{"pkceMethod": "S256"}, "https://rancher.example.invalid"},
		{Props{"pkceMethod": "S256", "rancherUrl": "https://new.example.invalid/verify-auth/"}, "https://new.example.invalid"},
		{Props{"pkceMethod": "S256", "rancherApiHost": "https://login.example.invalid"}, "https://login.example.invalid"},
		{Props{"pkceMethod": "S256"}, "https://rancher.example.invalid"},
		{nil, nil},
	} {
		inputs := oidc.With(step.changes)
		config.MustUp(inputs).MustRefresh().MustBeClean(inputs)
		require.Equal(t, step.host, s.Get(storedPath + "genericoidc")["rancherApiHost"], "%v", step.changes)
	}
}

func TestOtherGithubClientsOutliveANewClientSecret(t *testing.T) {
	s := providertest.New(t)
	with := func(host, id, secret string) Props {
		return github.With(Props{"clientSecret": secret, "hostnameToClientId": Props{host: id}, "additionalClientIds": Props{id: "made-up-other"}})
	}
	config := s.Resource("AuthConfigGithub", "github")
	for _, step := range [][3]string{{"a.example", "a", "made-up-1"}, {"a.example", "a", "made-up-2"}, {"b.example", "b", "made-up-2"}} {
		config.MustUp(with(step[0], step[1], step[2]))
		stored := s.Get(storedPath + "github")
		require.Equal(t, rancher.Object{step[0]: step[1]}, stored.Map("hostnameToClientId"))
		require.Nil(t, stored["additionalClientIds"])
		require.Equal(t, rancher.Object{"clientsecret": inBase64(step[2]), step[1]: inBase64("made-up-other")},
			s.Get(secretsPath+"githubconfig-clientsecret").Map("data"))
	}
	config.MustUp(github)
	require.Empty(t, s.Get(storedPath+"github").Map("hostnameToClientId"))
	require.Len(t, s.Get(secretsPath+"githubconfig-clientsecret").Map("data"), 1)
	require.ErrorContains(t, config.Up(with("a.example", "clientsecret", "made-up-1")), "no client ID")
}

var (
	saml = Props{
		"idpMetadataContent": "<EntityDescriptor/>", "rancherApiHost": "https://rancher.example.invalid", "spCert": anyPEM, "spKey": anyPEM,
		"uidField": "uid", "userNameField": "email", "displayNameField": "name", "groupsField": "groups",
	}
	search = ldap.With(Props{"testUsername": nil, "testPassword": nil})
)

func TestASearchsPasswordOutlastsRanchersMigration(t *testing.T) {
	for kind, secret := range map[string]string{"AuthConfigOkta": "oktaconfig", "AuthConfigShibboleth": "shibbolethconfig"} {
		t.Run(kind, func(t *testing.T) {
			s := providertest.New(t)
			config := s.Resource(kind, "login")
			for _, enabled := range []bool{true, false, true} {
				config.MustUp(saml.With(Props{"openLdapConfig": search, "enabled": enabled}))
				stored := s.Get(secretsPath+secret+"-serviceaccountpassword").String("data", "serviceaccountpassword")
				require.Equal(t, inBase64("made-up-bind-password"), stored, "enabled: %v", enabled)
			}
		})
	}
}

func TestASearchIsKeptUnlessTheProgramDropsIt(t *testing.T) {
	s := providertest.New(t)
	config := s.Create("AuthConfigOkta", saml.With(Props{"openLdapConfig": search}))
	stored := func() rancher.Object { return s.Get(storedPath + "okta").Map("openLdapConfig") }
	require.Equal(t, []any{"uid", int64(389)}, []any{stored()["userLoginAttribute"], stored()["port"]}, "an update gets no default from Rancher")

	config.MustUp(saml)
	require.Empty(t, stored().Strings("servers"))

	s.Edit("/v3/oktaConfigs/okta", Props{"type": "oktaConfig", "openLdapConfig": search})
	config.MustRefresh().MustBeClean(saml)
	config.MustUp(saml.With(Props{"groupsField": "teams"}))
	require.Equal(t, []string{"ldap.example.invalid"}, stored().Strings("servers"))
}
