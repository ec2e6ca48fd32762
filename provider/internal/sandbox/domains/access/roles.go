package access

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

var builtinGlobalRoles = map[string]string{
	"admin": "Admin", "user": "User", "user-base": "User Base", "clusters-create": "Create Clusters",
	"nodedrivers-manage": "Manage Node Drivers", "kontainerdrivers-manage": "Manage Cluster Drivers",
	"users-manage": "Manage Users", "roles-manage": "Manage Roles", "authn-manage": "Manage Authentication",
	"settings-manage": "Manage Settings", "features-manage": "Manage Features", "manage-oidc-clients": "Manage OIDC Clients",
}

// builtinRoleTemplates gives the display names by context and ID.
var builtinRoleTemplates = map[string]map[string]string{
	"cluster": {
		"cluster-admin": "Kubernetes cluster-admin", "cluster-owner": "Cluster Owner", "cluster-member": "Cluster Member",
		"projects-create": "Create Projects", "projects-view": "View All Projects", "nodes-manage": "Manage Nodes",
		"nodes-view": "View Nodes", "storage-manage": "Manage Storage", "backups-manage": "Manage Cluster Backups",
		"clusterroletemplatebindings-manage": "Manage Cluster Members", "clusterroletemplatebindings-view": "View Cluster Members",
	},
	"project": {
		"admin": "Kubernetes admin", "edit": "Kubernetes edit", "view": "Kubernetes view",
		"project-owner": "Project Owner", "project-member": "Project Member", "read-only": "Read-only",
		"create-ns": "Create Namespaces", "workloads-manage": "Manage Workloads", "workloads-view": "View Workloads",
		"secrets-manage": "Manage Secrets", "secrets-view": "View Secrets", "configmaps-manage": "Manage Config Maps",
		"configmaps-view": "View Config Maps", "services-manage": "Manage Services", "services-view": "View Services",
		"ingress-manage": "Manage Ingress", "ingress-view": "View Ingress",
	},
}

func seedRoles(s *core.Server) {
	for id, name := range builtinGlobalRoles {
		s.Install(globalRoles.Named(id), object{
			"displayName": name, "builtin": true, "newUserDefault": id == "user", "status": completed(s, globalRoles),
		})
	}
	for context, roles := range builtinRoleTemplates {
		for id, name := range roles {
			s.Install(roleTemplates.Named(id), object{
				"displayName": name, "builtin": true, "context": context,
				"clusterCreatorDefault": id == "cluster-owner", "projectCreatorDefault": id == "project-owner",
			})
		}
	}
}

func globalRoleType() *core.NormanType {
	return &core.NormanType{Name: "globalRole", Kind: globalRoles, Prefix: "gr-", Paths: map[string]string{"name": "displayName"}}
}

func roleTemplateType() *core.NormanType {
	return &core.NormanType{
		Name: "roleTemplate", Kind: roleTemplates, Prefix: "rt-",
		Paths: map[string]string{"name": "displayName", "roleTemplateIds": "roleTemplateNames"},
	}
}

func globalRoleController() core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/mgmt-auth-gr-controller"},
		Admit: func(s *core.Server, w *core.Write) error {
			if !s.Since(15) {
				delete(w.Obj, "inheritedNamespacedRules")
			}
			for _, id := range tree.Texts(w.Obj, "inheritedClusterRoles") {
				if r := roleTemplates.Named(id); s.Get(r) == nil {
					return core.Denied(globalRoles, `globalrole.inheritedClusterRoles: Invalid value: "": `+
						"unable to find all roleTemplates unable to get roleTemplate %s: %v", id, core.NotFound(r))
				}
			}
			return checkRules(w)
		},
		Changed: func(s *core.Server, w *core.Write) {
			if w.Old == nil {
				s.Later(func() { s.Edit(w.Ref, func(o object) { o["status"] = completed(s, globalRoles) }) })
			}
		},
		Protect: protectBuiltinRole,
	}
}

func roleTemplateController() core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/mgmt-auth-roletemplate-lifecycle"},
		Admit: func(s *core.Server, w *core.Write) error {
			// rancher/webhook, pkg/resources/management.cattle.io/v3/roletemplate/validator.go
			if w.Obj["externalRules"] != nil && !tree.Flag(w.Obj, "external") {
				return core.Denied(roleTemplates, "ExternalRules can't be set in RoleTemplates with external=false")
			}
			for _, id := range tree.Texts(w.Obj, "roleTemplateNames") {
				if r := roleTemplates.Named(id); s.Get(r) == nil {
					return core.Denied(roleTemplates, "unable to get roletemplate %s: %v", id, core.NotFound(r))
				}
			}
			return checkRules(w)
		},
		Protect: func(s *core.Server, r kinds.Ref, o object) error {
			heirs := s.Where(roleTemplates.All(), func(heir object) bool {
				return !tree.Deleting(heir) && slices.Contains(tree.Texts(heir, "roleTemplateNames"), r.Name)
			})
			if len(heirs) > 0 {
				return core.Denied(roleTemplates, "roletemplate %q cannot be deleted because it is inherited by roletemplate(s) %q",
					r.Name, tree.NameOf(heirs[0]))
			}
			return protectBuiltinRole(s, r, o)
		},
	}
}

func protectBuiltinRole(_ *core.Server, r kinds.Ref, o object) error {
	if tree.Flag(o, "builtin") {
		return core.Denied(r.Kind, "cannot delete builtin %ss", r.Kind.Name)
	}
	return nil
}

func checkRules(w *core.Write) error {
	for i, rule := range tree.Children(w.Obj, "rules") {
		missing := ""
		for _, key := range []string{"verbs", "apiGroups", "resources"} {
			if len(tree.Items(rule, key)) == 0 && (key == "verbs" || len(tree.Items(rule, "nonResourceURLs")) == 0) {
				missing = cmp.Or(missing, key)
			}
		}
		if missing != "" {
			return core.Denied(w.Kind, "rules[%d].%s: Required value: must contain at least one value", i, missing)
		}
	}
	return nil
}
