package sandbox

import (
	"cmp"
	"slices"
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

func (s *Server) seedRoles() {
	for id, name := range builtinGlobalRoles {
		s.install(globalRoles.named(id), object{"displayName": name, "builtin": true, "newUserDefault": id == "user"})
	}
	for context, roles := range builtinRoleTemplates {
		for id, name := range roles {
			s.install(roleTemplates.named(id), object{
				"displayName": name, "builtin": true, "context": context,
				"clusterCreatorDefault": id == "cluster-owner", "projectCreatorDefault": id == "project-owner",
			})
		}
	}
}

func globalRoleType() *normanType {
	return &normanType{name: "globalRole", kind: globalRoles, prefix: "gr-", paths: map[string]string{"name": "displayName"}}
}

func roleTemplateType() *normanType {
	return &normanType{
		name: "roleTemplate", kind: roleTemplates, prefix: "rt-",
		paths: map[string]string{"name": "displayName", "roleTemplateIds": "roleTemplateNames"},
	}
}

func globalRoleController() controller {
	return controller{
		finalizer: "controller.cattle.io/mgmt-auth-gr-controller",
		admit: func(s *Server, w *write) error {
			if !s.since(15) {
				delete(w.obj, "inheritedNamespacedRules")
			}
			for _, id := range texts(w.obj, "inheritedClusterRoles") {
				if r := roleTemplates.named(id); s.get(r) == nil {
					return denied(globalRoles, `globalrole.inheritedClusterRoles: Invalid value: "": `+
						"unable to find all roleTemplates unable to get roleTemplate %s: %v", id, notFound(r))
				}
			}
			return checkRules(w)
		},
		protect: protectBuiltinRole,
	}
}

func roleTemplateController() controller {
	return controller{
		finalizer: "controller.cattle.io/mgmt-auth-roletemplate-lifecycle",
		admit: func(s *Server, w *write) error {
			for _, id := range texts(w.obj, "roleTemplateNames") {
				if r := roleTemplates.named(id); s.get(r) == nil {
					return denied(roleTemplates, "unable to get roletemplate %s: %v", id, notFound(r))
				}
			}
			return checkRules(w)
		},
		protect: func(s *Server, r ref, o object) error {
			heirs := s.where(roleTemplates.all(), func(heir object) bool {
				return !deleting(heir) && slices.Contains(texts(heir, "roleTemplateNames"), r.name)
			})
			if len(heirs) > 0 {
				return denied(roleTemplates, "roletemplate %q cannot be deleted because it is inherited by roletemplate(s) %q",
					r.name, nameOf(heirs[0]))
			}
			return protectBuiltinRole(s, r, o)
		},
	}
}

func protectBuiltinRole(_ *Server, r ref, o object) error {
	if flag(o, "builtin") {
		return denied(r.kind, "cannot delete builtin %ss", r.kind.name)
	}
	return nil
}

func checkRules(w *write) error {
	for i, rule := range children(w.obj, "rules") {
		missing := ""
		for _, key := range []string{"verbs", "apiGroups", "resources"} {
			if len(items(rule, key)) == 0 && (key == "verbs" || len(items(rule, "nonResourceURLs")) == 0) {
				missing = cmp.Or(missing, key)
			}
		}
		if missing != "" {
			return denied(w.kind, "rules[%d].%s: Required value: must contain at least one value", i, missing)
		}
	}
	return nil
}
