package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// secureAdmin sets the password and the token. Each step first notes in the state what it is about to do,
// so that the next run finishes whatever this one does not.
func secureAdmin(ctx context.Context, op *bootstrapOp) error {
	defer signOut(ctx, op)
	state := &op.State
	// Two halves, to pass a server that asks for more than the usual length.
	state.Password = cmp.Or(op.Args.Password, op.Stored().Password, rand.Text()+rand.Text())
	if op.Args.TokenTTL != op.OldArgs.TokenTTL || op.Args.TokenUpdate {
		state.markExpired()
	}
	for _, step := range []engine.Step[BootstrapArgs, BootstrapState]{setPassword, endFirstLogin, revokeOldToken, renewToken, revokeOldToken} {
		if err := step(ctx, op); err != nil {
			return err
		}
	}
	lendToken(op.Session, *state)
	return nil
}

func (state *BootstrapState) markExpired() {
	if !state.needsToken() {
		state.ExpiresAt = time.Now().UTC().Format(time.RFC3339)
	}
}

func setPassword(ctx context.Context, op *bootstrapOp) error {
	// A new server asks for a change even to the same password, and after a failed change either one may be in force.
	settled := op.Phase == engine.Updating && op.Stored().CurrentPassword == op.Stored().Password
	if settled && op.State.CurrentPassword == op.State.Password {
		return nil
	}
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		path := op.API().ObjectPath() + "?action=setpassword"
		_, err := op.Client.Post(rancher.Repeatable(ctx), path, rancher.Object{"newPassword": op.State.Password})
		return err
	}, webhookIsStarting))
	if err != nil {
		return fmt.Errorf("password: %w", err)
	}
	op.State.CurrentPassword = op.State.Password
	return nil
}

// endFirstLogin does what only a user's own change of password does, or the login page would go on
// asking for the bootstrap password.
func endFirstLogin(ctx context.Context, op *bootstrapOp) error {
	err := editSetting(ctx, op, firstLoginSetting, func(string) string { return "false" })
	if rancher.IsNotFound(err) {
		return nil
	}
	return err
}

func renewToken(ctx context.Context, op *bootstrapOp) error {
	state := &op.State
	if !state.needsToken() {
		return nil
	}
	request := tokens.Request{Description: "Pulumi bootstrap admin token", TTL: time.Duration(op.Args.TokenTTL) * time.Second}
	token, err := tokens.Mint(ctx, op.Task, op.Client, request)
	if err != nil {
		return fmt.Errorf("creating the admin's token: %w", err)
	}
	state.TempToken, state.TempTokenID = state.Token, state.TokenID
	state.Token, state.TokenID, state.ExpiresAt = token.String("token"), token.String("id"), tokens.ExpiresAt(token)
	return nil
}

func revokeOldToken(ctx context.Context, op *bootstrapOp) error {
	state, client := &op.State, op.Client
	if state.TempTokenID == "" {
		return nil
	}
	if !state.needsToken() {
		client = client.WithToken(state.Token) // the operation may have signed in with the old one
	}
	if err := tokens.Revoke(ctx, op.Task, client, state.TempTokenID); err != nil {
		return err
	}
	state.TempToken, state.TempTokenID = "", ""
	return nil
}

// refreshBootstrap never logs in, which would mint a token. If its own no longer works, the next up replaces it.
func refreshBootstrap(ctx context.Context, v *bootstrapView) error {
	serverURL, landing := v.Args.ServerURL, v.Args.UIDefaultLanding
	v.State.URL = v.Client.URL()
	if !v.State.needsToken() {
		client := v.Client.ReadAs(v.State.Token)
		token, err := client.Get(ctx, rancher.Path("/v3/tokens/%s", v.State.TokenID))
		if err == nil {
			v.State.ExpiresAt = tokens.ExpiresAt(token)
			serverURL, err = readSetting(ctx, client, serverURLSetting, serverURL)
		}
		if err == nil {
			landing, err = readSetting(ctx, client, landingSetting, landing)
		}
		if rancher.IsUnauthorized(err) || rancher.IsNotFound(err) {
			v.State.markExpired()
		} else if err != nil {
			return err
		}
	}
	lendToken(v.Session, v.State)
	v.SetLive(settingsView(v.ID, serverURL, landing))
	return nil
}

// revokeBootstrapToken does not hold up a destroy for a server that has itself been destroyed.
func revokeBootstrapToken(ctx context.Context, op *bootstrapOp) error {
	if op.State.Token == "" {
		return nil
	}
	if err := whyNoAnswer(ctx, op.Client); err != nil && ctx.Err() == nil {
		op.Warn(ctx, fmt.Sprintf("the token %s was not revoked, since Rancher does not answer: %s", op.State.TokenID, err))
		return nil
	}
	client := op.Client.WithToken(op.State.Token)
	for _, id := range []string{op.State.TempTokenID, op.State.TokenID} {
		if id == "" {
			continue
		}
		if err := tokens.Revoke(ctx, op.Task, client, id); err != nil && !rancher.IsUnauthorized(err) {
			return err
		}
	}
	return nil
}

// whyNoAnswer is nil if anything answers at the server's address. A few dropped connections are no absence.
func whyNoAnswer(ctx context.Context, client *rancher.Client) (err error) {
	const tries = 5
	for range tries {
		if _, err = client.GetText(rancher.WithoutRetry(ctx), "/ping"); err == nil || rancher.StatusOf(err) != 0 {
			return nil
		}
	}
	return err
}
