package sandbox

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

var bindingPaths = map[string]string{
	"userId": "userName", "userPrincipalId": "userPrincipalName", "groupId": "groupName",
	"groupPrincipalId": "groupPrincipalName", "roleTemplateId": "roleTemplateName", "globalRoleId": "globalRoleName",
	"clusterId": "clusterName", "projectId": "projectName",
}

func globalBindingType() *normanType {
	return &normanType{
		name: "globalRoleBinding", kind: globalBindings, prefix: "grb-", paths: bindingPaths,
		write: func(_ *call, _ object, w *write) error {
			if w.old == nil && (str(w.obj, "userName") == "") == (str(w.obj, "groupPrincipalName") == "") {
				return refuse(422, "InvalidBodyContent", "must contain field [groupPrincipalId] OR field [userId]")
			}
			return nil
		},
	}
}

func clusterBindingType() *normanType {
	return &normanType{
		name: "clusterRoleTemplateBinding", kind: clusterBindings, paths: bindingPaths,
		write: func(_ *call, _ object, w *write) error {
			w.namespace = str(w.obj, "clusterName")
			return nameBinding("crtb", w)
		},
	}
}

func projectBindingType() *normanType {
	return &normanType{
		name: "projectRoleTemplateBinding", kind: projectBindings, paths: bindingPaths,
		write: func(c *call, _ object, w *write) error {
			project, err := c.fetch("get", projectRef(str(w.obj, "projectName")))
			if err != nil {
				return err
			}
			w.namespace = backingNamespace(project)
			return nameBinding("prtb", w)
		},
	}
}

func subjectOf(binding object) (user, group string) {
	return cmp.Or(str(binding, "userName"), str(binding, "userPrincipalName")),
		cmp.Or(str(binding, "groupName"), str(binding, "groupPrincipalName"))
}

// nameBinding names a binding by a hash of what it says, so that a repeat is a conflict.
func nameBinding(prefix string, w *write) error {
	user, group := subjectOf(w.obj)
	if (user == "") == (group == "") {
		return refuse(422, "InvalidBodyContent", "must target a user [userId]/[userPrincipalId] OR a group [groupId]/[groupPrincipalId]")
	}
	if nameOf(w.obj) == "" {
		sum := sha256.Sum256([]byte(user + group + w.namespace + str(w.obj, "roleTemplateName")))
		set(w.obj, "metadata.name", fmt.Sprintf("%s-%x", prefix, sum[:5]))
	}
	return nil
}

func bindingController(name string) controller {
	return controller{
		finalizer: "controller.cattle.io/" + name,
		admit:     admitBinding,
		changed: func(s *Server, w *write) {
			if w.old != nil {
				return
			}
			s.later(func() {
				s.edit(w.ref, func(o object) {
					annotate(o, "lifecycle.cattle.io/create."+name, "true")
					s.completeSubject(o)
					if w.kind.is(hasStatus) {
						o["status"] = object{"summary": "Completed"}
					}
				})
			})
		},
	}
}

func admitBinding(s *Server, w *write) error {
	if w.old != nil {
		return nil
	}
	if user, group := subjectOf(w.obj); (user == "") == (group == "") {
		return denied(w.kind, "binding must target either a user or a group")
	}
	r, context := roleTemplates.named(str(w.obj, "roleTemplateName")), strings.ToLower(w.kind.name[:len("Cluster")])
	if w.kind == globalBindings {
		r = globalRoles.named(str(w.obj, "globalRoleName"))
	}
	switch role := s.get(r); {
	case role == nil:
		return denied(w.kind, "%v", notFound(r))
	case flag(role, "locked"):
		return denied(w.kind, "referenced role '%s' is locked and cannot be assigned", displayName(role))
	case w.kind == globalBindings:
		ownedBy(role, w.obj)
		annotate(w.obj, "cleanup.cattle.io/grbUpgradeCluster", "true")
	case role["context"] != context:
		return denied(w.kind, "role template %s has context %q, not %q", r.name, str(role, "context"), context)
	case len(s.where(w.kind.at(w.namespace, ""), func(other object) bool { return repeats(w.obj, other) })) > 0:
		refusal := denied(w.kind, "duplicate %crtb not allowed", context[0])
		return refuse(409, "Conflict", "%v", refusal)
	}
	return nil
}

// repeats reports whether another binding gives the same role to the same subject.
func repeats(binding, other object) bool {
	same := func(field string) bool { return str(binding, field) != "" && binding[field] == other[field] }
	return !deleting(other) && nameOf(binding) != nameOf(other) && same("roleTemplateName") &&
		slices.ContainsFunc([]string{"userName", "userPrincipalName", "groupName", "groupPrincipalName"}, same)
}

// completeSubject fills in a user's principal from their ID, or the other way round. An unknown principal gets a user.
func (s *Server) completeSubject(binding object) {
	id, principal := str(binding, "userName"), str(binding, "userPrincipalName")
	switch {
	case id != "" && principal == "":
		if principals := texts(s.get(users.named(id)), "principalIds"); len(principals) > 0 {
			binding["userPrincipalName"] = principals[0]
		}
	case id == "" && strings.HasPrefix(principal, "local://"):
		binding["userName"] = strings.TrimPrefix(principal, "local://")
	case id == "" && principal != "":
		sum := sha256.Sum256([]byte(principal))
		id = fmt.Sprintf("u-%x", sum[:5])
		s.ensure(users.named(id), object{"principalIds": []string{principal, "local://" + id}})
		binding["userName"] = id
	}
}
