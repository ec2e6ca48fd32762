package access

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// GlobalRoleBindingArgs declares who has a global role.
type GlobalRoleBindingArgs struct {
	// GlobalRoleID is a built-in role such as `admin`, `user` or `user-base`, or a GlobalRole's `id`.
	GlobalRoleID string `pulumi:"globalRoleId" provider:"replaceOnChanges" wire:"globalRoleName"`
	// Name is the binding's own name: lower-case letters, digits and hyphens.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	GlobalSubject
	engine.Metadata `wire:"metadata"`
}

// GlobalSubject is a Subject as Kubernetes spells it.
type GlobalSubject struct {
	// UserID gives the role to a user that Rancher knows, such as a User's `id`.
	UserID string `pulumi:"userId,optional" provider:"replaceOnChanges" wire:"userName,computed"`
	// UserPrincipalID gives the role to a user of an authentication provider, such as `okta_user://alice`, who
	// need not have logged in yet.
	UserPrincipalID string `pulumi:"userPrincipalId,optional" provider:"replaceOnChanges" wire:"userPrincipalName,computed" implied:"local://${userId}"`
	// GroupPrincipalID gives the role to a group of an authentication provider, such as `okta_group://admins`.
	GroupPrincipalID string `pulumi:"groupPrincipalId,optional" provider:"replaceOnChanges" wire:"groupPrincipalName,computed"`
}

// GlobalRoleBinding gives a global role to one user or one group.
//
// Its ID is its `name`.
var GlobalRoleBinding = engine.Resource[GlobalRoleBindingArgs, GlobalRoleBindingArgs]{
	Name: "GlobalRoleBinding",
	ID:   "{name}",
	// Norman refuses a binding that names its user by principal alone.
	API: func(_ string, binding GlobalRoleBindingArgs) engine.API {
		return *engine.Management("GlobalRoleBinding", binding.Name)
	},
	Lookup: &engine.Lookup{By: []string{"name"}, Optional: []string{"globalRoleId"}},
	Validate: func(ctx context.Context, c *engine.Check[GlobalRoleBindingArgs]) {
		checkSubject(c, Subject(c.Args.GlobalSubject), "")
		checkProvider(ctx, c, Subject(c.Args.GlobalSubject))
		checkRole(ctx, c, globalRoles, "globalRoleId", c.Args.GlobalRoleID)
	},
	Plan: func(plan *engine.Plan[GlobalRoleBindingArgs, GlobalRoleBindingArgs]) {
		planSubject(plan, Subject(plan.Args.GlobalSubject), Subject(plan.State.GlobalSubject))
	},
	Finish: func(ctx context.Context, op *engine.Op[GlobalRoleBindingArgs, GlobalRoleBindingArgs]) error {
		warnWithoutProvider(ctx, op, Subject(op.Args.GlobalSubject))
		return nil
	},
}
