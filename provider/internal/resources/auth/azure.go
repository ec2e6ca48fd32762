package auth

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// AzureAdArgs declares login through Microsoft Entra ID.
type AzureAdArgs struct {
	// TenantID is the ID of the directory.
	TenantID string `pulumi:"tenantId"`
	// ApplicationID is the client ID of the app registration.
	ApplicationID string `pulumi:"applicationId" provider:"secret"`
	// ApplicationSecret is the value of one of the app registration's client secrets.
	ApplicationSecret string `pulumi:"applicationSecret" provider:"secret" wire:",writeonly"`
	// RancherURL is where a login returns to: Rancher's address, followed by `/verify-auth-azure`.
	RancherURL string `pulumi:"rancherUrl"`
	// Endpoint is the address of Microsoft's login service, which differs in the national clouds.
	Endpoint string `pulumi:"endpoint,optional" default:"https://login.microsoftonline.com/"`
	// AuthEndpoint is the tenant's OAuth 2.0 authorization URL.
	AuthEndpoint string `pulumi:"authEndpoint"`
	// TokenEndpoint is the tenant's OAuth 2.0 token URL.
	TokenEndpoint string `pulumi:"tokenEndpoint"`
	// GraphEndpoint is the address of Microsoft Graph, such as `https://graph.microsoft.com`.
	GraphEndpoint string `pulumi:"graphEndpoint"`
	// GroupMembershipFilter is an OData filter on the groups that Rancher reads for a user, such as
	// `startswith(displayName,'k8s')`.
	GroupMembershipFilter string `pulumi:"groupMembershipFilter,optional"`
	// DeviceAuthEndpoint is the tenant's OAuth 2.0 device authorization URL, for logins from Rancher's CLI.
	DeviceAuthEndpoint string `pulumi:"deviceAuthEndpoint,optional"`
	// EndSessionEndpoint is the tenant's logout URL. Unset, Rancher derives it from `endpoint` and `tenantId`.
	EndSessionEndpoint string `pulumi:"endSessionEndpoint,optional" since:"2.15"`
	// LogoutAllEnabled offers users who log out of Rancher to log out of the provider too.
	LogoutAllEnabled bool `pulumi:"logoutAllEnabled,optional" since:"2.15"`
	// LogoutAllForced logs users out of both Rancher and the provider without asking. It needs `logoutAllEnabled`.
	LogoutAllForced bool `pulumi:"logoutAllForced,optional" since:"2.15"`
	Config
}

type azureAdState struct {
	AzureAdArgs
	Identity
}

// AuthConfigAzureAd lets users log in through Microsoft Entra ID, formerly Azure AD. Its ID is `azuread`.
var AuthConfigAzureAd = provider[AzureAdArgs, azureAdState]{
	name: "AuthConfigAzureAd", id: "azuread", normanType: "azureADConfig",
	validate: func(c *engine.Check[AzureAdArgs]) { validateLogout(c, c.Args.LogoutAllEnabled, c.Args.LogoutAllForced) },
}.resource()
