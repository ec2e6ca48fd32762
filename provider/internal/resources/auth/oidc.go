package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// OIDC is what every OpenID Connect provider declares.
type OIDC struct {
	// Issuer is the provider's issuer URL, from which Rancher discovers the endpoints that are not given.
	Issuer string `pulumi:"issuer"`
	// ClientID is the ID of Rancher's client at the provider.
	ClientID string `pulumi:"clientId" provider:"secret"`
	// ClientSecret is the secret of `clientId`.
	ClientSecret string `pulumi:"clientSecret" provider:"secret" wire:",writeonly"`
	// RancherURL is where a login returns to: Rancher's address, followed by `/verify-auth`.
	RancherURL string `pulumi:"rancherUrl"`
	// AuthEndpoint is the provider's authorization URL.
	AuthEndpoint string `pulumi:"authEndpoint,optional" wire:",computed"`
	// TokenEndpoint is the provider's token URL.
	TokenEndpoint string `pulumi:"tokenEndpoint,optional" wire:",computed"`
	// UserinfoEndpoint is the provider's user info URL.
	UserinfoEndpoint string `pulumi:"userinfoEndpoint,optional" wire:"userInfoEndpoint,computed"`
	// JWKSURL is where the provider publishes its signing keys.
	JWKSURL string `pulumi:"jwksUrl,optional" wire:",computed"`
	// Scopes are the scopes to ask for, separated by spaces, such as `openid profile email`.
	Scopes string `pulumi:"scopes,optional" wire:"scope,computed"`
	// PKCEMethod is `S256` to protect logins with PKCE, or empty not to.
	PKCEMethod string `pulumi:"pkceMethod,optional" wire:",computed" enum:"S256"`
	// NameClaim is the claim that holds a user's full name, in place of `name`.
	NameClaim string `pulumi:"nameClaim,optional"`
	// EmailClaim is the claim that holds a user's email address, in place of `email`.
	EmailClaim string `pulumi:"emailClaim,optional"`
	// GroupSearchEnabled lets Rancher search the provider for groups.
	GroupSearchEnabled bool `pulumi:"groupSearchEnabled,optional" default:"false"`
	// Certificate is a certificate for Rancher's TLS connections to the provider, in PEM.
	Certificate string `pulumi:"certificate,optional" provider:"secret" wire:",pem"`
	// PrivateKey is the key of `certificate`, in PEM, for a provider that wants a client certificate.
	PrivateKey string `pulumi:"privateKey,optional" provider:"secret" wire:",writeonly,pem"`
	// EndSessionEndpoint is the provider's logout URL.
	EndSessionEndpoint string `pulumi:"endSessionEndpoint,optional"`
	// LogoutAllEnabled offers users who log out of Rancher to log out of the provider too.
	LogoutAllEnabled bool `pulumi:"logoutAllEnabled,optional"`
	// LogoutAllForced logs users out of both Rancher and the provider without asking. It needs `logoutAllEnabled`.
	LogoutAllForced bool `pulumi:"logoutAllForced,optional"`
	Config
}

func (o OIDC) oidc() OIDC { return o }

func validateOIDC[A interface{ oidc() OIDC }](c *engine.Check[A]) {
	if args := c.Args.oidc(); args.LogoutAllForced && !args.LogoutAllEnabled && c.Known("logoutAllEnabled") &&
		c.Changed("logoutAllForced", "logoutAllEnabled") {
		c.Fail("logoutAllForced", "needs `logoutAllEnabled: true`")
	}
}

// OIDCArgs declares login through an OpenID Connect provider.
type OIDCArgs struct {
	// GroupsField is the claim that lists a user's groups, in place of `groups`.
	GroupsField string `pulumi:"groupsField,optional" wire:"groupsClaim,computed"`
	OIDC
}

type oidcState struct {
	OIDCArgs
	Identity
}

// AuthConfigGenericOidc lets users log in through any OpenID Connect provider. Its ID is `genericoidc`.
var AuthConfigGenericOidc = provider[OIDCArgs, oidcState]{
	name: "AuthConfigGenericOidc", id: "genericoidc", normanType: "genericOIDCConfig", validate: validateOIDC[OIDCArgs],
}.resource()

// AuthConfigKeycloakOidc lets users log in through Keycloak, by OpenID Connect. Its ID is `keycloakoidc`.
var AuthConfigKeycloakOidc = provider[OIDCArgs, oidcState]{
	name: "AuthConfigKeycloakOidc", id: "keycloakoidc", normanType: "keyCloakOIDCConfig", validate: validateOIDC[OIDCArgs],
}.resource()

// CognitoArgs declares login through Amazon Cognito.
type CognitoArgs struct {
	// GroupsField is the claim that lists a user's groups.
	GroupsField string `pulumi:"groupsField,optional" wire:"groupsClaim" default:"cognito:groups"`
	// NameClaim is the claim that holds a user's name.
	NameClaim string `pulumi:"nameClaim,optional" default:"cognito:username"`
	OIDC
}

type cognitoState struct {
	CognitoArgs
	Identity
}

// AuthConfigCognito lets users log in through a user pool of Amazon Cognito. Its ID is `cognito`.
var AuthConfigCognito = provider[CognitoArgs, cognitoState]{
	name: "AuthConfigCognito", id: "cognito", normanType: "cognitoConfig", validate: validateOIDC[CognitoArgs],
}.resource()
