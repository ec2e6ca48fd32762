package access

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// providerOf returns "okta" for okta_group://admins, and nothing for a principal of Rancher's own.
func providerOf(principal string) string {
	scheme, _, isPrincipal := strings.Cut(principal, "://")
	if provider, _, _ := strings.Cut(scheme, "_"); isPrincipal && provider != "local" && provider != "system" {
		return provider
	}
	return ""
}

// principal returns the property that holds the subject's principal, and that principal.
func (s Subject) principal() (path, id string) {
	if s.GroupPrincipalID != "" {
		return "groupPrincipalId", s.GroupPrincipalID
	}
	return "userPrincipalId", s.UserPrincipalID
}

// enabledInstead lists the enabled providers if the principal's is not among them. It finds no fault where it cannot tell.
func enabledInstead(ctx context.Context, client rancher.Reader, principal string) (others []string, isOff bool) {
	wanted := providerOf(principal)
	if wanted == "" {
		return nil, false
	}
	configs, _ := client.CachedList(ctx, "/v3/authConfigs") // only advice, and a standard user is shown none
	for _, config := range configs {
		if config.Bool("enabled") && config.String("id") != "local" {
			others = append(others, config.String("id"))
		}
	}
	return others, len(configs) > 0 && !slices.Contains(others, wanted)
}

func matchesNobody(principal, instead string) string {
	return fmt.Sprintf("%q will match nobody: the auth provider %s is not enabled, and %s", principal, providerOf(principal), instead)
}

// checkProvider warns of a principal from another provider than the enabled one.
func checkProvider[A any](ctx context.Context, c *engine.Check[A], subject Subject) {
	path, id := subject.principal()
	checkProviderAt(ctx, c, path, id)
}

func checkProviderAt[A any](ctx context.Context, c *engine.Check[A], path, id string) {
	if client, ask := c.Server(path); ask {
		if others, isOff := enabledInstead(ctx, client, id); isOff && len(others) > 0 {
			c.Warn(path, "%s", matchesNobody(id, strings.Join(others, " and ")+" is"))
		}
	}
}

// warnWithoutProvider covers a server with no provider at all. A preview cannot, since the same run may enable one.
func warnWithoutProvider[A any](ctx context.Context, op *engine.Op[A, A], subject Subject) {
	if op.Phase != engine.Creating {
		return
	}
	path, id := subject.principal()
	if others, isOff := enabledInstead(rancher.WithoutRetry(ctx), op.Client, id); isOff && len(others) == 0 {
		op.Warn(ctx, path+": "+matchesNobody(id, "no other is"))
	}
}
