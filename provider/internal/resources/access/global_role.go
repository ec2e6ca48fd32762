package access

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// GlobalRoleArgs declares a global role.
type GlobalRoleArgs struct {
	// Name is the name shown in Rancher. It need not be unique, and is not the ID that a binding takes.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Description says what the role is for.
	Description string `pulumi:"description,optional" wire:",computed"`
	// NewUserDefault gives the role to each user from an authentication provider at their first login.
	NewUserDefault bool `pulumi:"newUserDefault,optional" default:"false"`
	// Rules are the rights that hold throughout the cluster that Rancher runs in, and so on Rancher's own objects.
	Rules []Rule `pulumi:"rules,optional" wire:",computed"`
	// NamespacedRules are the rights that hold in single namespaces of the cluster that Rancher runs in.
	NamespacedRules []NamespaceRules `pulumi:"namespacedRules,optional" wire:",key=namespace,bykey=rules"`
	// InheritedClusterRoles are the IDs of role templates that hold in every downstream cluster.
	InheritedClusterRoles []string `pulumi:"inheritedClusterRoles,optional" wire:",unordered,nonempty"`
	// InheritedNamespacedRules are the rights that hold in single namespaces of every downstream cluster.
	InheritedNamespacedRules []NamespaceRules `pulumi:"inheritedNamespacedRules,optional" wire:",computed,key=namespace,bykey=rules" since:"2.15"`
	// InheritedFleetWorkspacePermissions are the rights that hold in every Fleet workspace but `fleet-local`.
	InheritedFleetWorkspacePermissions *WorkspacePermissions `pulumi:"inheritedFleetWorkspacePermissions,optional"`
	engine.Metadata
}

// WorkspacePermissions are rights on Fleet workspaces, and on what they hold.
type WorkspacePermissions struct {
	// WorkspaceVerbs are what is allowed on the workspaces themselves, such as `get` and `list`.
	WorkspaceVerbs []string `pulumi:"workspaceVerbs" wire:",unordered"`
	// ResourceRules are the rights that hold inside each workspace.
	ResourceRules []Rule `pulumi:"resourceRules"`
}

// GlobalRoleState is a global role that exists.
type GlobalRoleState struct {
	GlobalRoleArgs
	// Builtin is true for a role that comes with Rancher.
	Builtin bool `pulumi:"builtin"`
	// UUID is the role's Kubernetes UID.
	UUID string `pulumi:"uuid"`
}

// GlobalRole is a set of rights on Rancher as a whole. A GlobalRoleBinding gives it to a user or a group.
//
// Deleting a role deletes its bindings. Destroying an imported built-in role leaves it in Rancher.
//
// Its ID looks like `gr-abcde`.
var GlobalRole = engine.Resource[GlobalRoleArgs, GlobalRoleState]{
	Name:   "GlobalRole",
	API:    managed[GlobalRoleState](globalRolesPath, "GlobalRole"),
	Lookup: &engine.Lookup{By: []string{"name"}, Optional: []string{"inheritedClusterRoles"}},
	Validate: func(ctx context.Context, c *engine.Check[GlobalRoleArgs]) {
		checkRules(c, "rules", c.Args.Rules)
		checkNamespaceRules(c, "namespacedRules", c.Args.NamespacedRules)
		checkNamespaceRules(c, "inheritedNamespacedRules", c.Args.InheritedNamespacedRules)
		if fleet := c.Args.InheritedFleetWorkspacePermissions; fleet != nil {
			checkRules(c, "inheritedFleetWorkspacePermissions.resourceRules", fleet.ResourceRules)
		}
		checkRoles(ctx, c, clusterRoles, "inheritedClusterRoles", c.Args.InheritedClusterRoles)
	},
	Delete: func(ctx context.Context, op *engine.Op[GlobalRoleArgs, GlobalRoleState]) error {
		return removeRole(ctx, op, op.State.Builtin)
	},
}

func removeRole[A, S any](ctx context.Context, op *engine.Op[A, S], builtin bool) error {
	if builtin {
		op.Warn(ctx, "the role is built in, so it stays in Rancher as it is")
		return nil
	}
	return op.Remove(ctx)
}
