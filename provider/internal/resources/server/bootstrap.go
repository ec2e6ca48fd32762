package server

import (
	"context"
	"net/url"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// BootstrapArgs declares the first login to a new server.
type BootstrapArgs struct {
	// InitialPassword is the bootstrap password that Rancher was installed with. `admin` is tried when it is unset.
	InitialPassword string `pulumi:"initialPassword,optional" provider:"secret" wire:"-"`
	// Password is the admin's new password, of at least 12 characters unless the server says otherwise.
	// A random one is made when it is unset.
	Password string `pulumi:"password,optional" provider:"secret" wire:"-,computed"`
	// TokenTTL is the token's lifetime in seconds. Too much gives the server's maximum, and zero its default: each
	// 90 days unless that was changed. Changing it makes a new token.
	TokenTTL int `pulumi:"tokenTtl,optional" wire:"-,millis" default:"0"`
	// TokenUpdate makes a new token when it is turned on, and with every later update while it stays on.
	// An expired token is replaced without it.
	TokenUpdate bool `pulumi:"tokenUpdate,optional" wire:"-" default:"false"`
	// ServerURL is the `https://` address at which the clusters' agents reach Rancher: the setting `server-url`.
	// When it is unset, a server that has none gets the provider's `apiUrl`.
	ServerURL string `pulumi:"serverUrl,optional"`
	// UIDefaultLanding is the setting `ui-default-landing`, on a server that has it: `vue` or `ember`.
	UIDefaultLanding string `pulumi:"uiDefaultLanding,optional"`
}

// BootstrapState is a server that is ready for use.
type BootstrapState struct {
	BootstrapArgs
	// URL is the address at which the provider reached Rancher, for another provider's `apiUrl`.
	URL string `pulumi:"url" wire:"-"`
	// User is the admin's user name.
	User string `pulumi:"user" wire:"-"`
	// CurrentPassword is the admin's password as last known. It differs from `password` only after a run that failed.
	CurrentPassword string `pulumi:"currentPassword" provider:"secret" wire:"-"`
	// Token is an API token of the admin, for another provider's `tokenKey`.
	Token string `pulumi:"token" provider:"secret" wire:"-"`
	// TokenID is the part of `token` before the colon.
	TokenID string `pulumi:"tokenId" wire:"-"`
	// ExpiresAt is when the token stops working, or was found to have, in RFC 3339. The next up after that replaces it.
	ExpiresAt string `pulumi:"expiresAt" wire:"-"`
	// TempToken is an earlier token that a run which failed has yet to revoke. It is usually empty.
	TempToken string `pulumi:"tempToken" provider:"secret" wire:"-"`
	// TempTokenID is the part of `tempToken` before the colon.
	TempTokenID string `pulumi:"tempTokenId" wire:"-"`
}

type (
	bootstrapView = engine.View[BootstrapArgs, BootstrapState]
	bootstrapOp   = engine.Op[BootstrapArgs, BootstrapState]
)

// Bootstrap makes a new Rancher ready for use: it logs in as `admin`, sets the password and the server's address,
// and makes an API token. Its `url` and `token` can configure a second provider in the same run.
//
// Give it a provider with `bootstrap: true`, which needs no credentials. That provider's other resources use the
// token too if they depend on this one, except in a destroy, so prefer a second provider for them.
//
// Destroying it revokes the token, and leaves the password and the settings as they are.
var Bootstrap = engine.Resource[BootstrapArgs, BootstrapState]{
	Name:     "Bootstrap",
	API:      func(id string, _ BootstrapState) engine.API { return engine.Norman{Collection: usersPath, ID: id} },
	Import:   engine.NoImport("its password and token cannot be read back; declare it with the admin's password as `password`"),
	Validate: validateBootstrap,
	Plan:     planBootstrap,
	Create:   prepareServer,
	Update:   prepareServer,
	Read:     refreshBootstrap,
	// What happens to the password and the token happens here, where a failure still saves the state.
	Finish: secureAdmin,
	Delete: revokeBootstrapToken,
}

func validateBootstrap(_ context.Context, check *engine.Check[BootstrapArgs]) {
	if check.Known("password") && check.Args.Password == "" {
		check.Inputs = check.Inputs.Delete("password") // or it would hide the generated one
	}
	if check.Args.TokenTTL < 0 {
		check.Fail("tokenTtl", "cannot be negative")
	}
	if text := check.Args.ServerURL; text != "" {
		if address, err := url.Parse(cleanURL(text)); err != nil || address.Scheme != "https" || address.Host == "" {
			check.Fail("serverUrl", "must be an address such as https://rancher.example.com")
		}
	}
}

// cleanURL gives the address without what people copy along with it.
func cleanURL(text string) string {
	return strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(text), "/"), "/v3")
}

func planBootstrap(plan *engine.Plan[BootstrapArgs, BootstrapState]) {
	state := plan.State
	if plan.Changed("password") || state.CurrentPassword != state.Password {
		plan.Renew("currentPassword")
	}
	if state.TempTokenID != "" {
		plan.Renew("tempToken", "tempTokenId")
	}
	if state.needsToken() || plan.Changed("tokenTtl") || len(plan.Changes) > 0 && (plan.Args.TokenUpdate || !plan.Known("tokenUpdate")) {
		plan.Renew("token", "tokenId", "expiresAt")
	}
	// In a run that leaves the resource as it is, the provider learns the token only here.
	lendToken(plan.Session, state)
}

func (state BootstrapState) needsToken() bool {
	return state.Token == "" || tokens.ExpiresWithin(state.ExpiresAt, 0)
}

// lendToken gives the admin's token to the other resources of a provider in bootstrap mode.
func lendToken(session *engine.Session, state BootstrapState) {
	if session.Bootstrap && session.Client != nil && !state.needsToken() {
		session.UseToken(state.Token)
	}
}
