package access

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// CheckGrantedRole warns of a changed ID that names no role which can be given in a scope: global, cluster or project.
func CheckGrantedRole[A any](ctx context.Context, c *engine.Check[A], scope, path, id string) {
	checkRole(ctx, c, map[string]roleKind{"global": globalRoles, "cluster": clusterRoles, "project": projectRoles}[scope], path, id)
}

// CheckPrincipal warns of a changed principal that will match nobody.
func CheckPrincipal[A any](ctx context.Context, c *engine.Check[A], path, id string) {
	checkPrincipal(c, path, id)
	checkProviderAt(ctx, c, path, id)
}
