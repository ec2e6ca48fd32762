package grants

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// RoleBindingsArgs picks role bindings. With none of them, it picks all that the server has.
type RoleBindingsArgs struct {
	// ClusterID keeps the bindings of one cluster and of its projects.
	ClusterID string `pulumi:"clusterId,optional"`
	// ProjectID keeps the bindings of one project.
	ProjectID string `pulumi:"projectId,optional"`
	// UserID keeps the bindings of one user, whichever of their principals a binding names.
	UserID string `pulumi:"userId,optional"`
	// PrincipalID keeps the bindings of one user or group of an authentication provider, such as `okta_user://alice`.
	PrincipalID string `pulumi:"principalId,optional"`
	// Inherited adds what may apply from further out: the global bindings for a cluster, those and the cluster's for
	// a project, and for a user those of the groups that Rancher last saw them in.
	Inherited bool `pulumi:"inherited,optional"`
}

// RoleBindingSummary is one role of one user or group.
type RoleBindingSummary struct {
	// ID is the binding's ID, by which it can be imported.
	ID string `pulumi:"id"`
	// Scope is `global`, `cluster` or `project`.
	Scope string `pulumi:"scope"`
	// ClusterID is the cluster, or the project's cluster. It is empty for a global role.
	ClusterID string `pulumi:"clusterId"`
	// ProjectID is the project, for a project's role.
	ProjectID string `pulumi:"projectId"`
	// RoleID is the ID of the global role or the role template.
	RoleID string `pulumi:"roleId"`
	// RoleName is the name that Rancher shows for the role.
	RoleName string `pulumi:"roleName"`
	// UserID is the user, and empty for a group.
	UserID string `pulumi:"userId"`
	// Username is the login name of a local user.
	Username string `pulumi:"username"`
	// DisplayName is the name that Rancher shows for the user.
	DisplayName string `pulumi:"displayName"`
	// UserPrincipalID is the user's principal, such as `okta_user://alice`.
	UserPrincipalID string `pulumi:"userPrincipalId"`
	// GroupPrincipalID is the group, if it is an authentication provider's.
	GroupPrincipalID string `pulumi:"groupPrincipalId"`
	// GroupID is the group, if Rancher itself keeps it.
	GroupID string `pulumi:"groupId"`
	// Derived is true of a binding that Rancher makes by itself, as it does for a global role's `inheritedClusterRoles`.
	Derived bool `pulumi:"derived"`
}

// RoleBindings is the result of getRoleBindings.
type RoleBindings struct {
	// Bindings are the matches: the global ones, then those of clusters, then those of projects, each in order of ID.
	Bindings []RoleBindingSummary `pulumi:"bindings"`
}

// GetRoleBindings tells who has which role: on the whole server, in a cluster or a project, or for one user or group.
//
// It shows what the provider's user may see, so an audit needs an administrator. As in the UI, the cluster and
// project roles of Rancher's system accounts are left out.
var GetRoleBindings = engine.Function[RoleBindingsArgs, RoleBindings]{
	Name: "getRoleBindings",
	Call: func(ctx context.Context, client *rancher.Client, args RoleBindingsArgs) (RoleBindings, error) {
		for _, id := range []*string{&args.ClusterID, &args.ProjectID, &args.UserID, &args.PrincipalID} {
			*id = strings.TrimSpace(*id)
		}
		if err := args.verify(ctx, client); err != nil {
			return RoleBindings{}, err
		}
		users, err := knownUsers(ctx, client)
		if err != nil {
			return RoleBindings{}, err
		}
		concerns, err := args.whose(ctx, client, users)
		if err != nil {
			return RoleBindings{}, err
		}
		found, err := args.placed(ctx, client)
		if err != nil {
			return RoleBindings{}, err
		}
		return summarize(ctx, client, where(found, func(b binding) bool { return !b.isLeaving() && concerns(b) }), users)
	},
}

func clusterOf(projectID string) string {
	cluster, _, _ := strings.Cut(projectID, ":")
	return cluster
}

