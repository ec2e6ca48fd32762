package cases

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"
)

// authCase adds to a provider's own settings those that all providers have.
func authCase(kind, normanType string, settings func(*Stack) (first, second Props)) Case {
	return Case{
		Kind: kind, Stays: true,
		Declare: func(s *Stack) (Props, Props) {
			first, second := settings(s)
			id := strings.ToLower(strings.TrimPrefix(kind, "AuthConfig"))
			return withMetadata(
				Props{"enabled": true, "accessMode": "restricted", "allowedPrincipalIds": []string{id + "_group://admins", id + "_user://alice"}}.With(first),
				Props{"accessMode": "required", "allowedPrincipalIds": []string{id + "_group://admins"}}.With(second),
			)
		},
		Drift: func(s *Stack, r *Resource) {
			s.Edit("/v3/"+normanType+"s/"+r.ID, Props{"type": normanType, "accessMode": "unrestricted"})
		},
	}
}

// plainKeyPair returns a new certificate and its key, in PEM.
func plainKeyPair(s *Stack) (certificate, key string) {
	pair := KeyPair(s)
	decode := func(name string) string {
		text, err := base64.StdEncoding.DecodeString(pair[name].(string))
		require.NoError(s.T, err)
		return string(text)
	}
	return decode("certs"), decode("key")
}

func githubSettings(extra func(*Stack) Props) func(*Stack) (Props, Props) {
	return func(s *Stack) (Props, Props) {
		app := extra(s).With(Props{"clientId": "made-up-client-id", "clientSecret": "made-up-client-secret"})
		return app.With(Props{"hostname": "github.example.invalid", "tls": false}), app.With(Props{"clientSecret": "made-up-next-secret"})
	}
}

func samlSettings(extra Props) func(*Stack) (Props, Props) {
	return func(s *Stack) (Props, Props) {
		certificate, key := plainKeyPair(s)
		saml := Props{
			"idpMetadataContent": "<EntityDescriptor xmlns=\"urn:oasis:names:tc:SAML:2.0:metadata\" entityID=\"idp\">\n</EntityDescriptor>\n",
			"rancherApiHost":     "https://rancher.example.invalid", "spCert": certificate, "spKey": key,
			"uidField": "uid", "userNameField": "email", "displayNameField": "displayName", "groupsField": "groups",
		}
		certificate, key = plainKeyPair(s)
		return saml.With(extra), saml.With(Props{"groupsField": "memberOf", "spCert": certificate, "spKey": key})
	}
}

func oidcSettings(s *Stack) (Props, Props) {
	const issuer = "https://idp.example.invalid"
	certificate, key := plainKeyPair(s)
	client := Props{
		"issuer": issuer, "clientId": "made-up-client-id", "clientSecret": "made-up-client-secret",
		"rancherUrl": "https://rancher.example.invalid/verify-auth",
	}
	return client.With(Props{
		"authEndpoint": issuer + "/auth", "tokenEndpoint": issuer + "/token", "userinfoEndpoint": issuer + "/userinfo",
		"jwksUrl": issuer + "/keys", "endSessionEndpoint": issuer + "/logout", "scopes": "openid profile email", "pkceMethod": "S256",
		"nameClaim": "preferred_username", "emailClaim": "mail", "groupsField": "teams", "groupSearchEnabled": true,
		"logoutAllEnabled": true, "logoutAllForced": true, "certificate": certificate, "privateKey": key,
	}), client.With(Props{"clientSecret": "made-up-next-secret", "scopes": "openid"})
}

