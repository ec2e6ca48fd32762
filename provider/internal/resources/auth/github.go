package auth

// GithubArgs declares login through a GitHub OAuth app.
type GithubArgs struct {
	// ClientID is the app's client ID.
	ClientID string `pulumi:"clientId" provider:"secret"`
	// ClientSecret is one of the app's client secrets.
	ClientSecret string `pulumi:"clientSecret" provider:"secret" wire:",writeonly"`
	// Hostname is the host of a GitHub Enterprise server, without a scheme.
	Hostname string `pulumi:"hostname,optional" default:"github.com"`
	// TLS reaches `hostname` over HTTPS.
	TLS bool `pulumi:"tls,optional" default:"true"`
	Config
}

type githubState struct {
	GithubArgs
	Identity
}

// AuthConfigGithub lets users log in with their GitHub accounts, through an OAuth app. Its ID is `github`.
var AuthConfigGithub = provider[GithubArgs, githubState]{name: "AuthConfigGithub", id: "github", normanType: "githubConfig"}.resource()

// GithubAppArgs declares login through a GitHub App.
type GithubAppArgs struct {
	// AppID is the app's numeric ID.
	AppID string `pulumi:"appId"`
	// InstallationID limits Rancher to the organization of one installation of the app. Unset, it uses all of them.
	InstallationID string `pulumi:"installationId,optional"`
	// PrivateKey is one of the app's private keys, in PEM.
	PrivateKey string `pulumi:"privateKey" provider:"secret" wire:",writeonly,pem"`
	GithubArgs
}

type githubAppState struct {
	GithubAppArgs
	Identity
}

// AuthConfigGithubapp lets users log in with their GitHub accounts, and reads their teams as a GitHub App.
// Its ID is `githubapp`.
var AuthConfigGithubapp = provider[GithubAppArgs, githubAppState]{
	name: "AuthConfigGithubapp", id: "githubapp", normanType: "githubAppConfig", since: "2.13",
}.resource()
