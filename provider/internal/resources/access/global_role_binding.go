package access

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// GlobalRoleBindingArgs declares who has a global role.
type GlobalRoleBindingArgs struct {
	// GlobalRoleID is a built-in role such as `admin`, `user` or `user-base`, or a GlobalRole's `id`.
	GlobalRoleID string `pulumi:"globalRoleId" provider:"replaceOnChanges"`
	Binding
}

// GlobalRoleBinding gives a global role to one user or one group.
//
// Its ID is its `name`.
var GlobalRoleBinding = engine.Resource[GlobalRoleBindingArgs, GlobalRoleBindingArgs]{
	Name:   "GlobalRoleBinding",
	API:    managed[GlobalRoleBindingArgs]("/v3/globalRoleBindings", "GlobalRoleBinding"),
	Unique: []string{"name"},
	Lookup: &engine.Lookup{By: []string{"name"}, Optional: []string{"globalRoleId"}},
	Validate: func(ctx context.Context, c *engine.Check[GlobalRoleBindingArgs]) {
		checkSubject(c, c.Args.Subject, "")
		checkRole(ctx, c, globalRoles, "globalRoleId", c.Args.GlobalRoleID)
	},
	Plan: func(plan *engine.Plan[GlobalRoleBindingArgs, GlobalRoleBindingArgs]) {
		planSubject(plan, plan.Args.Subject, plan.State.Subject)
	},
}