// directoryCases are a directory that is only configured, and one that is enabled after Rancher's test login.
func directoryCases(kind, normanType string, account, extra Props) []Case {
	settings := func(enabled bool) func(*Stack) (Props, Props) {
		return func(s *Stack) (Props, Props) {
			certificate, _ := plainKeyPair(s)
			if kind != "AuthConfigActiveDirectory" {
				certificate = inBase64(certificate)
			}
			directory := account.With(Props{
				"enabled": enabled, "servers": []string{"ldap.example.invalid"}, "userSearchBase": "ou=people,dc=example",
				"serviceAccountPassword": "made-up-bind-password", "testUsername": "alice", "testPassword": "made-up-test-password",
			})
			return directory.With(extra).With(Props{
				"port": 636, "tls": true, "startTls": false, "connectionTimeout": 3000, "certificate": certificate,
				"userObjectClass": "account", "userLoginAttribute": "mail", "userNameAttribute": "sn", "userSearchAttribute": "mail|sn",
				"userSearchFilter": "(!(l=gone))", "userEnabledAttribute": "accountStatus", "userDisabledBitMask": 4,
				"groupSearchBase": "ou=groups,dc=example", "groupObjectClass": "posixGroup", "groupNameAttribute": "description",
				"groupSearchAttribute": "description", "groupSearchFilter": "(cn=*)", "groupDnAttribute": "dn",
				"groupMemberMappingAttribute": "memberUid", "groupMemberUserAttribute": "uid",
			}), directory.With(Props{"serviceAccountPassword": "made-up-next-password", "startTls": true})
		}
	}
	configured, tested := authCase(kind, normanType, settings(false)), authCase(kind, normanType, settings(true))
	tested.Variant, tested.SandboxOnly = "enabled", "Rancher logs in to the directory"
	return []Case{configured, tested}
}

var ldapAccount = Props{"serviceAccountDistinguishedName": "cn=reader,dc=example"}

var auth = slices.Concat(
	directoryCases("AuthConfigActiveDirectory", "activeDirectoryConfig",
		Props{"serviceAccountUsername": "made-up-reader"}, Props{"defaultLoginDomain": "EXAMPLE", "nestedGroupMembershipEnabled": true}),
	directoryCases("AuthConfigOpenLdap", "openLdapConfig", ldapAccount, Props{"userMemberAttribute": "groups", "nestedGroupMembershipEnabled": true}),
	directoryCases("AuthConfigFreeIpa", "freeIpaConfig", ldapAccount, Props{"userMemberAttribute": "groups"}),
	[]Case{
		authCase("AuthConfigAdfs", "adfsConfig", samlSettings(nil)),
		authCase("AuthConfigOkta", "oktaConfig", samlSettings(nil)),
		authCase("AuthConfigKeycloak", "keyCloakConfig", samlSettings(Props{"entityId": "https://rancher.example.invalid/saml"})),
		authCase("AuthConfigPing", "pingConfig", samlSettings(Props{"entityIdField": "https://rancher.example.invalid/saml"})),
		authCase("AuthConfigCognito", "cognitoConfig", oidcSettings),
		authCase("AuthConfigGenericOidc", "genericOIDCConfig", oidcSettings),
		authCase("AuthConfigKeycloakOidc", "keyCloakOIDCConfig", oidcSettings),
		authCase("AuthConfigGithub", "githubConfig", githubSettings(func(*Stack) Props { return nil })),
		authCase("AuthConfigGithubapp", "githubAppConfig", githubSettings(func(s *Stack) Props {
			_, key := plainKeyPair(s)
			return Props{"appId": "12345", "installationId": "67890", "privateKey": key}
		})),
		authCase("AuthConfigAzureAd", "azureADConfig", func(*Stack) (Props, Props) {
			const login = "https://login.example.invalid/"
			app := Props{
				"tenantId": "made-up-tenant", "applicationId": "made-up-application", "applicationSecret": "made-up-client-secret",
				"rancherUrl": "https://rancher.example.invalid/verify-auth-azure", "graphEndpoint": "https://graph.example.invalid",
				"authEndpoint": login + "authorize", "tokenEndpoint": login + "token", "endpoint": login,
			}
			return app.With(Props{"groupMembershipFilter": "startswith(displayName,'k8s')"}), app.With(Props{"applicationSecret": "made-up-next-secret"})
		}),
	},
)
