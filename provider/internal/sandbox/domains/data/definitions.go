package data

import (
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// definitionController serves the kind that a CustomResourceDefinition describes, at its first version.
func definitionController() core.Controller {
	return core.Controller{
		Changed: func(s *core.Server, w *core.Write) {
			s.Edit(w.Ref, func(o object) { s.Satisfy(o, "NamesAccepted", "Established") })
			versions := tree.Children(w.Obj, "spec.versions")
			if len(versions) == 0 || slices.ContainsFunc(s.Kinds(), func(k *kinds.Kind) bool { return k.Resource() == w.Name }) {
				return
			}
			k := kinds.New(tree.Str(w.Obj, "spec.group")+"/"+tree.Str(versions[0], "name"), tree.Str(w.Obj, "spec.names.kind"), kinds.Everywhere)
			k.Plural = tree.Str(w.Obj, "spec.names.plural")
			if tree.Str(w.Obj, "spec.scope") == "Namespaced" {
				k.Traits |= kinds.Namespaced
			}
			if tree.Get(versions[0], "subresources.status") != nil {
				k.Traits |= kinds.HasStatus
			}
			s.AddKind(k, core.Controller{Served: func(s *core.Server, cluster string) bool { return s.Get(w.In(cluster)) != nil }})
		},
		Removed: func(s *core.Server, r kinds.Ref, _ object) {
			for _, k := range s.Kinds() {
				if k.Resource() == r.Name {
					s.EraseWhere(k.All().In(r.Cluster), tree.Anything)
				}
			}
		},
	}
}
