package tokens

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// TokenArgs declares an API token.
type TokenArgs struct {
	// ClusterID limits the token to the Kubernetes API of one cluster. Such a token cannot configure this provider.
	ClusterID string `pulumi:"clusterId,optional" provider:"replaceOnChanges"`
	// Description says what the token is for.
	Description string `pulumi:"description,optional" provider:"replaceOnChanges"`
	// TTL is the lifetime to ask for, in seconds. Rancher grants at most the setting `auth-token-max-ttl-minutes`,
	// and no value or 0 gets the server's default, which up to 2.15 is that maximum. `expiresAt` shows what was granted.
	TTL int `pulumi:"ttl,optional" provider:"replaceOnChanges" wire:",computed,millis"`
	// Renew replaces the token on the first `up` after it has expired, or a refresh has found it disabled.
	Renew bool `pulumi:"renew,optional" wire:"-" default:"true"`
	// RenewBefore replaces the token on the first `up` that runs this many seconds or fewer before it expires.
	RenewBefore int `pulumi:"renewBefore,optional" wire:"-"`
	engine.Metadata
}

// IssuedToken is what Rancher says about a token.
type IssuedToken struct {
	// Token is the bearer token, `<accessKey>:<secretKey>`.
	Token string `pulumi:"token" provider:"secret" wire:"-"`
	// AccessKey is the part of the token before the colon.
	AccessKey string `pulumi:"accessKey" wire:"id"`
	// SecretKey is the part of the token after the colon.
	SecretKey string `pulumi:"secretKey" provider:"secret" wire:"-"`
	// Name is the name that Rancher gave the token.
	Name string `pulumi:"name"`
	// UserID is the user that the token acts as.
	UserID string `pulumi:"userId"`
	// Enabled is false if the token had been switched off when it was last read.
	Enabled bool `pulumi:"enabled"`
	// Expired is true if the token had expired when it was last read.
	Expired bool `pulumi:"expired"`
	// ExpiresAt is when the token expires, in RFC 3339. It is empty for one that never does.
	ExpiresAt string `pulumi:"expiresAt"`
}

// TokenState is an API token that exists.
type TokenState struct {
	TokenArgs
	IssuedToken
}

// Demand implements engine.Demanding.
func (TokenState) Demand(ctx context.Context, client rancher.Reader) error {
	return rancher.RequireTokenAPI(ctx, client)
}

type (
	tokenView = engine.View[TokenArgs, TokenState]
	tokenOp   = engine.Op[TokenArgs, TokenState]
)

// Token is an API token of the user that the provider acts as.
//
// Renewal makes the new token first, hands it to whatever depends on it, and then revokes the old one.
// Rancher purges expired tokens, so after a refresh one is made again even with `renew: false`.
// Only an administrator can put labels and annotations on a token; for others they give a warning.
var Token = engine.Resource[TokenArgs, TokenState]{
	Name:     "Token",
	API:      func(id string, _ TokenState) engine.API { return engine.Norman{Collection: tokensPath, ID: id} },
	Import:   engine.NoImport(secretShownOnce),
	Validate: func(_ context.Context, c *engine.Check[TokenArgs]) { validateToken(c, c.Args) },
	Plan:     func(plan *engine.Plan[TokenArgs, TokenState]) { planRenewal(plan, plan.Args, plan.State.IssuedToken) },
	FromWire: func(v *tokenView, token rancher.Object) { observeToken(v, token, &v.State.IssuedToken) },
	Create:   func(ctx context.Context, op *tokenOp) error { return issue(ctx, op, op.Client, op.Args) },
	Update:   func(ctx context.Context, op *tokenOp) error { return op.Wait(ctx, await.Success(op.Fetch)) },
	Finish: func(ctx context.Context, op *tokenOp) error {
		return labelToken(ctx, op, op.OldArgs.Metadata, op.Args.Metadata)
	},
}
