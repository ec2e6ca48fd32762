package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// SAMLArgs declares login through a SAML identity provider.
type SAMLArgs struct {
	// IDPMetadataContent is the identity provider's metadata, in XML.
	IDPMetadataContent string `pulumi:"idpMetadataContent" provider:"secret" wire:",text"`
	// RancherAPIHost is Rancher's address as users reach it, such as `https://rancher.example.com`.
	RancherAPIHost string `pulumi:"rancherApiHost"`
	// SPCert is the certificate that Rancher presents as the service provider, in PEM.
	SPCert string `pulumi:"spCert" provider:"secret" wire:",pem"`
	// SPKey is the private key of `spCert`, in PEM.
	SPKey string `pulumi:"spKey" provider:"secret" wire:",writeonly,pem"`
	// UIDField is the assertion's attribute that identifies a user for good.
	UIDField string `pulumi:"uidField"`
	// UserNameField is the attribute that holds a user's login name.
	UserNameField string `pulumi:"userNameField"`
	// DisplayNameField is the attribute that holds a user's full name.
	DisplayNameField string `pulumi:"displayNameField"`
	// GroupsField is the attribute that lists a user's groups.
	GroupsField string `pulumi:"groupsField"`
	// LogoutAllEnabled offers users who log out of Rancher to log out of the provider too.
	LogoutAllEnabled bool `pulumi:"logoutAllEnabled,optional"`
	// LogoutAllForced logs users out of both Rancher and the provider without asking. It needs `logoutAllEnabled`.
	LogoutAllForced bool `pulumi:"logoutAllForced,optional"`
	Config
}

func (s SAMLArgs) saml() SAMLArgs { return s }

func validateSAML[A interface{ saml() SAMLArgs }](c *engine.Check[A]) {
	validateLogout(c, c.Args.saml().LogoutAllEnabled, c.Args.saml().LogoutAllForced)
}

// EntityArgs declares login through a SAML identity provider that may know Rancher by an ID of its own.
type EntityArgs struct {
	// EntityID is the entity ID that Rancher has at the provider. Unset, it is the URL of Rancher's SAML metadata.
	EntityID string `pulumi:"entityId,optional" wire:"entityID"`
	SAMLArgs
}

type entityState struct {
	EntityArgs
	Identity
}

// AuthConfigAdfs lets users log in through Active Directory Federation Services, by SAML. Its ID is `adfs`.
var AuthConfigAdfs = provider[EntityArgs, entityState]{
	name: "AuthConfigAdfs", id: "adfs", normanType: "adfsConfig", validate: validateSAML[EntityArgs],
}.resource()

// SearchableSAMLArgs declares login through a SAML identity provider whose users and groups a directory may list.
type SearchableSAMLArgs struct {
	// OpenLdapConfig lets Rancher search for users and groups. Unset, a search that was set up elsewhere is kept.
	OpenLdapConfig *LDAPSearch `pulumi:"openLdapConfig,optional"`
	EntityArgs
}

type searchableSAMLState struct {
	SearchableSAMLArgs
	Identity
}

func searchableSAML(name, id string) *engine.Resource[SearchableSAMLArgs, searchableSAMLState] {
	return provider[SearchableSAMLArgs, searchableSAMLState]{
		name: name, id: id, normanType: id + "Config", validate: validateSearch, observe: observeSearch, write: writeSearch,
		then: resendSearchPassword,
	}.resource()
}

// AuthConfigOkta lets users log in through Okta, by SAML. Its ID is `okta`.
var AuthConfigOkta = searchableSAML("AuthConfigOkta", "okta")

// AuthConfigShibboleth lets users log in through Shibboleth, by SAML. Its ID is `shibboleth`.
var AuthConfigShibboleth = searchableSAML("AuthConfigShibboleth", "shibboleth")

// KeycloakArgs declares login through Keycloak, by SAML.
type KeycloakArgs struct {
	// EntityID is the ID of Rancher's client in Keycloak. Unset, it is the URL of Rancher's SAML metadata.
	EntityID string `pulumi:"entityId,optional" wire:"entityID,computed"`
	SAMLArgs
}

type keycloakState struct {
	KeycloakArgs
	Identity
}

// AuthConfigKeycloak lets users log in through Keycloak, by SAML. Its ID is `keycloak`.
var AuthConfigKeycloak = provider[KeycloakArgs, keycloakState]{
	name: "AuthConfigKeycloak", id: "keycloak", normanType: "keyCloakConfig", validate: validateSAML[KeycloakArgs],
}.resource()

// PingArgs declares login through PingFederate.
type PingArgs struct {
	// EntityIDField is the entity ID that Rancher has in Ping. Unset, it is the URL of Rancher's SAML metadata.
	EntityIDField string `pulumi:"entityIdField,optional" wire:"entityID"`
	SAMLArgs
}

type pingState struct {
	PingArgs
	Identity
}

// AuthConfigPing lets users log in through Ping Identity, by SAML. Its ID is `ping`.
var AuthConfigPing = provider[PingArgs, pingState]{
	name: "AuthConfigPing", id: "ping", normanType: "pingConfig", validate: validateSAML[PingArgs],
}.resource()
