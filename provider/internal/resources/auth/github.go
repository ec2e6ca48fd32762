package auth

import (
	"context"
	"encoding/base64"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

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
	// HostnameToClientID maps other host names of Rancher to the client IDs of the apps whose callbacks are there.
	HostnameToClientID map[string]string `pulumi:"hostnameToClientId,optional"`
	// AdditionalClientIDs maps the client IDs in `hostnameToClientId` to their client secrets.
	AdditionalClientIDs map[string]string `pulumi:"additionalClientIds,optional" provider:"secret" wire:"-"`
	Config
}

func (g GithubArgs) github() GithubArgs { return g }

type onGithub interface {
	configured
	github() GithubArgs
}

func githubProvider[A, S onGithub](name, id, normanType, since string) *engine.Resource[A, S] {
	return provider[A, S]{
		name: name, id: id, normanType: normanType, since: since, closed: "hostnameToClientId",
		validate: validateOtherClients[A], then: storeOtherClients[A, S],
	}.resource()
}

func validateOtherClients[A onGithub](c *engine.Check[A]) {
	args := c.Args.github()
	if len(args.AdditionalClientIDs) > 0 && args.ClientSecret == "" && c.Known("clientSecret") && c.Changed("clientSecret") {
		c.Fail("clientSecret", "cannot be empty: Rancher keeps additionalClientIds in the secret that it makes for it")
	}
	for id := range args.AdditionalClientIDs {
		if len(validation.IsConfigMapKey(id)) > 0 || strings.EqualFold(id, "clientSecret") {
			c.Fail("additionalClientIds", "has a key that is no client ID: those have letters, digits and dots")
			return
		}
	}
}

// storeOtherClients puts their secrets beside the main one, where Rancher reads them (pkg/auth/providers/github,
// getGithubConfigCR). It follows every write, since a new clientSecret replaces the whole Secret.
func storeOtherClients[A, S onGithub](ctx context.Context, op *engine.Op[A, S]) error {
	patch := rancher.Object{}
	for id := range op.OldArgs.github().AdditionalClientIDs {
		patch.Set(nil, "data", id)
	}
	for id, secret := range op.Args.github().AdditionalClientIDs {
		patch.Set(base64.StdEncoding.EncodeToString([]byte(secret)), "data", id)
	}
	if len(patch) == 0 {
		return nil
	}
	name := strings.ToLower(op.Live.String("type")) + "-clientsecret"
	store := engine.Kube{APIVersion: "v1", Kind: "Secret", Namespace: "cattle-global-data", Name: name}
	return patchStored(ctx, op, "additionalClientIds", store.ObjectPath(), patch)
}

type githubState struct {
	GithubArgs
	Identity
}

// AuthConfigGithub lets users log in with their GitHub accounts, through an OAuth app. Its ID is `github`.
var AuthConfigGithub = githubProvider[GithubArgs, githubState]("AuthConfigGithub", "github", "githubConfig", "")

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
var AuthConfigGithubapp = githubProvider[GithubAppArgs, githubAppState]("AuthConfigGithubapp", "githubapp", "githubAppConfig", "2.13")
