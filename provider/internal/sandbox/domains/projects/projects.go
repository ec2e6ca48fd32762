package projects

import (
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// ID returns a project's ID in Norman, "<cluster>:<name>".
func ID(project tree.Object) string { return tree.NamespaceOf(project) + ":" + tree.NameOf(project) }

// BackingNamespace names the namespace of the local cluster that holds a project's own objects.
func BackingNamespace(project tree.Object) string {
	return tree.NamespaceOf(project) + "-" + tree.NameOf(project)
}

func projectType() *core.NormanType {
	return &core.NormanType{
		Name: "project", Kind: kinds.Projects, Prefix: "p-", Root: "spec.", Stateful: true,
		Paths: map[string]string{"name": "spec.displayName", "clusterId": "spec.clusterName"},
		Write: func(c *core.Call, _ object, w *core.Write) error {
			if w.Old == nil {
				w.Namespace = tree.Str(w.Obj, "spec.clusterName")
				tree.Annotate(w.Obj, "authz.management.cattle.io/creator-role-bindings", `{"required":["project-owner"]}`)
			}
			if c.Get(kinds.Clusters.Named(w.Namespace)) == nil {
				return core.NotFound(kinds.Clusters.Named(w.Namespace))
			}
			return checkProjectQuota(w.Obj)
		},
	}
}

func projectController() core.Controller {
	return core.Controller{
		Finalizers: []string{"controller.cattle.io/mgmt-project-rbac-remove"},
		Admit: func(_ *core.Server, w *core.Write) error {
			tree.Set(w.Obj, "status.backingNamespace", BackingNamespace(w.Obj))
			if tree.Get(w.Obj, "spec.resourceQuota") != nil {
				tree.Fill(w.Obj, "spec.resourceQuota.usedLimit", object{})
			}
			if f := checkProjectQuota(w.Obj); f != nil {
				return core.Denied(kinds.Projects, "%v", f)
			}
			return nil
		},
		Changed: projectChanged,
		Protect: func(_ *core.Server, _ kinds.Ref, o object) error {
			if tree.Label(o, "authz.management.cattle.io/system-project") == "true" {
				return core.Refuse(405, "MethodNotAllow", "System Project cannot be deleted")
			}
			return nil
		},
		Removed: func(s *core.Server, _ kinds.Ref, o object) {
			s.Erase(kinds.Namespaces.Named(BackingNamespace(o)))
			for _, r := range namespacesOf(s, o) {
				if tree.Annotation(s.Get(r), core.CreatorKey) != "" {
					s.Remove(r)
				} else {
					s.Edit(r, func(namespace object) { delete(tree.Child(namespace, "metadata.annotations"), core.ProjectKey) })
				}
			}
		},
	}
}

func projectChanged(s *core.Server, w *core.Write) {
	if w.Old != nil {
		s.Later(func() {
			resetShares(s, w.Obj)
			for _, r := range namespacesOf(s, w.Obj) {
				reconcileNamespace(s, r)
			}
		})
		return
	}
	backing := BackingNamespace(w.Obj)
	s.Install(kinds.Namespaces.Named(backing), RecordsNamespace(backing))
	s.GrantCreator(w)
	s.Later(func() {
		s.Edit(w.Ref, func(o object) { beginProject(s, o, "InitialRolesPopulated") })
		s.Edit(w.Ref, func(o object) {
			s.Satisfy(o, "CreatorMadeOwner")
			tree.Annotate(o, "lifecycle.cattle.io/create.mgmt-project-rbac-remove", "true")
			if creator := tree.Annotation(o, core.CreatorKey); creator != "" {
				s.Ensure(kinds.ProjectBindings.At(backing, "creator-project-owner"), object{
					"projectName": ID(o), "userName": creator, "roleTemplateName": "project-owner",
				})
			}
		})
	})
}

// beginProject shows a project as configuring: all is done, but for its owner.
func beginProject(s *core.Server, o object, done string) {
	s.Satisfy(o, "BackingNamespaceCreated", done)
	s.SetCondition(o, "CreatorMadeOwner", "Unknown", "")
}

func namespacesOf(s *core.Server, project object) []kinds.Ref {
	all, id := kinds.Namespaces.All().In(tree.NamespaceOf(project)), ID(project)
	var refs []kinds.Ref
	for _, o := range s.Where(all, func(o object) bool { return tree.Annotation(o, core.ProjectKey) == id }) {
		refs = append(refs, all.Of(o))
	}
	return refs
}

// builtinProject returns a cluster's Default or System project, if it has one.
func builtinProject(s *core.Server, cluster, name string) object {
	key := "authz.management.cattle.io/" + strings.ToLower(name) + "-project"
	for _, o := range s.Where(kinds.Projects.At(cluster, ""), func(o object) bool { return tree.Label(o, key) == "true" }) {
		return o
	}
	return nil
}

// AddBuiltinProjects stores a cluster's Default and System projects, unless it has them.
func AddBuiltinProjects(s *core.Server, cluster string) {
	for _, name := range []string{"Default", "System"} {
		if builtinProject(s, cluster, name) != nil {
			continue
		}
		r := kinds.Projects.At(cluster, "p-"+tree.Random(5))
		project := s.Stamp(r, object{"spec": object{
			"clusterName": cluster, "displayName": name, "description": name + " project created for the cluster",
		}})
		tree.SetLabel(project, "authz.management.cattle.io/"+strings.ToLower(name)+"-project", "true")
		tree.Set(project, "status.backingNamespace", BackingNamespace(project))
		done := "InitialRolesPopulated"
		if cluster == kinds.Local {
			done = name + "NamespacesAssigned"
		}
		beginProject(s, project, done)
		s.Save(r, project)
		s.Edit(r, func(o object) { s.Satisfy(o, "CreatorMadeOwner") })
		s.Install(kinds.Namespaces.Named(BackingNamespace(project)), RecordsNamespace(BackingNamespace(project)))
	}
}

// BackedProject returns the project whose backing namespace that is, if any.
func BackedProject(s *core.Server, namespace string) tree.Object {
	i := strings.LastIndex(namespace, "-p-")
	if i < 0 {
		return nil
	}
	return s.Get(kinds.Projects.At(namespace[:i], namespace[i+1:]))
}
