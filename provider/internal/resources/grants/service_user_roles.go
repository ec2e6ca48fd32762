package grants

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
)

// serviceMark tells the bindings that a ServiceUser made from those that its user is given elsewhere.
var serviceMark = mark{"rancher2.pulumi.com/service-user", "true"}

// loginRole is the least that lets a user log in and keep tokens.
const loginRole = "user-base"

func (a ServiceUserArgs) grants(userID string) (all []grant) {
	add := func(s scope, place string, roles ...string) {
		for _, role := range roles {
			all = append(all, newGrant(s, place, role, subject{byUser, userID}))
		}
	}
	add(global, "", loginRole)
	add(global, "", a.GlobalRoleIDs...)
	for _, in := range a.ClusterRoles {
		add(inCluster, in.ClusterID, in.RoleTemplateIDs...)
	}
	for _, in := range a.ProjectRoles {
		add(inProject, in.ProjectID, in.RoleTemplateIDs...)
	}
	return all
}

// readRoles returns the user's bindings, and adds to Live those of the declared roles that the user has.
func readRoles(ctx context.Context, v *serviceView) (present []binding, err error) {
	for _, s := range scopes {
		found, err := s.list(ctx, v.Client, byUser, v.ID)
		if err != nil {
			return nil, err
		}
		present = append(present, found...)
	}
	held := func(s scope, place string, roles []string) []any {
		return onWire(slices.DeleteFunc(slices.Clone(roles), func(role string) bool {
			return !isGiven(newGrant(s, place, role, subject{byUser, v.ID}), present)
		}))
	}
	var clusters, projects []any
	for _, in := range v.Args.ClusterRoles {
		clusters = append(clusters, map[string]any{"clusterId": in.ClusterID, "roleTemplateIds": held(inCluster, in.ClusterID, in.RoleTemplateIDs)})
	}
	for _, in := range v.Args.ProjectRoles {
		projects = append(projects, map[string]any{"projectId": in.ProjectID, "roleTemplateIds": held(inProject, in.ProjectID, in.RoleTemplateIDs)})
	}
	v.Live["globalRoleIds"], v.Live["clusterRoles"], v.Live["projectRoles"] = held(global, "", v.Args.GlobalRoleIDs), clusters, projects
	v.SetLive(v.Live)
	return present, nil
}

func applyRoles(ctx context.Context, op *serviceOp) error {
	wanted := op.Args.grants(op.ID)
	return converge(ctx, op.Task, func(ctx context.Context) (await.Status, error) {
		present, err := readRoles(ctx, op.View)
		if err != nil {
			return await.Status{}, err
		}
		surplus := where(present, func(b binding) bool { return serviceMark.on(b) != "" && !slices.ContainsFunc(wanted, b.gives) })
		return mend(ctx, op.Client, wanted, present, surplus, serviceMark)
	})
}
