package grants

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const membersKey = "rancher2.pulumi.com/members"

// subjectFields are the fields of a binding. A MemberRole has each in the plural.
var subjectFields = []string{byUser, byUserPrincipal, byGroupPrincipal, byGroup}

func (r MemberRole) subjects(field string) []string {
	return map[string][]string{byUser: r.UserIDs, byUserPrincipal: r.UserPrincipalIDs, byGroupPrincipal: r.GroupPrincipalIDs, byGroup: r.GroupIDs}[field]
}

// A list is the inputs or the state of either resource.
type list struct {
	scope      scope
	place      string
	roles      []MemberRole
	mark       mark
	bindingIDs []string
}

func listIn[T any](view T, s scope) list {
	values := shape.FromStruct(view)
	listed := shape.ToStruct[ListedBindings](values)
	return list{
		scope: s, place: strings.TrimSpace(values.Get(s.property).AsString()), roles: shape.ToStruct[MemberList](values).Roles,
		mark: mark{membersKey, listed.Mark}, bindingIDs: listed.BindingIDs,
	}
}

// claimed is the live object before any binding is read. It gives a new list its mark.
func (l list) claimed() rancher.Object {
	return rancher.Object{"mark": cmp.Or(l.mark.value, strings.ToLower(rand.Text())), "bindingIds": onWire(l.bindingIDs)}
}

func onWire(texts []string) []any {
	items := []any{}
	for _, text := range texts {
		items = append(items, text)
	}
	return items
}

func (l list) grants() (all []grant) {
	for _, role := range l.roles {
		for _, field := range subjectFields {
			for _, id := range role.subjects(field) {
				all = append(all, newGrant(l.scope, l.place, role.RoleTemplateID, subject{field, id}))
			}
		}
	}
	return all
}

// owns goes by marks and IDs, not by the inputs, to which a refresh adds whatever it finds.
func (l list) owns(b binding) bool {
	if found := l.mark.on(b); found != "" {
		return found == l.mark.value
	}
	return slices.Contains(l.bindingIDs, b.id())
}

// A roster is the bindings of a place, sorted by what a list makes of them.
type roster struct {
	list
	me                           person
	all, declared, kept, surplus []binding
}

func (l list) read(ctx context.Context, client rancher.Reader, me person) (r roster, err error) {
	r = roster{list: l, me: me}
	if r.all, err = l.scope.list(ctx, client, l.scope.property, l.place); err != nil {
		return r, err
	}
	wanted := l.grants()
	for _, b := range r.all {
		switch {
		case slices.ContainsFunc(wanted, b.gives):
			r.declared = append(r.declared, b)
		case !r.mustStay(b):
			r.surplus = append(r.surplus, b)
		case !b.isLeaving():
			r.kept = append(r.kept, b)
		}
	}
	return r, nil
}

// mustStay covers a group that the provider's user is in, unless that user is an owner in their own name.
func (r roster) mustStay(b binding) bool {
	return b.isDerived() || r.me.holds(b) || r.me.inherits(b) && !slices.ContainsFunc(r.all, func(own binding) bool {
		return r.me.holds(own) && own.role() == r.scope.name+"-owner" && !own.isLeaving()
	})
}

// strangers are the members whom the list lacks, and who are not on their way out.
func (r roster) strangers() []binding {
	return where(r.surplus, func(b binding) bool { return !b.isLeaving() })
}

// live is the list as it stands: the declared members that have a binding, as the program spells them, and strangers.
func (r roster) live() rancher.Object {
	roles, byID := []any{}, map[string]map[string]any{}
	entry := func(role string) map[string]any {
		id := strings.TrimSpace(role)
		if byID[id] == nil {
			byID[id] = map[string]any{"roleTemplateId": role}
			for _, field := range subjectFields {
				byID[id][field+"s"] = []any{}
			}
			roles = append(roles, byID[id])
		}
		return byID[id]
	}
	for _, role := range r.roles {
		for _, field := range subjectFields {
			entry(role.RoleTemplateID)[field+"s"] = onWire(slices.DeleteFunc(slices.Clone(role.subjects(field)), func(id string) bool {
				return !isGiven(newGrant(r.scope, r.place, role.RoleTemplateID, subject{field, id}), r.declared)
			}))
		}
	}
	for _, b := range r.strangers() {
		who, role := b.subject(), entry(b.role())
		if ids, _ := role[who.field+"s"].([]any); !slices.Contains(ids, any(who.id)) {
			role[who.field+"s"] = append(ids, who.id)
		}
	}
	return rancher.Object{"roles": roles, "mark": r.mark.value, "bindingIds": onWire(r.bindingIDs), "keptBindingIds": onWire(idsOf(r.kept))}
}
