package access

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// OidcClientArgs declares an application that logs its users in through Rancher.
type OidcClientArgs struct {
	// RedirectURIs are the absolute URLs that a login may return to.
	RedirectURIs []string `pulumi:"redirectUris" wire:"redirectURIs,unordered"`
	// Description says what the application is.
	Description string `pulumi:"description,optional"`
	// Scopes are the only scopes that the application may ask for, such as `openid` and `offline_access`.
	Scopes []string `pulumi:"scopes,optional" wire:",unordered" since:"2.14"`
	// TokenExpirationSeconds is how long access and ID tokens last.
	TokenExpirationSeconds int `pulumi:"tokenExpirationSeconds,optional" wire:",computed" default:"3600"`
	// RefreshTokenExpirationSeconds is how long refresh tokens last.
	RefreshTokenExpirationSeconds int `pulumi:"refreshTokenExpirationSeconds,optional" wire:",computed" default:"86400"`
	engine.Metadata
}

// OidcClientState is an OIDC client that exists.
type OidcClientState struct {
	OidcClientArgs
	// ClientID is the OAuth client ID to give to the application.
	ClientID string `pulumi:"clientId" wire:"status.clientID"`
	// ClientSecret is the OAuth client secret to give to the application. Of several, it is the first by name.
	ClientSecret string `pulumi:"clientSecret" provider:"secret" wire:"-"`
}

type (
	oidcClientView = engine.View[OidcClientArgs, OidcClientState]
	oidcClientOp   = engine.Op[OidcClientArgs, OidcClientState]
)

// OidcClient registers an application with Rancher's own OpenID Connect provider, which the feature
// `oidc-provider` turns on. To have Rancher's users log in through another provider, see AuthConfigGenericOidc.
//
// Its ID looks like `oc-abcde`.
var OidcClient = engine.Resource[OidcClientArgs, OidcClientState]{
	Name:     "OidcClient",
	API:      managed[OidcClientState]("/v3/oidcClients", "OIDCClient"),
	Validate: validateOidcClient,
	Read:     engine.FetchAnd(readClientSecret),
	Finish: func(ctx context.Context, op *oidcClientOp) error {
		if err := op.Wait(ctx, op.Shows(hasClientCredentials)); err != nil {
			return err
		}
		return readClientSecret(ctx, op.View)
	},
}

func hasClientCredentials(ctx context.Context, v *oidcClientView) (await.Status, error) {
	if v.State.ClientID != "" && (v.Phase != engine.Creating || len(v.Live.Map("status", "clientSecrets")) > 0) {
		return await.Done, nil
	}
	// Whoever may not read the feature waits.
	if feature, err := v.Client.Get(ctx, "/v3/features/oidc-provider"); err == nil && !feature.Bool("value") {
		v.Warn(ctx, "clientId and clientSecret are empty while the feature oidc-provider is off. Turn it on with a Feature, then refresh.")
		return await.Done, nil
	}
	return await.Pending("waiting for the client's ID and secret"), nil
}

func validateOidcClient(_ context.Context, c *engine.Check[OidcClientArgs]) {
	for i, text := range c.Args.RedirectURIs {
		path := fmt.Sprintf("redirectUris[%d]", i)
		if uri, err := url.Parse(strings.TrimSpace(text)); c.Known(path) && c.Changed(path) && (err != nil || !uri.IsAbs() || uri.Fragment != "") {
			c.Fail(path, "%q is not an absolute URL without a fragment, such as https://app.example.com/callback", text)
		}
	}
	for _, path := range []string{"tokenExpirationSeconds", "refreshTokenExpirationSeconds"} {
		if lifetime := c.Inputs.Get(path); lifetime.IsNumber() && lifetime.AsNumber() < 1 && c.Changed(path) {
			c.Fail(path, "must be at least 1; leave it out for the default")
		}
	}
}

func readClientSecret(ctx context.Context, v *oidcClientView) error {
	names := slices.Sorted(maps.Keys(v.Live.Map("status", "clientSecrets")))
	if len(names) == 0 {
		v.State.ClientSecret = ""
		return nil
	}
	store := engine.Kube{APIVersion: "v1", Kind: "Secret", Namespace: "cattle-oidc-client-secrets", Name: v.State.ClientID}
	secret, err := v.Client.Get(ctx, store.ObjectPath())
	if rancher.IsForbidden(err) || rancher.IsNotFound(err) {
		v.Warn(ctx, "clientSecret could not be read: "+err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	value, err := shape.FromBase64(secret.String("data", names[0]))
	v.State.ClientSecret = string(value)
	return err
}
