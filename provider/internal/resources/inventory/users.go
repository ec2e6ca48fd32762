package inventory

import (
	"context"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// UsersArgs picks users.
type UsersArgs struct {
	Filter
	// UsernamePrefix keeps the local users whose login name starts with this text.
	UsernamePrefix string `pulumi:"usernamePrefix,optional"`
	// Enabled keeps only the users who can log in, or only those who cannot.
	Enabled *bool `pulumi:"enabled,optional"`
}

// UserSummary is a user.
type UserSummary struct {
	Summary
	// Username is the login name of a local user, and empty for one from an auth provider.
	Username string `pulumi:"username"`
	// Enabled says whether the user can log in.
	Enabled bool `pulumi:"enabled" default:"true"`
	// PrincipalIDs are the user's identities, such as `local://u-abcde`.
	PrincipalIDs []string `pulumi:"principalIds"`
}

// Users is the result of getUsers.
type Users struct {
	// Users are the matches, in order of name.
	Users []UserSummary `pulumi:"users"`
}

// GetUsers lists the people whom Rancher knows, local or from an auth provider, without its system accounts.
var GetUsers = engine.Function[UsersArgs, Users]{
	Name: "getUsers",
	Call: func(ctx context.Context, client *rancher.Client, args UsersArgs) (Users, error) {
		found, err := search(ctx, client, "/v3/users", args.Filter, func(u UserSummary) bool {
			return !isSystemAccount(u.PrincipalIDs) && strings.HasPrefix(u.Username, args.UsernamePrefix) && fitsFlag(args.Enabled, u.Enabled)
		})
		return Users{found}, err
	},
}

func isSystemAccount(principals []string) bool {
	return slices.ContainsFunc(principals, func(id string) bool { return strings.HasPrefix(id, "system://") })
}
