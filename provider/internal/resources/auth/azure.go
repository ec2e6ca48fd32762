package auth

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
	Config
}

type azureAdState struct {
	AzureAdArgs
	Identity
}

// AuthConfigAzureAd lets users log in through Microsoft Entra ID, formerly Azure AD. Its ID is `azuread`.
var AuthConfigAzureAd = provider[AzureAdArgs, azureAdState]{name: "AuthConfigAzureAd", id: "azuread", normanType: "azureADConfig"}.resource()
