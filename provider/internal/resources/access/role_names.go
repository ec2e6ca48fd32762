package access

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	globalRolesPath   = "/v3/globalRoles"
	roleTemplatesPath = "/v3/roleTemplates"
)

// roleKind is the roles that a property may name.
type roleKind struct {
	noun, collection string
	// context is what a role template must be for, or empty if any will do.
	context string
	// granted is set where the role is given to somebody, which a locked one cannot be.
	granted bool
}

var (
	globalRoles    = roleKind{noun: "global role", collection: globalRolesPath}
	clusterRoles   = roleKind{noun: "role template", collection: roleTemplatesPath, context: "cluster", granted: true}
	projectRoles   = roleKind{noun: "role template", collection: roleTemplatesPath, context: "project", granted: true}
	inheritedRoles = roleKind{noun: "role template", collection: roleTemplatesPath}
)

// checkRole warns of a changed ID that names no usable role. It is no error, since the same run may
// yet create or edit the role.
func checkRole[A any](ctx context.Context, c *engine.Check[A], kind roleKind, path, id string) {
	client, ask := c.Server(path)
	if !ask || id == "" {
		return
	}
	roles, err := client.CachedList(ctx, kind.collection)
	if err != nil || slices.ContainsFunc(roles, func(role rancher.Object) bool { return role["id"] == id && kind.flaw(role) == "" }) {
		return
	}
	// The list may be older than a role that this run has made.
	role, err := client.Get(ctx, kind.collection+rancher.Path("/%s", id))
	if rancher.IsNotFound(err) {
		c.Warn(path, "Rancher has no %s with the ID %q%s", kind.noun, id, kind.suggest(id, roles))
	} else if err == nil && kind.flaw(role) != "" {
		c.Warn(path, "the %s %q %s", kind.noun, id, kind.flaw(role))
	}
}

func checkRoles[A any](ctx context.Context, c *engine.Check[A], kind roleKind, path string, ids []string) {
	for i, id := range ids {
		checkRole(ctx, c, kind, fmt.Sprintf("%s[%d]", path, i), id)
	}
}

// flaw says why a role cannot be used here, or nothing.
func (k roleKind) flaw(role rancher.Object) string {
	switch {
	case k.context != "" && role.String("context") != k.context:
		return "is not for a " + k.context
	case k.granted && role.Bool("locked"):
		return "is locked, so it cannot be given to anybody new"
	}
	return ""
}

// suggest names the usable role that was probably meant, be it by its display name.
func (k roleKind) suggest(word string, roles []rancher.Object) string {
	var ids []string
	for _, role := range roles {
		if k.flaw(role) != "" {
			continue
		}
		if strings.EqualFold(role.String("name"), word) {
			return fmt.Sprintf("; that is the display name of %q", role.String("id"))
		}
		ids = append(ids, role.String("id"))
	}
	return shape.DidYouMean(word, ids)
}
