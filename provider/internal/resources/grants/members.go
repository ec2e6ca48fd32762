package grants

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

// MemberRole is a role, and everybody who has it.
type MemberRole struct {
	// RoleTemplateID is a RoleTemplate's `id`, or a built-in role such as `cluster-member` or `project-owner`.
	RoleTemplateID string `pulumi:"roleTemplateId"`
	// UserIDs are users that Rancher knows, such as the `id` of a User or a ServiceUser.
	UserIDs []string `pulumi:"userIds,optional" wire:",unordered"`
	// UserPrincipalIDs are users of an authentication provider, such as `okta_user://alice`, who need not have
	// logged in yet.
	UserPrincipalIDs []string `pulumi:"userPrincipalIds,optional" wire:",unordered"`
	// GroupPrincipalIDs are groups of an authentication provider, such as `okta_group://admins`.
	GroupPrincipalIDs []string `pulumi:"groupPrincipalIds,optional" wire:",unordered"`
	// GroupIDs are groups that Rancher itself keeps.
	GroupIDs []string `pulumi:"groupIds,optional" wire:",unordered"`
}

// MemberList is the members of a cluster or a project.
type MemberList struct {
	// Roles are all the members, with one entry for each role. An empty list removes everybody.
	Roles []MemberRole `pulumi:"roles" wire:",key=roleTemplateId"`
}

// ListedBindings are the bindings behind a list of members.
type ListedBindings struct {
	// BindingIDs are the bindings of the declared members, as of the last `up` or the import.
	BindingIDs []string `pulumi:"bindingIds" wire:",volatile"`
	// KeptBindingIDs are the bindings that stay although the list lacks them: those of the provider's own user,
	// and those that Rancher derives.
	KeptBindingIDs []string `pulumi:"keptBindingIds" wire:",volatile"`
	// Mark is the value of the annotation `rancher2.pulumi.com/members` on the list's bindings. A delete leaves
	// those that another list has marked since, so renaming the resource takes nobody's access.
	Mark string `pulumi:"mark" wire:",volatile"`
}

// ProjectMembersArgs declares all the members of a project.
type ProjectMembersArgs struct {
	// ProjectID is a Project's `id`, such as `local:p-abcde`.
	ProjectID string `pulumi:"projectId" provider:"replaceOnChanges" wire:"-"`
	MemberList
}

// ProjectMembersState is the members that a project has.
type ProjectMembersState struct {
	ProjectMembersArgs
	ListedBindings
}

// ProjectMembers is the whole list of a project's members. Whoever else has a role in the project loses it, and
// the preview names them. A member who is added in the UI is drift after a refresh, and the next `up` removes them.
//
// The bindings of the provider's own user always stay. Deleting the resource removes only the declared members.
// Give a project one list, and no ProjectRoleTemplateBinding beside it.
var ProjectMembers = members[ProjectMembersArgs, ProjectMembersState]("ProjectMembers", inProject)

// ClusterMembersArgs declares all the members of a cluster.
type ClusterMembersArgs struct {
	// ClusterID is the cluster: `local`, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"-"`
	MemberList
}

// ClusterMembersState is the members that a cluster has.
type ClusterMembersState struct {
	ClusterMembersArgs
	ListedBindings
}

// ClusterMembers is the whole list of a cluster's members. Whoever else has a role in the cluster loses it, and
// the preview names them. A member who is added in the UI is drift after a refresh, and the next `up` removes them.
//
// The bindings of the provider's own user always stay, as do those of Rancher's system accounts and those that a
// global role's `inheritedClusterRoles` bring. Deleting the resource removes only the declared members.
// Give a cluster one list, and no ClusterRoleTemplateBinding beside it.
var ClusterMembers = members[ClusterMembersArgs, ClusterMembersState]("ClusterMembers", inCluster)

// members declares a list. Its object is the cluster or project, which is another resource's.
func members[A, S any](name string, s scope) engine.Resource[A, S] {
	locate := func(ctx context.Context, op *engine.Op[A, S]) error {
		return op.Wait(ctx, await.Success(func(ctx context.Context) error {
			if _, err := op.Client.Get(ctx, op.API().ObjectPath()); err != nil {
				return err
			}
			op.SetLive(listIn(op.State, s).claimed())
			return nil
		}))
	}
	return engine.Resource[A, S]{
		Name:   name,
		ID:     "{" + s.property + "}",
		Unique: []string{},
		API: func(_ string, state S) engine.API {
			return engine.Norman{Collection: s.places, ID: listIn(state, s).place}
		},
		Validate: func(ctx context.Context, c *engine.Check[A]) { checkMembers(ctx, c, s) },
		Plan:     func(plan *engine.Plan[A, S]) { planMembers(plan, s) },
		Read:     func(ctx context.Context, v *engine.View[A, S]) error { return readMembers(ctx, v, s) },
		Create:   locate,
		Update:   locate,
		// The writes come last, so that state has the mark whatever becomes of them.
		Finish: func(ctx context.Context, op *engine.Op[A, S]) error { return applyMembers(ctx, op, s) },
		Delete: func(ctx context.Context, op *engine.Op[A, S]) error { return removeMembers(ctx, op, s) },
	}
}
