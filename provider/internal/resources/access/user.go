package access

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// UserArgs declares a local user.
type UserArgs struct {
	// Username is what the user logs in with. No two users share one.
	Username string `pulumi:"username" provider:"replaceOnChanges"`
	// Password is the user's password, set at creation and whenever it changes here. One that the user has chosen since is no drift.
	// It needs as many characters as the setting `password-min-length` says, 12 by default.
	Password string `pulumi:"password" provider:"secret" wire:",writeonly,nonempty"`
	// Name is the name shown in Rancher.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Description says who the user is.
	Description string `pulumi:"description,optional"`
	// Enabled lets the user log in and use their tokens.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
	// MustChangePassword has the user choose their own password at the next login. Once they have, they are
	// not asked again until `password` changes.
	MustChangePassword bool `pulumi:"mustChangePassword,optional" default:"false"`
	engine.Metadata
}

// UserState is a user that exists.
type UserState struct {
	UserArgs
	// PrincipalIDs are the identities that the user logs in as, such as `local://u-abcde`.
	PrincipalIDs []string `pulumi:"principalIds"`
}

type (
	userView = engine.View[UserArgs, UserState]
	userOp   = engine.Op[UserArgs, UserState]
)

// User is an account that logs in with a password which Rancher keeps.
//
// A new user has no rights: give them the global role `user` or `user-base` with a GlobalRoleBinding.
// Deleting a user deletes their tokens and bindings.
//
// Its ID looks like `u-abcde`.
var User = engine.Resource[UserArgs, UserState]{
	Name:   "User",
	API:    managed[UserState]("/v3/users", "User"),
	Unique: []string{"username"},
	FromWire: func(v *userView, user rancher.Object) {
		if v.OldArgs.MustChangePassword && v.Args.MustChangePassword && !passwordChanges(v) {
			user["mustChangePassword"] = true // Rancher clears it when the user has complied
		}
	},
	ToWire: func(v *userView, user rancher.Object) error {
		if v.Live != nil {
			delete(user, "password") // only an action can change it
		}
		return nil
	},
	Update: func(ctx context.Context, op *userOp) error {
		// The password goes first, since setting it clears mustChangePassword.
		if err := setPassword(ctx, op); err != nil {
			return err
		}
		return op.Patch(ctx)
	},
}

func passwordChanges(v *userView) bool {
	return v.Args.Password != "" && v.Args.Password != v.OldArgs.Password
}

func setPassword(ctx context.Context, op *userOp) error {
	if !passwordChanges(op.View) {
		return nil
	}
	// Rancher trims a new user's password, and not this one.
	body := rancher.Object{"newPassword": strings.TrimSpace(op.Args.Password)}
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Post(rancher.Repeatable(ctx), op.API().ObjectPath()+"?action=setpassword", body)
		return err
	}))
}
