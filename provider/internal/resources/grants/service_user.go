package grants

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// ServiceUserArgs declares a pipeline's user.
type ServiceUserArgs struct {
	// Username is the user's name in Rancher and in its audit log. No two users share one.
	Username string `pulumi:"username" provider:"replaceOnChanges"`
	// Description says what the user is for.
	Description string `pulumi:"description,optional"`
	// Enabled lets the user's token work. While it is false, the token is not renewed.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
	// GlobalRoleIDs are the user's global roles beside `user-base`, which it always has.
	GlobalRoleIDs []string `pulumi:"globalRoleIds,optional" wire:",unordered"`
	// ClusterRoles are the user's roles in clusters.
	ClusterRoles []RolesInCluster `pulumi:"clusterRoles,optional" wire:",key=clusterId"`
	// ProjectRoles are the user's roles in projects.
	ProjectRoles []RolesInProject `pulumi:"projectRoles,optional" wire:",key=projectId"`
	// ClusterIDs are the clusters of `kubeConfig`, of which the first is the current context. Without it, they
	// are those of `clusterRoles` and `projectRoles`.
	ClusterIDs []string `pulumi:"clusterIds,optional" wire:"-"`
	// TTL is the token's lifetime to ask for, in seconds. Rancher grants at most the setting
	// `auth-token-max-ttl-minutes`, and no value gets the server's default. A change renews the token.
	TTL int `pulumi:"ttl,optional" wire:"-"`
	// RenewBefore renews the token on the first `up` that runs this many seconds or fewer before it expires.
	RenewBefore int `pulumi:"renewBefore,optional" wire:"-"`
}

// RolesInCluster are a user's roles in one cluster.
type RolesInCluster struct {
	// ClusterID is the cluster: `local`, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId"`
	// RoleTemplateIDs are the roles, such as `cluster-member`.
	RoleTemplateIDs []string `pulumi:"roleTemplateIds" wire:",unordered"`
}

// RolesInProject are a user's roles in one project.
type RolesInProject struct {
	// ProjectID is a Project's `id`, such as `local:p-abcde`.
	ProjectID string `pulumi:"projectId"`
	// RoleTemplateIDs are the roles, such as `project-member`.
	RoleTemplateIDs []string `pulumi:"roleTemplateIds" wire:",unordered"`
}

// ServiceUserState is a pipeline's user with its credentials.
type ServiceUserState struct {
	ServiceUserArgs
	tokens.UserCredential
}

type (
	serviceView = engine.View[ServiceUserArgs, ServiceUserState]
	serviceOp   = engine.Op[ServiceUserArgs, ServiceUserState]
)

// ServiceUser is a local user for a pipeline, with its roles, an API token and a kubeconfig. Nobody knows its
// password: the provider sets a random one whenever it needs to log in as the user, and keeps none.
//
// The token is renewed in place on the first `up` after it is due, or after a refresh finds it revoked. The one
// before it works until it expires or the next renewal, so a job that is under way can finish. Roles that the user is
// given elsewhere are left alone. Deleting the user deletes all its tokens and bindings.
//
// Its ID is the user's, and looks like `u-abcde`.
var ServiceUser = engine.Resource[ServiceUserArgs, ServiceUserState]{
	Name: "ServiceUser",
	API: func(id string, _ ServiceUserState) engine.API {
		return engine.Norman{Collection: usersPath, ID: id, Kube: engine.Management("User", id)}
	},
	Unique:   []string{"username"},
	Import:   engine.NoImport("Rancher shows a token's secret only once, so declare a new one"),
	Validate: checkServiceUser,
	Plan: func(plan *engine.Plan[ServiceUserArgs, ServiceUserState]) {
		mayAct := plan.Args.Enabled || !plan.Known("enabled")
		switch {
		case mayAct && (plan.Changed("ttl") || !plan.Known("renewBefore") || plan.State.IsDue(plan.Args.RenewBefore)):
			plan.Renew("token", "tokenId", "expiresAt", "kubeConfig")
		case !plan.Known("clusterIds", "clusterRoles", "projectRoles") || plan.Resumes || !slices.Equal(plan.Args.clusters(), plan.OldArgs.clusters()):
			plan.Renew("kubeConfig")
		}
	},
	ToWire: func(v *serviceView, user rancher.Object) error {
		for _, field := range []string{"globalRoleIds", "clusterRoles", "projectRoles"} {
			delete(user, field) // bindings hold them
		}
		if v.Live == nil {
			user["name"], user["password"] = user["username"], tokens.RandomPassword()
		}
		return nil
	},
	Read: engine.FetchAnd(func(ctx context.Context, v *serviceView) error {
		if _, err := readRoles(ctx, v); err != nil {
			return err
		}
		return v.State.Inspect(ctx, v.Client)
	}),
	Finish: func(ctx context.Context, op *serviceOp) error {
		if err := applyRoles(ctx, op); err != nil {
			return err
		}
		return op.State.Provide(ctx, op.Task, op.Client, tokens.UserRequest{
			UserID: op.ID, Username: strings.TrimSpace(op.Args.Username), Disabled: !op.Args.Enabled, ClusterIDs: op.Args.clusters(),
			TTL: op.Args.TTL, RenewBefore: op.Args.RenewBefore, Outdated: op.Changed("ttl"),
		})
	},
}

// clusters lists the clusters of the kubeconfig.
func (a ServiceUserArgs) clusters() (ids []string) {
	named := a.ClusterIDs
	if len(named) == 0 {
		for _, g := range a.grants("") {
			named = append(named, clusterOf(g.place))
		}
	}
	for _, id := range named {
		if id = strings.TrimSpace(id); id != "" && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func checkServiceUser(ctx context.Context, c *engine.Check[ServiceUserArgs]) {
	tokens.ValidateUserLifetime(c, c.Args.TTL, c.Args.RenewBefore)
	checkRoles := func(s scope, path string, ids []string) {
		eachID(c, path, ids, func(path, id string) { access.CheckGrantedRole(ctx, c, s.name, path, id) })
	}
	checkRoles(global, "globalRoleIds", c.Args.GlobalRoleIDs)
	for i, in := range c.Args.ClusterRoles {
		checkRoles(inCluster, fmt.Sprintf("clusterRoles[%d].roleTemplateIds", i), in.RoleTemplateIDs)
	}
	for i, in := range c.Args.ProjectRoles {
		checkRoles(inProject, fmt.Sprintf("projectRoles[%d].roleTemplateIds", i), in.RoleTemplateIDs)
	}
	eachID(c, "clusterIds", c.Args.ClusterIDs, func(string, string) {})
}
