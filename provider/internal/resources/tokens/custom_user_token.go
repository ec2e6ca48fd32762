package tokens

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// CustomUserTokenArgs declares an API token of a local user.
type CustomUserTokenArgs struct {
	// Username is what the token's owner logs in with.
	Username string `pulumi:"username" provider:"replaceOnChanges" wire:"-"`
	// Password is the owner's password.
	Password string `pulumi:"password" provider:"secret,replaceOnChanges" wire:"-"`
	// TTL is the lifetime to ask for, in seconds. Rancher grants at most the setting `auth-token-max-ttl-minutes`,
	// and no value or 0 gets the server's default, which up to 2.15 is that maximum. `expiresAt` shows what was granted.
	TTL int `pulumi:"ttl,optional" provider:"replaceOnChanges" wire:",millis"`
	TokenArgs
}

// token works round the field TTL, which is declared again since its output is optional here.
func (a CustomUserTokenArgs) token() TokenArgs {
	a.TokenArgs.TTL = a.TTL
	return a.TokenArgs
}

// CustomUserTokenState is a user's API token that exists.
type CustomUserTokenState struct {
	CustomUserTokenArgs
	IssuedToken
	// TempToken is always empty: the session that makes the token ends at once.
	TempToken string `pulumi:"tempToken" provider:"secret" wire:"-"`
	// TempTokenID is always empty: the session that makes the token ends at once.
	TempTokenID string `pulumi:"tempTokenId" wire:"-"`
}

type (
	customTokenView = engine.View[CustomUserTokenArgs, CustomUserTokenState]
	customTokenOp   = engine.Op[CustomUserTokenArgs, CustomUserTokenState]
)

// CustomUserToken is an API token of a local user other than the one that the provider acts as. It is
// renewed as a Token is.
//
// The provider logs in as the user to make the token, and logs out again. A refresh does not log in.
var CustomUserToken = engine.Resource[CustomUserTokenArgs, CustomUserTokenState]{
	Name: "CustomUserToken",
	// Rancher's own API shows a token to its owner alone.
	API:      func(id string, _ CustomUserTokenState) engine.API { return *engine.Management("Token", id) },
	Import:   engine.NoImport(secretShownOnce),
	Validate: func(_ context.Context, c *engine.Check[CustomUserTokenArgs]) { validateToken(c, c.Args.token()) },
	Plan: func(plan *engine.Plan[CustomUserTokenArgs, CustomUserTokenState]) {
		planRenewal(plan, plan.Args.token(), plan.State.IssuedToken)
	},
	FromWire: func(v *customTokenView, token rancher.Object) { observeToken(v, token, &v.State.IssuedToken) },
	Create: func(ctx context.Context, op *customTokenOp) error {
		return asOwner(ctx, op, func(owner *rancher.Client) error { return issue(ctx, op, owner, op.Args.token()) })
	},
	Read: readCustomToken,
	Update: func(ctx context.Context, op *customTokenOp) error {
		return op.Wait(ctx, await.Success(func(ctx context.Context) error { return readCustomToken(ctx, op.View) }))
	},
	Finish: func(ctx context.Context, op *customTokenOp) error {
		return labelToken(ctx, op, op.OldArgs.Metadata, op.Args.Metadata)
	},
	Delete: revokeCustomToken,
}

// asOwner runs do in a session of the token's owner.
func asOwner(ctx context.Context, op *customTokenOp, do func(owner *rancher.Client) error) error {
	// A password that is read from a file ends in a newline.
	owner, err := op.Client.Login(ctx, strings.TrimSpace(op.Args.Username), strings.TrimRight(op.Args.Password, "\r\n"))
	if err != nil {
		return err
	}
	defer endSession(ctx, op.Task, owner)
	return do(owner)
}

// readCustomToken reads the token as an administrator can. For anyone else it asks whether the token still works.
func readCustomToken(ctx context.Context, v *customTokenView) error {
	stored, err := v.Client.Get(ctx, v.API().ObjectPath())
	if err == nil {
		v.SetLive(normanToken(stored))
	}
	if !rancher.IsForbidden(err) {
		return err
	}
	probe := rancher.Path(tokensPath+"/%s", v.ID)
	if v.State.ClusterID != "" {
		probe = rancher.Path("/k8s/clusters/%s/api", v.State.ClusterID)
	}
	_, err = v.Client.ReadAs(v.State.Token).Get(ctx, probe)
	if err != nil && !rancher.IsUnauthorized(err) && !rancher.IsForbidden(err) {
		return err
	}
	known := v.Stored()
	known.Expired = ExpiresWithin(known.ExpiresAt, 0)
	known.Enabled = known.Expired || !rancher.IsUnauthorized(err)
	token, err := shape.Of[CustomUserTokenState]().Encode(shape.FromStruct(known))
	if err == nil {
		v.SetLive(token)
	}
	return err
}

// revokeCustomToken logs in only as a last resort: a new password is a common reason to replace the token.
func revokeCustomToken(ctx context.Context, op *customTokenOp) error {
	if err := op.Remove(ctx); !rancher.IsForbidden(err) {
		return err
	}
	if op.State.ClusterID != "" {
		return asOwner(ctx, op, func(owner *rancher.Client) error { return Revoke(ctx, op.Task, owner, op.ID) })
	}
	if err := Revoke(ctx, op.Task, op.Client.WithToken(op.State.Token), op.ID); !rancher.IsUnauthorized(err) {
		return err
	}
	return nil
}