// verify keeps a mistyped ID from reading as "nobody has access".
func (a RoleBindingsArgs) verify(ctx context.Context, client rancher.Reader) error {
	switch {
	case a.UserID != "" && a.PrincipalID != "":
		return errors.New("principalId: give either this or userId")
	case a.PrincipalID != "" && !strings.Contains(a.PrincipalID, "://"):
		return fmt.Errorf("principalId: %q is no principal's ID, which reads like okta_group://admins", a.PrincipalID)
	case a.ClusterID != "" && a.ProjectID != "" && clusterOf(a.ProjectID) != a.ClusterID:
		return fmt.Errorf("projectId: %q is not in the cluster %q", a.ProjectID, a.ClusterID)
	}
	for _, named := range []struct{ property, collection, id string }{
		{"clusterId", inCluster.places, a.ClusterID}, {"projectId", inProject.places, a.ProjectID}, {"userId", usersPath, a.UserID},
	} {
		if named.id == "" {
			continue
		}
		if _, err := client.Get(ctx, named.collection+rancher.Path("/%s", named.id)); err != nil {
			return fmt.Errorf("%s: %w", named.property, err)
		}
	}
	return nil
}

// whose returns the test of whether a binding concerns the user or group that is asked about.
func (a RoleBindingsArgs) whose(ctx context.Context, client rancher.Reader, users map[string]rancher.Object) (func(binding) bool, error) {
	if a.UserID == "" && a.PrincipalID == "" {
		return func(binding) bool { return true }, nil
	}
	who := person{names: []subject{{byUser, a.UserID}, {byUserPrincipal, a.PrincipalID}, {byGroupPrincipal, a.PrincipalID}}}
	for id, user := range users {
		if id != a.UserID && !slices.Contains(user.Strings("principalIds"), a.PrincipalID) {
			continue
		}
		who.names = append(who.names, personOf(user).names...)
		if a.Inherited {
			groups, err := groupsOf(ctx, client, id)
			if err != nil {
				return nil, fmt.Errorf("inherited: reading the user's groups: %w", err)
			}
			who.groups = append(who.groups, groups...)
		}
	}
	return func(b binding) bool { return who.holds(b) || who.inherits(b) }, nil
}

// placed lists the bindings of the cluster or project that is asked about, or all.
func (a RoleBindingsArgs) placed(ctx context.Context, client rancher.Reader) (found []binding, err error) {
	cluster := cmp.Or(a.ClusterID, clusterOf(a.ProjectID))
	for _, s := range scopes {
		if isFurtherOut := s == global && cluster != "" || s == inCluster && a.ProjectID != ""; isFurtherOut && !a.Inherited {
			continue
		}
		listed, err := s.list(ctx, client, s.property, map[scope]string{inCluster: cluster, inProject: a.ProjectID}[s])
		if err != nil {
			return nil, err
		}
		found = append(found, where(listed, func(b binding) bool { return s == global || cluster == "" || clusterOf(b.place()) == cluster })...)
	}
	return found, nil
}

func summarize(ctx context.Context, client rancher.Reader, bindings []binding, users map[string]rancher.Object) (RoleBindings, error) {
	result, roles := RoleBindings{Bindings: []RoleBindingSummary{}}, map[string][]rancher.Object{}
	for _, b := range bindings {
		collection := "/v3/roleTemplates"
		if b.scope == global {
			collection = "/v3/globalRoles"
		}
		if _, read := roles[collection]; !read {
			listed, err := client.List(ctx, collection)
			if err != nil && !rancher.IsForbidden(err) {
				return RoleBindings{}, err
			}
			roles[collection] = listed
		}
		user := users[b.String(byUser)]
		result.Bindings = append(result.Bindings, RoleBindingSummary{
			ID: b.id(), Scope: b.scope.name, ClusterID: clusterOf(b.place()), ProjectID: b.String(inProject.property),
			RoleID: b.role(), RoleName: rancher.Find(roles[collection], b.role(), "id").String("name"),
			UserID: b.String(byUser), Username: user.String("username"), DisplayName: user.String("name"),
			UserPrincipalID: b.String(byUserPrincipal), GroupPrincipalID: b.String(byGroupPrincipal), GroupID: b.String(byGroup),
			Derived: b.isDerived(),
		})
	}
	return result, nil
}
