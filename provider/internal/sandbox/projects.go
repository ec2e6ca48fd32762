package sandbox

import (
	"strings"
)

func projectRef(id string) ref {
	cluster, name, _ := strings.Cut(id, ":")
	return projects.at(cluster, name)
}

func projectID(project object) string        { return namespaceOf(project) + ":" + nameOf(project) }
func backingNamespace(project object) string { return namespaceOf(project) + "-" + nameOf(project) }

func projectType() *normanType {
	return &normanType{
		name: "project", kind: projects, prefix: "p-", root: "spec.", stateful: true,
		paths: map[string]string{"name": "spec.displayName", "clusterId": "spec.clusterName"},
		write: func(c *call, _ object, w *write) error {
			if w.old == nil {
				w.namespace = str(w.obj, "spec.clusterName")
				annotate(w.obj, "authz.management.cattle.io/creator-role-bindings", `{"required":["project-owner"]}`)
			}
			if c.get(clusters.named(w.namespace)) == nil {
				return notFound(clusters.named(w.namespace))
			}
			return checkProjectQuota(w.obj)
		},
	}
}

func projectController() controller {
	return controller{
		finalizer: "controller.cattle.io/mgmt-project-rbac-remove",
		admit: func(_ *Server, w *write) error {
			set(w.obj, "status.backingNamespace", backingNamespace(w.obj))
			if get(w.obj, "spec.resourceQuota") != nil {
				fill(w.obj, "spec.resourceQuota.usedLimit", object{})
			}
			if f := checkProjectQuota(w.obj); f != nil {
				return denied(projects, "%v", f)
			}
			return nil
		},
		changed: projectChanged,
		protect: func(_ *Server, _ ref, o object) error {
			if label(o, "authz.management.cattle.io/system-project") == "true" {
				return refuse(405, "MethodNotAllow", "System Project cannot be deleted")
			}
			return nil
		},
		removed: func(s *Server, _ ref, o object) {
			s.erase(namespaces.named(backingNamespace(o)))
			for _, r := range s.namespacesOf(o) {
				if annotation(s.get(r), creatorKey) != "" {
					s.remove(r)
				} else {
					s.edit(r, func(namespace object) { delete(child(namespace, "metadata.annotations"), projectKey) })
				}
			}
		},
	}
}

func projectChanged(s *Server, w *write) {
	if w.old != nil {
		s.later(func() {
			for _, r := range s.namespacesOf(w.obj) {
				s.reconcileNamespace(r)
			}
		})
		return
	}
	backing := backingNamespace(w.obj)
	s.install(namespaces.named(backing), recordsNamespace(backing))
	s.grantCreator(w)
	s.later(func() {
		s.edit(w.ref, func(o object) {
			s.satisfy(o, "BackingNamespaceCreated", "CreatorMadeOwner", "InitialRolesPopulated")
			annotate(o, "lifecycle.cattle.io/create.mgmt-project-rbac-remove", "true")
			if creator := annotation(o, creatorKey); creator != "" {
				s.ensure(projectBindings.at(backing, "creator-project-owner"), object{
					"projectName": projectID(o), "userName": creator, "roleTemplateName": "project-owner",
				})
			}
		})
	})
}

func (s *Server) namespacesOf(project object) []ref {
	all, id := namespaces.all().in(namespaceOf(project)), projectID(project)
	var refs []ref
	for _, o := range s.where(all, func(o object) bool { return annotation(o, projectKey) == id }) {
		refs = append(refs, all.of(o))
	}
	return refs
}

// builtinProject returns a cluster's Default or System project, if it has one.
func (s *Server) builtinProject(cluster, name string) object {
	key := "authz.management.cattle.io/" + strings.ToLower(name) + "-project"
	for _, o := range s.where(projects.at(cluster, ""), func(o object) bool { return label(o, key) == "true" }) {
		return o
	}
	return nil
}

func (s *Server) addBuiltinProjects(cluster string) {
	for _, name := range []string{"Default", "System"} {
		if s.builtinProject(cluster, name) != nil {
			continue
		}
		r := projects.at(cluster, "p-"+random(5))
		project := s.stamp(r, object{"spec": object{
			"clusterName": cluster, "displayName": name, "description": name + " project created for the cluster",
		}})
		setLabel(project, "authz.management.cattle.io/"+strings.ToLower(name)+"-project", "true")
		set(project, "status.backingNamespace", backingNamespace(project))
		s.satisfy(project, "BackingNamespaceCreated", "CreatorMadeOwner", "InitialRolesPopulated")
		s.save(r, project)
		s.install(namespaces.named(backingNamespace(project)), recordsNamespace(backingNamespace(project)))
	}
}

// backedProject returns the project whose backing namespace that is, if any.
func (s *Server) backedProject(namespace string) object {
	i := strings.LastIndex(namespace, "-p-")
	if i < 0 {
		return nil
	}
	return s.get(projects.at(namespace[:i], namespace[i+1:]))
}
