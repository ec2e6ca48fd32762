package projects

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	projectSecretKey = "management.cattle.io/project-scoped-secret"
	secretCopyKey    = "management.cattle.io/project-scoped-secret-copy"
)

// spreadProjectSecret labels a secret that Norman wrote for a project, and copies it to the project's namespaces.
func spreadProjectSecret(s *core.Server, r kinds.Ref) {
	project := BackedProject(s, r.Namespace)
	if project == nil || r.Cluster != kinds.Local {
		return
	}
	s.Later(func() {
		s.Edit(r, func(o object) {
			if tree.Annotation(o, core.ProjectKey) != "" {
				tree.SetLabel(o, projectSecretKey, tree.NameOf(project))
				tree.SetLabel(o, projectSecretKey+"-cluster", tree.NamespaceOf(project))
				delete(tree.Child(o, "metadata.labels"), "cattle.io/creator")
			}
		})
		for _, namespace := range namespacesOf(s, project) {
			copyProjectSecrets(s, namespace, s.Get(namespace))
		}
	})
}

// copyProjectSecrets makes a namespace hold a copy of each secret of its project, and of no other.
func copyProjectSecrets(s *core.Server, r kinds.Ref, namespace object) {
	project := s.Get(kinds.Project(tree.Annotation(namespace, core.ProjectKey)))
	source := func(name string) kinds.Ref { return kinds.Secrets.At(BackingNamespace(project), name) }
	s.EraseWhere(kinds.Secrets.At(r.Name, "").In(r.Cluster), func(o object) bool {
		return tree.Annotation(o, secretCopyKey) != "" && s.Get(source(tree.NameOf(o))) == nil
	})
	for _, original := range s.Where(source(""), func(o object) bool { return tree.Label(o, projectSecretKey) != "" }) {
		target := kinds.Secrets.At(r.Name, tree.NameOf(original)).In(r.Cluster)
		s.Ensure(target, tree.OwnedBy(original, object{"metadata": object{"annotations": object{secretCopyKey: "true"}}}))
		s.Edit(target, func(o object) {
			tree.Set(o, "type", original["type"])
			tree.Set(o, "data", original["data"])
			tree.Set(o, "metadata.labels", tree.Get(original, "metadata.labels"))
		})
	}
}
