package auth

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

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
	Config
}

type samlState struct {
	SAMLArgs
	Identity
}

// AuthConfigAdfs lets users log in through Active Directory Federation Services, by SAML. Its ID is `adfs`.
var AuthConfigAdfs = provider[SAMLArgs, samlState]{name: "AuthConfigAdfs", id: "adfs", normanType: "adfsConfig"}.resource()

// AuthConfigOkta lets users log in through Okta, by SAML. Its ID is `okta`.
var AuthConfigOkta = provider[SAMLArgs, samlState]{
	name: "AuthConfigOkta", id: "okta", normanType: "oktaConfig",
	// An LDAP search that was set up in the UI is shown without its password, and is kept by a write that omits it.
	observe: func(_ *engine.View[SAMLArgs, samlState], okta rancher.Object) { delete(okta, "openLdapConfig") },
}.resource()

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
	name: "AuthConfigKeycloak", id: "keycloak", normanType: "keyCloakConfig",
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
var AuthConfigPing = provider[PingArgs, pingState]{name: "AuthConfigPing", id: "ping", normanType: "pingConfig"}.resource()
