package auth

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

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
			c.Warn("enabled", "switching the provider off has Rancher delete the users and bindings that came from it")
		}
		return
	}
	if config.AccessMode == "required" && len(config.AllowedPrincipalIDs) == 0 &&
		c.Known("allowedPrincipalIds") && c.Changed("accessMode", "allowedPrincipalIds") {
		c.Warn("allowedPrincipalIds", "is empty, so with the accessMode `required` nobody can log in through the provider")
	}
	if c.Session.Client == nil || !c.IsNew() && c.OldArgs.config().Enabled {
		return
	}
	others, _ := c.Session.Client.CachedList(ctx, "/v3/authConfigs") // only advice
	for _, other := range others {
		if name := other.String("id"); other.Bool("enabled") && name != id && name != "local" {
			c.Warn("enabled", "%s is enabled too, and Rancher supports one provider beside its local users", name)
		}
	}
}
