package auth

// GoogleOauthArgs declares login with the accounts of a Google Workspace domain.
type GoogleOauthArgs struct {
	// Hostname is the domain whose accounts may log in, such as `example.com`.
	Hostname string `pulumi:"hostname"`
	// AdminEmail is an administrator of the domain, as whom the service account reads users and groups.
	AdminEmail string `pulumi:"adminEmail"`
	// OauthCredential is the JSON file of Rancher's OAuth client, as Google's console downloads it.
	OauthCredential string `pulumi:"oauthCredential" provider:"secret" wire:",writeonly,text"`
	// ServiceAccountCredential is the JSON key of a service account with domain-wide delegation.
	ServiceAccountCredential string `pulumi:"serviceAccountCredential" provider:"secret" wire:",writeonly,text"`
	// UserInfoEndpoint is where Rancher asks who has logged in.
	UserInfoEndpoint string `pulumi:"userInfoEndpoint,optional" default:"https://openidconnect.googleapis.com/v1/userinfo"`
	// NestedGroupMembershipEnabled counts a user as a member of the groups that their groups are in.
	NestedGroupMembershipEnabled bool `pulumi:"nestedGroupMembershipEnabled,optional"`
	Config
}

type googleOauthState struct {
	GoogleOauthArgs
	Identity
}

// AuthConfigGoogleOauth lets users log in with their Google Workspace accounts. Its ID is `googleoauth`.
var AuthConfigGoogleOauth = provider[GoogleOauthArgs, googleOauthState]{
	name: "AuthConfigGoogleOauth", id: "googleoauth", normanType: "googleOauthConfig", closed: "hostname",
}.resource()
