package grants

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

func checkMembers[A any](ctx context.Context, c *engine.Check[A], s scope) {
	c.Inputs = c.Inputs.Set("roles", withAllLists(c.Inputs.Get("roles")))
	l := listIn(c.Args, s)
	for i, role := range l.roles {
		access.CheckGrantedRole(ctx, c, s.name, fmt.Sprintf("roles[%d].roleTemplateId", i), strings.TrimSpace(role.RoleTemplateID))
		for _, field := range subjectFields {
			eachID(c, fmt.Sprintf("roles[%d].%ss", i, field), role.subjects(field), func(path, id string) {
				if field == byUserPrincipal || field == byGroupPrincipal {
					access.CheckPrincipal(ctx, c, path, id)
				}
			})
		}
	}
	if c.Session.Client != nil && l.place != "" && c.Changed(s.property, "roles") {
		noteRemovals(ctx, c, l)
	}
}

// eachID refuses the empty IDs of a list, and has the other known ones checked.
func eachID[A any](c *engine.Check[A], path string, ids []string, check func(path, id string)) {
	for i, id := range ids {
		if at, id := fmt.Sprintf("%s[%d]", path, i), strings.TrimSpace(id); id != "" {
			check(at, id)
		} else if c.Known(at) {
			c.Fail(at, "is empty")
		}
	}
}

// withAllLists declares the lists that a role leaves out as empty. Only what is declared can drift, and a user
// who is added to a role of groups must.
func withAllLists(roles property.Value) property.Value {
	if !roles.IsArray() {
		return roles
	}
	filled := roles.AsArray().AsSlice()
	for i, role := range filled {
		for _, field := range subjectFields {
			if role.IsMap() && role.AsMap().Get(field+"s").IsNull() {
				role = property.WithGoValue(role, role.AsMap().Set(field+"s", property.New([]property.Value{})))
			}
		}
		filled[i] = role
	}
	return property.WithGoValue(roles, filled)
}

// planMembers sees no change in an empty list that withAllLists adds to imported state, unless somebody is in it.
func planMembers[A, S any](plan *engine.Plan[A, S], s scope) {
	had, stillEmpty := listIn(plan.State, s).roles, map[string]bool{}
	for i, role := range listIn(plan.Args, s).roles {
		for _, field := range subjectFields {
			path := fmt.Sprintf("roles[%d].%ss", i, field)
			stillEmpty[path] = len(role.subjects(field)) == 0 && plan.Known(path) && !slices.ContainsFunc(had, func(was MemberRole) bool {
				return was.RoleTemplateID == role.RoleTemplateID && len(was.subjects(field)) > 0
			})
		}
	}
	plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
		return change.Edit == shape.Added && stillEmpty[shape.PathText(change.Path)]
	})
}

// noteRemovals names who will lose a role, which the diff cannot on a create or without a refresh.
func noteRemovals[A any](ctx context.Context, c *engine.Check[A], l list) {
	var r roster
	me, err := caller(ctx, c.Session.Client)
	if err == nil {
		r, err = l.read(ctx, c.Session.Client, me)
	}
	if err != nil {
		c.Note("roles", "whoever is not listed will be removed from %s, and its members could not be read: %s", l.place, err)
		return
	}
	if len(r.strangers()) == 0 {
		return
	}
	users, _ := knownUsers(ctx, c.Session.Client) // IDs will do
	var names []string
	for _, b := range r.strangers() {
		name, user := b.subject().id, users[b.String(byUser)]
		if shown := cmp.Or(user.String("username"), user.String("name")); shown != "" {
			name = fmt.Sprintf("%s (%s)", shown, name)
		}
		names = append(names, name+" as "+b.role())
	}
	slices.Sort(names)
	unless := ""
	if !c.Known("roles") {
		unless = ", unless a value that is not known yet names them"
	}
	c.Note("roles", "these will be removed from %s%s: %s", l.place, unless, strings.Join(slices.Compact(names), ", "))
}
