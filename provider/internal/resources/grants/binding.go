package grants

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// A scope is where a role applies, and the kind of binding that gives it there.
type scope struct {
	name, kind, collection string
	// places is the collection of its clusters or projects, and property what names one in a binding.
	places, property string
}

var (
	global    = scope{name: "global", kind: "GlobalRoleBinding", collection: "/v3/globalRoleBindings"}
	inCluster = scope{"cluster", "ClusterRoleTemplateBinding", "/v3/clusterRoleTemplateBindings", "/v3/clusters", "clusterId"}
	inProject = scope{"project", "ProjectRoleTemplateBinding", "/v3/projectRoleTemplateBindings", "/v3/projects", "projectId"}
	scopes    = []scope{global, inCluster, inProject}
)

// The fields of a binding that can say whom it is for.
const (
	byUser           = "userId"
	byUserPrincipal  = "userPrincipalId"
	byGroupPrincipal = "groupPrincipalId"
	byGroup          = "groupId"
)

const localPrincipal = "local://"

// A subject is a user or a group, in one of its spellings.
type subject struct{ field, id string }

// A grant is a role that a subject is to have in a place, which is empty for a global role.
type grant struct {
	scope       scope
	place, role string
	subject
}

func newGrant(s scope, place, role string, to subject) grant {
	return grant{s, strings.TrimSpace(place), strings.TrimSpace(role), subject{to.field, strings.TrimSpace(to.id)}}
}

func (g grant) String() string {
	if g.place == "" {
		return fmt.Sprintf("%s as %s", g.id, g.role)
	}
	return fmt.Sprintf("%s as %s in %s", g.id, g.role, g.place)
}

// A binding is a role binding of any scope, as Norman shows it.
type binding struct {
	rancher.Object
	scope scope
}

func (b binding) id() string    { return b.String("id") }
func (b binding) place() string { return b.String(b.scope.property) }
func (b binding) role() string  { return cmp.Or(b.String("roleTemplateId"), b.String("globalRoleId")) }

func (b binding) isLeaving() bool { return b.String("removed") != "" }

// isFor knows both spellings of a local user, since Rancher fills in the second one late.
func (b binding) isFor(s subject) bool {
	user, principal := b.String(byUser), b.String(byUserPrincipal)
	return s.id != "" && (b.String(s.field) == s.id ||
		s.field == byUser && principal == localPrincipal+s.id ||
		s.field == byUserPrincipal && s.id == localPrincipal+user)
}

func (b binding) gives(g grant) bool {
	return !b.isLeaving() && b.scope == g.scope && b.place() == g.place && b.role() == g.role && b.isFor(g.subject)
}

// subject is the spelling that a person would write: a directory's user by principal, and a local one by ID.
func (b binding) subject() subject {
	fields := []string{byUserPrincipal, byUser, byGroupPrincipal, byGroup}
	if strings.HasPrefix(b.String(byUserPrincipal), localPrincipal) && b.String(byUser) != "" {
		fields = fields[1:]
	}
	for _, field := range fields {
		if id := b.String(field); id != "" {
			return subject{field, id}
		}
	}
	return subject{}
}

// isDerived tells a binding that Rancher makes for a global role's inheritedClusterRoles, and would make again
// (Rancher, pkg/controllers/management/auth/globalroles/globalrolebinding_handler.go), or that is for no person.
// That of an object's creator is made only once, so it is an ordinary one.
func (b binding) isDerived() bool {
	return b.String("labels", "authz.management.cattle.io/grb-owner") != "" ||
		strings.HasPrefix(b.String(byUserPrincipal), "system://") || b.subject() == subject{}
}

// list reads the bindings whose field has a value, or with no value all. It asks Norman, which leaves out those
// of Rancher's system accounts (Rancher, pkg/api/norman/customization/authn/rtb_store.go).
func (s scope) list(ctx context.Context, client rancher.Reader, field, value string) (found []binding, err error) {
	path := s.collection
	if value != "" {
		path = rancher.Query(path, url.Values{field: {value}})
	}
	objects, err := client.List(ctx, path)
	for _, object := range objects {
		if value == "" || object.String(field) == value { // Norman ignores a filter that it does not know
			found = append(found, binding{object, s})
		}
	}
	slices.SortFunc(found, func(a, b binding) int { return cmp.Compare(a.id(), b.id()) })
	return found, err
}

func isGiven(g grant, bindings []binding) bool {
	return slices.ContainsFunc(bindings, func(b binding) bool { return b.gives(g) })
}

func where(bindings []binding, holds func(binding) bool) []binding {
	return slices.DeleteFunc(slices.Clone(bindings), func(b binding) bool { return !holds(b) })
}

func idsOf(bindings []binding) (ids []string) {
	for _, b := range bindings {
		ids = append(ids, b.id())
	}
	return ids
}
