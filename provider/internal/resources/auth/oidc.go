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
	PKCEMethod string `pulumi:"pkceMethod,optional" wire:",computed,keepempty" enum:"S256" since:"2.14"`
	// RancherAPIHost is Rancher's address as users reach it, through which a login with PKCE goes. With
	// `pkceMethod` it is taken from `rancherUrl` unless given.
	RancherAPIHost string `pulumi:"rancherApiHost,optional" wire:",computed" since:"2.14"`
	// ACRValue is the authentication context class that a login must have, such as one that proves a second factor.
	ACRValue string `pulumi:"acrValue,optional"`
	// ClientAuthenticatedSearch searches for users and groups as `clientId`, and not as the user who asks. Only Keycloak can.
	ClientAuthenticatedSearch bool `pulumi:"clientAuthenticatedSearch,optional" since:"2.15"`
	// NameClaim is the claim that holds a user's full name, in place of `name`.
	NameClaim string `pulumi:"nameClaim,optional" since:"2.13"`
	// EmailClaim is the claim that holds a user's email address, in place of `email`.
	EmailClaim string `pulumi:"emailClaim,optional" since:"2.13"`
	// GroupSearchEnabled lets Rancher search the provider for groups.
	GroupSearchEnabled bool `pulumi:"groupSearchEnabled,optional" default:"false"`
	// Certificate is a certificate for Rancher's TLS connections to the provider, in PEM.
	Certificate string `pulumi:"certificate,optional" provider:"secret" wire:",pem"`
	// PrivateKey is the key of `certificate`, in PEM, for a provider that wants a client certificate.
	PrivateKey string `pulumi:"privateKey,optional" provider:"secret" wire:",writeonly,pem"`
	// EndSessionEndpoint is the provider's logout URL.
	EndSessionEndpoint string `pulumi:"endSessionEndpoint,optional" since:"2.13"`
	// LogoutAllEnabled offers users who log out of Rancher to log out of the provider too.
	LogoutAllEnabled bool `pulumi:"logoutAllEnabled,optional" since:"2.13"`
	// LogoutAllForced logs users out of both Rancher and the provider without asking. It needs `logoutAllEnabled`.
	LogoutAllForced bool `pulumi:"logoutAllForced,optional" since:"2.13"`
	Config
}

func (o OIDC) oidc() OIDC { return o }

type withOIDC interface {
	configured
	oidc() OIDC
}

func oidcProvider[A, S withOIDC](name, id, normanType string) *engine.Resource[A, S] {
	return provider[A, S]{
		name: name, id: id, normanType: normanType, plan: planAPIHost[A, S], write: writeAPIHost[A, S],
		validate: func(c *engine.Check[A]) {
			validateLogout(c, c.Args.oidc().LogoutAllEnabled, c.Args.oidc().LogoutAllForced)
		},
	}.resource()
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
var AuthConfigGenericOidc = oidcProvider[OIDCArgs, oidcState]("AuthConfigGenericOidc", "genericoidc", "genericOIDCConfig")

// AuthConfigKeycloakOidc lets users log in through Keycloak, by OpenID Connect. Its ID is `keycloakoidc`.
var AuthConfigKeycloakOidc = oidcProvider[OIDCArgs, oidcState]("AuthConfigKeycloakOidc", "keycloakoidc", "keyCloakOIDCConfig")

// CognitoArgs declares login through Amazon Cognito.
type CognitoArgs struct {
	// GroupsField is the claim that lists a user's groups.
	GroupsField string `pulumi:"groupsField,optional" wire:"groupsClaim" default:"cognito:groups"`
	// NameClaim is the claim that holds a user's name.
	NameClaim string `pulumi:"nameClaim,optional" default:"cognito:username" since:"2.13"`
	OIDC
}

type cognitoState struct {
	CognitoArgs
	Identity
}

// AuthConfigCognito lets users log in through a user pool of Amazon Cognito. Its ID is `cognito`.
var AuthConfigCognito = oidcProvider[CognitoArgs, cognitoState]("AuthConfigCognito", "cognito", "cognitoConfig")
