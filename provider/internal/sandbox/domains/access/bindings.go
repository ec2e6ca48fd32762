package access

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

var bindingPaths = map[string]string{
	"userId": "userName", "userPrincipalId": "userPrincipalName", "groupId": "groupName",
	"groupPrincipalId": "groupPrincipalName", "roleTemplateId": "roleTemplateName", "globalRoleId": "globalRoleName",
	"clusterId": "clusterName", "projectId": "projectName",
}

func globalBindingType() *core.NormanType {
	return &core.NormanType{
		Name: "globalRoleBinding", Kind: kinds.GlobalBindings, Prefix: "grb-", Paths: bindingPaths,
		Write: func(_ *core.Call, _ object, w *core.Write) error {
			if w.Old == nil && (tree.Str(w.Obj, "userName") == "") == (tree.Str(w.Obj, "groupPrincipalName") == "") {
				return core.Refuse(422, "InvalidBodyContent", "must contain field [groupPrincipalId] OR field [userId]")
			}
			return nil
		},
	}
}

func clusterBindingType() *core.NormanType {
	return &core.NormanType{
		Name: "clusterRoleTemplateBinding", Kind: kinds.ClusterBindings, Paths: bindingPaths, Owns: isForAPerson,
		Write: func(c *core.Call, _ object, w *core.Write) error {
			w.Namespace = tree.Str(w.Obj, "clusterName")
			return cmp.Or(lookUpUser(c, w), nameBinding("crtb", w))
		},
	}
}

func projectBindingType() *core.NormanType {
	return &core.NormanType{
		Name: "projectRoleTemplateBinding", Kind: kinds.ProjectBindings, Paths: bindingPaths, Owns: isForAPerson,
		Write: func(c *core.Call, _ object, w *core.Write) error {
			project, err := c.Fetch("get", kinds.Project(tree.Str(w.Obj, "projectName")))
			if err != nil {
				return err
			}
			w.Namespace = projects.BackingNamespace(project)
			return cmp.Or(lookUpUser(c, w), nameBinding("prtb", w))
		},
	}
}

// isForAPerson hides the bindings of system accounts (Rancher, pkg/api/norman/customization/authn/rtb_store.go).
func isForAPerson(c *core.Call, binding object) bool {
	principals := tree.Texts(c.Get(kinds.Users.Named(tree.Str(binding, "userName"))), "principalIds")
	return !slices.ContainsFunc(principals, func(id string) bool { return strings.HasPrefix(id, "system://") })
}

// lookUpUser asks the provider of the caller's token, not the principal's, for a new binding's user
// (Rancher, pkg/api/norman/customization/authn/rtb_store.go and pkg/auth/providers/providers.go, GetPrincipal).
func lookUpUser(c *core.Call, w *core.Write) error {
	scheme, name, _ := strings.Cut(tree.Str(w.Obj, "userPrincipalName"), "://")
	if w.Old != nil || scheme == "" || scheme == kinds.Local || strings.HasPrefix(scheme, tree.Str(c.Token, "authProvider")+"_") {
		return nil
	}
	return core.Refuse(500, "ServerError", "%v", core.NotFound(kinds.Users.Named(name)))
}

func subjectOf(binding object) (user, group string) {
	return cmp.Or(tree.Str(binding, "userName"), tree.Str(binding, "userPrincipalName")),
		cmp.Or(tree.Str(binding, "groupName"), tree.Str(binding, "groupPrincipalName"))
}

// nameBinding names a binding by a hash of what it says, so that a repeat is a conflict.
func nameBinding(prefix string, w *core.Write) error {
	user, group := subjectOf(w.Obj)
	if (user == "") == (group == "") {
		return core.Refuse(422, "InvalidBodyContent", "must target a user [userId]/[userPrincipalId] OR a group [groupId]/[groupPrincipalId]")
	}
	if tree.NameOf(w.Obj) == "" {
		sum := sha256.Sum256([]byte(user + group + w.Namespace + tree.Str(w.Obj, "roleTemplateName")))
		tree.Set(w.Obj, "metadata.name", fmt.Sprintf("%s-%x", prefix, sum[:5]))
	}
	return nil
}

func bindingController(name string) core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/" + name},
		Admit:      admitBinding,
		Changed: func(s *core.Server, w *core.Write) {
			if w.Old != nil {
				return
			}
			s.Later(func() {
				s.Edit(w.Ref, func(o object) {
					tree.Annotate(o, "lifecycle.cattle.io/create."+name, "true")
					completeSubject(s, o)
					if w.Kind.Is(kinds.HasStatus) {
						o["status"] = completed(s, w.Kind)
					}
				})
			})
		},
	}
}

func admitBinding(s *core.Server, w *core.Write) error {
	if w.Old != nil {
		return nil
	}
	if user, group := subjectOf(w.Obj); (user == "") == (group == "") {
		return core.Denied(w.Kind, "binding must target either a user or a group")
	}
	r, context := roleTemplates.Named(tree.Str(w.Obj, "roleTemplateName")), strings.ToLower(w.Kind.Name[:len("Cluster")])
	if w.Kind == kinds.GlobalBindings {
		r = globalRoles.Named(tree.Str(w.Obj, "globalRoleName"))
	}
	switch role := s.Get(r); {
	case role == nil:
		return core.Denied(w.Kind, "%v", core.NotFound(r))
	case tree.Flag(role, "locked"):
		return core.Denied(w.Kind, "referenced role '%s' is locked and cannot be assigned", core.DisplayName(role))
	case w.Kind == kinds.GlobalBindings:
		tree.OwnedBy(role, w.Obj)
		tree.Annotate(w.Obj, "cleanup.cattle.io/grbUpgradeCluster", "true")
	case role["context"] != context:
		return core.Denied(w.Kind, "role template %s has context %q, not %q", r.Name, tree.Str(role, "context"), context)
	case len(s.Where(w.Kind.At(w.Namespace, ""), func(other object) bool { return repeats(w.Obj, other) })) > 0:
		refusal := core.Denied(w.Kind, "duplicate %crtb not allowed", context[0])
		return core.Refuse(409, "Conflict", "%v", refusal)
	}
	return nil
}

// repeats reports whether another binding gives the same role to the same subject.
func repeats(binding, other object) bool {
	same := func(field string) bool { return tree.Str(binding, field) != "" && binding[field] == other[field] }
	return !tree.Deleting(other) && tree.NameOf(binding) != tree.NameOf(other) && same("roleTemplateName") &&
		slices.ContainsFunc([]string{"userName", "userPrincipalName", "groupName", "groupPrincipalName"}, same)
}

// completeSubject fills in a user's principal from their ID, or the other way round. An unknown principal gets a user.
func completeSubject(s *core.Server, binding object) {
	id, principal := tree.Str(binding, "userName"), tree.Str(binding, "userPrincipalName")
	switch {
	case id != "" && principal == "":
		if principals := tree.Texts(s.Get(kinds.Users.Named(id)), "principalIds"); len(principals) > 0 {
			binding["userPrincipalName"] = principals[0]
		}
	case id == "" && strings.HasPrefix(principal, "local://"):
		binding["userName"] = strings.TrimPrefix(principal, "local://")
	case id == "" && principal != "":
		sum := sha256.Sum256([]byte(principal))
		id = fmt.Sprintf("u-%x", sum[:5])
		s.Ensure(kinds.Users.Named(id), object{"principalIds": []string{principal, "local://" + id}})
		binding["userName"] = id
	}
}
