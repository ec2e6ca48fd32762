package auth

import (
	"context"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

const allConfigs = "/v3/authConfigs"

// Config is what every authentication provider declares.
type Config struct {
	// Enabled lets users log in through the provider. When a provider is switched off or destroyed, Rancher
	// deletes the users and bindings that came from it, unless its annotation
	// `management.cattle.io/auth-provider-cleanup` is `user-locked`.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
	// AccessMode says who may log in: anybody whom the provider knows (`unrestricted`), those in
	// `allowedPrincipalIds` and the members of clusters and projects (`restricted`), or only those in
	// `allowedPrincipalIds` (`required`).
	AccessMode string `pulumi:"accessMode,optional" default:"unrestricted" enum:"unrestricted,restricted,required"`
	// AllowedPrincipalIDs are the users and groups that `accessMode` lets in, such as `okta_group://admins`.
	AllowedPrincipalIDs []string `pulumi:"allowedPrincipalIds,optional" wire:",unordered"`
	engine.Metadata
}

func (c Config) config() Config { return c }

// configured is the inputs of any provider.
type configured interface{ config() Config }

// Identity is how Rancher names a provider.
type Identity struct {
	// Name is the provider's name, which is also its ID and starts the IDs of its principals.
	Name string `pulumi:"name"`
	// Type is the provider's type in Rancher's API, such as `githubConfig`.
	Type string `pulumi:"type"`
}

func validateAccess[A configured](ctx context.Context, c *engine.Check[A], id string) {
	config := c.Args.config()
	if !config.Enabled {
		if c.Known("enabled") && !c.IsNew() && c.OldArgs.config().Enabled {
			c.Note("enabled", "switching the provider off has Rancher delete the users and bindings that came from it")
		}
		return
	}
	for i, principal := range config.AllowedPrincipalIDs {
		path := fmt.Sprintf("allowedPrincipalIds[%d]", i)
		if c.Known(path) && c.Changed("allowedPrincipalIds") && !strings.HasPrefix(principal, id+"_") && !strings.HasPrefix(principal, "local://") {
			c.Warn(path, "%q will match nobody: the IDs of this provider's users and groups start with %s_", principal, id)
		}
	}
	if config.AccessMode == "required" && len(config.AllowedPrincipalIDs) == 0 &&
		c.Known("allowedPrincipalIds") && c.Changed("accessMode", "allowedPrincipalIds") {
		c.Warn("allowedPrincipalIds", "is empty, so with the accessMode `required` nobody can log in through the provider")
	}
	if c.Session.Client == nil || !c.IsNew() && c.OldArgs.config().Enabled {
		return
	}
	others, _ := c.Session.Client.CachedList(ctx, allConfigs) // only advice
	for _, other := range others {
		if name := other.String("id"); other.Bool("enabled") && name != id && name != "local" {
			c.Warn("enabled", "%s is enabled too, and Rancher supports one provider beside its local users", name)
		}
	}
}

func validateLogout[A any](c *engine.Check[A], enabled, forced bool) {
	if forced && !enabled && c.Known("logoutAllEnabled") && c.Changed("logoutAllForced", "logoutAllEnabled") {
		c.Fail("logoutAllForced", "needs `logoutAllEnabled: true`")
	}
}
