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
		otherClient := func(host, id string) Props {
			return app.With(Props{"hostnameToClientId": Props{host: id}, "additionalClientIds": Props{id: "made-up-secret-of-" + id}})
		}
		return otherClient("eu.example.invalid", "eu").With(Props{"hostname": "github.example.invalid", "tls": false}),
			otherClient("us.example.invalid", "us").With(Props{"clientSecret": "made-up-next-secret"})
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
		return saml.With(extra).With(Props{"logoutAllEnabled": true, "logoutAllForced": true}), saml.With(Props{"groupsField": "memberOf", "spCert": certificate, "spKey": key})
	}
}

var entity = Props{"entityId": "https://rancher.example.invalid/saml"}

// searchableSettings are those of a SAML provider with a directory to search.
func searchableSettings(s *Stack) (Props, Props) {
	first, second := samlSettings(entity)(s)
	certificate, _ := plainKeyPair(s)
	search := ldapAccount.With(directoryServer)
	return first.With(Props{"openLdapConfig": search.With(directoryLayout).With(ldapExtras).With(Props{
		"certificate": inBase64(certificate), "nestedGroupMembershipEnabled": true,
	})}), second.With(Props{"openLdapConfig": search.With(Props{"serviceAccountPassword": "made-up-next-password"})})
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
		"rancherApiHost": "https://login.example.invalid", "acrValue": "mfa", "clientAuthenticatedSearch": true,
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
			directory := account.With(directoryServer).With(Props{"enabled": enabled, "testUsername": "alice", "testPassword": "made-up-test-password"})
			return directory.With(extra).With(directoryLayout).With(Props{"certificate": certificate}),
				directory.With(Props{"serviceAccountPassword": "made-up-next-password", "startTls": true})
		}
	}
	configured, tested := authCase(kind, normanType, settings(false)), authCase(kind, normanType, settings(true))
	tested.Variant, tested.SandboxOnly = "enabled", "Rancher logs in to the directory"
	return []Case{configured, tested}
}

var (
	ldapAccount     = Props{"serviceAccountDistinguishedName": "cn=reader,dc=example"}
	ldapExtras      = Props{"userMemberAttribute": "groups", "searchUsingServiceAccount": true}
	directoryServer = Props{
		"servers": []string{"ldap.example.invalid"}, "userSearchBase": "ou=people,dc=example", "serviceAccountPassword": "made-up-bind-password",
	}
	directoryLayout = Props{
		"port": 636, "tls": true, "startTls": false, "connectionTimeout": 3000,
		"userObjectClass": "account", "userLoginAttribute": "mail", "userNameAttribute": "sn", "userSearchAttribute": "mail|sn",
		"userSearchFilter": "(!(l=gone))", "userLoginFilter": "(ou=staff)", "userEnabledAttribute": "accountStatus", "userDisabledBitMask": 4,
		"groupSearchBase": "ou=groups,dc=example", "groupObjectClass": "posixGroup", "groupNameAttribute": "description",
		"groupSearchAttribute": "description", "groupSearchFilter": "(cn=*)", "groupDnAttribute": "dn",
		"groupMemberMappingAttribute": "memberUid", "groupMemberUserAttribute": "uid",
	}
)

var auth = slices.Concat(
	directoryCases("AuthConfigActiveDirectory", "activeDirectoryConfig",
		Props{"serviceAccountUsername": "made-up-reader"}, Props{"defaultLoginDomain": "EXAMPLE", "nestedGroupMembershipEnabled": true}),
	directoryCases("AuthConfigOpenLdap", "openLdapConfig", ldapAccount, ldapExtras.With(Props{"nestedGroupMembershipEnabled": true})),
	directoryCases("AuthConfigFreeIpa", "freeIpaConfig", ldapAccount, ldapExtras),
	[]Case{
		authCase("AuthConfigAdfs", "adfsConfig", samlSettings(entity)),
		authCase("AuthConfigOkta", "oktaConfig", searchableSettings),
		authCase("AuthConfigShibboleth", "shibbolethConfig", searchableSettings),
		authCase("AuthConfigKeycloak", "keyCloakConfig", samlSettings(entity)),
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
			return app.With(Props{
				"groupMembershipFilter": "startswith(displayName,'k8s')", "deviceAuthEndpoint": login + "devicecode",
				"endSessionEndpoint": login + "logout", "logoutAllEnabled": true, "logoutAllForced": true,
			}), app.With(Props{"applicationSecret": "made-up-next-secret"})
		}),
		authCase("AuthConfigGoogleOauth", "googleOauthConfig", func(*Stack) (Props, Props) {
			domain := Props{
				"hostname": "example.invalid", "adminEmail": "admin@example.invalid",
				"oauthCredential": `{"web":{"client_secret":"made-up-client-secret"}}`, "serviceAccountCredential": `{"private_key":"made-up-account-key"}`,
			}
			return domain.With(Props{"userInfoEndpoint": "https://idp.example.invalid/userinfo", "nestedGroupMembershipEnabled": true}),
				domain.With(Props{"hostname": "staff.example.invalid", "oauthCredential": `{"web":{"client_secret":"made-up-next-secret"}}`})
		}),
	},
)
