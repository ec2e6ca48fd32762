package access

import (
	"context"
	"errors"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

type userQuery struct {
	// Username is what a local user logs in with. Give this, `name`, or both.
	Username string `pulumi:"username,optional" wire:",computed"`
	// Name is the name shown in Rancher.
	Name string `pulumi:"name,optional" wire:",computed"`
	// IsExternal narrows a search by `name` to the users who came from an authentication provider.
	IsExternal bool `pulumi:"isExternal,optional" wire:"-"`
}

type foundUser struct {
	userQuery
	// ID is the user's ID, such as `u-abcde`.
	ID string `pulumi:"id"`
	// Enabled is false for a user who has been switched off.
	Enabled bool `pulumi:"enabled"`
	// MustChangePassword is true if the user has to choose a new password at the next login.
	MustChangePassword bool `pulumi:"mustChangePassword"`
	// PrincipalIDs are the identities that the user logs in as.
	PrincipalIDs []string `pulumi:"principalIds"`
	engine.Metadata
}

// GetUser finds the one user with a login name or a display name.
var GetUser = engine.Function[userQuery, foundUser]{
	Name: "getUser",
	Call: func(ctx context.Context, _ *rancher.Client, query userQuery) (foundUser, error) {
		if query.Username == "" && query.Name == "" {
			return foundUser{}, errors.New("username or name is required")
		}
		filter := property.Map{}
		if query.Name != "" {
			filter = filter.Set("name", property.New(query.Name))
		}
		// An external user is one without a username.
		if query.Username != "" || query.IsExternal {
			filter = filter.Set("username", property.New(query.Username))
		}
		user, err := User.FindOne(ctx, filter)
		if err != nil {
			return foundUser{}, err
		}
		found := shape.FromWire[foundUser](user)
		found.IsExternal = query.IsExternal
		return found, nil
	},
}
