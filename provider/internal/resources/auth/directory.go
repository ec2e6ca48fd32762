package auth

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// Directory is what every LDAP directory that users log in to declares.
type Directory struct {
	DirectorySettings
	// TestUsername is a directory user whom Rancher logs in before it saves the settings of an enabled provider.
	// Rancher then links that user to the account that this Pulumi provider acts as. Empty skips the test.
	TestUsername string `pulumi:"testUsername" wire:"-,keepempty"`
	// TestPassword is the password of `testUsername`.
	TestPassword string `pulumi:"testPassword" provider:"secret" wire:"-,keepempty"`
	Config
}

// DirectorySettings say how Rancher reads a directory. An attribute that is unset has Rancher's default for
// the kind of directory.
type DirectorySettings struct {
	// Servers are the directory's host names or addresses, without a scheme or a port, in the order to try them.
	Servers []string `pulumi:"servers"`
	// Port is the port of every server, commonly 636 with `tls`.
	Port int `pulumi:"port,optional" default:"389"`
	// TLS connects by LDAPS.
	TLS bool `pulumi:"tls,optional" wire:",computed"`
	// StartTLS upgrades a plain connection to TLS.
	StartTLS bool `pulumi:"startTls,optional" wire:"starttls,computed"`
	// ConnectionTimeout is how long to wait for a server, in milliseconds.
	ConnectionTimeout int `pulumi:"connectionTimeout,optional" default:"5000"`
	// ServiceAccountPassword is the password of the account that Rancher searches with.
	ServiceAccountPassword string `pulumi:"serviceAccountPassword" provider:"secret" wire:",writeonly"`

	// UserSearchBase is the distinguished name under which users are.
	UserSearchBase string `pulumi:"userSearchBase"`
	// UserObjectClass is the object class of users.
	UserObjectClass string `pulumi:"userObjectClass,optional" wire:",computed"`
	// UserLoginAttribute is the attribute that holds what a user logs in with.
	UserLoginAttribute string `pulumi:"userLoginAttribute,optional" wire:",computed"`
	// UserLoginFilter is an LDAP filter that a user must match to log in, such as `(memberOf=cn=rancher,dc=example)`.
	UserLoginFilter string `pulumi:"userLoginFilter,optional"`
	// UserNameAttribute is the attribute that holds a user's display name.
	UserNameAttribute string `pulumi:"userNameAttribute,optional" wire:",computed"`
	// UserSearchAttribute lists the attributes that a search for users looks in, separated by `|`.
	UserSearchAttribute string `pulumi:"userSearchAttribute,optional" wire:",computed"`
	// UserEnabledAttribute is the attribute that holds the flags that `userDisabledBitMask` is tested against.
	UserEnabledAttribute string `pulumi:"userEnabledAttribute,optional" wire:",computed"`

	// GroupSearchBase is the distinguished name under which groups are. Unset, it is `userSearchBase`.
	GroupSearchBase string `pulumi:"groupSearchBase,optional" wire:",computed"`
	// GroupObjectClass is the object class of groups.
	GroupObjectClass string `pulumi:"groupObjectClass,optional" wire:",computed"`
	// GroupNameAttribute is the attribute that holds a group's display name.
	GroupNameAttribute string `pulumi:"groupNameAttribute,optional" wire:",computed"`
	// GroupSearchAttribute is the attribute that a search for groups looks in.
	GroupSearchAttribute string `pulumi:"groupSearchAttribute,optional" wire:",computed"`
	// GroupDNAttribute is the attribute that holds a group's distinguished name.
	GroupDNAttribute string `pulumi:"groupDnAttribute,optional" wire:"groupDNAttribute,computed"`
	// GroupMemberMappingAttribute is the attribute of a group that lists its members.
	GroupMemberMappingAttribute string `pulumi:"groupMemberMappingAttribute,optional" wire:",computed"`
	// GroupMemberUserAttribute is the attribute of a user by which a group lists its members.
	GroupMemberUserAttribute string `pulumi:"groupMemberUserAttribute,optional" wire:",computed"`
	// NestedGroupMembershipEnabled counts a user as a member of the groups that their groups are in. It slows logins.
	NestedGroupMembershipEnabled bool `pulumi:"nestedGroupMembershipEnabled,optional" wire:",computed"`
}

func (d Directory) directory() Directory { return d }

type inDirectory interface{ directory() Directory }

func validateDirectory[A inDirectory](c *engine.Check[A]) {
	args := c.Args.directory()
	validateServers(c, "servers", args.Servers, args.Enabled)
	if args.Enabled && args.TestUsername != "" && args.TestPassword == "" && c.Known("testPassword") && c.Changed("testUsername", "testPassword") {
		c.Fail("testPassword", "cannot be empty while testUsername is set")
	}
}

func validateServers[A any](c *engine.Check[A], property string, servers []string, needed bool) {
	if len(servers) == 0 && needed && c.Known(property) {
		c.Fail(property, "needs at least one server")
	}
	for i, server := range servers {
		if path := fmt.Sprintf("%s[%d]", property, i); strings.Contains(server, "://") && c.Changed(path) {
			c.Fail(path, "%q is a URL: give the host alone, and use port and tls for the rest", server)
		}
	}
}

// testLogin has Rancher save changed settings only if a user can log in with them. The action takes them under key,
// and gives the caller a session that never expires, which it describes as session.
func testLogin[A inDirectory, S any](key, session string) engine.Step[A, S] {
	return func(ctx context.Context, op *engine.Op[A, S]) error {
		args := op.Args.directory()
		desired, err := op.Desired()
		if err != nil || desired == nil || args.TestUsername == "" || sameSettings(op, desired) {
			return err
		}
		delete(desired, "links")
		delete(desired, "actions")
		body := rancher.Object{key: desired, "enabled": true, "username": args.TestUsername, "password": args.TestPassword}
		return tokens.EndingSessions(ctx, op.Task, op.Client, session, func(ctx context.Context) error {
			return explainLogin(args.TestUsername, op.Wait(ctx, await.Success(func(ctx context.Context) error {
				_, err := op.Client.Post(rancher.Repeatable(ctx), op.API().ObjectPath()+"?action=testAndApply", body)
				return err
			})))
		})
	}
}

func explainLogin(username string, err error) error {
	if rancher.IsUnauthorized(err) {
		// The client's advice on a 401 is about its own token.
		return fmt.Errorf("the directory refused the service account, or the testUsername %q with testPassword", username)
	}
	if err != nil {
		return fmt.Errorf("logging in to the directory as the testUsername %q: %w", username, err)
	}
	return nil
}

// sameSettings reports whether a write would change nothing but labels and annotations.
func sameSettings[A inDirectory, S any](op *engine.Op[A, S], desired rancher.Object) bool {
	before, after := op.Live.Clone(), desired.Clone()
	for _, key := range []string{"labels", "annotations", "serviceAccountPassword"} {
		delete(before, key)
		delete(after, key)
	}
	return reflect.DeepEqual(before, after) && op.OldArgs.directory().ServiceAccountPassword == op.Args.directory().ServiceAccountPassword
}
