package sandbox

import "slices"

// definitionController serves the kind that a CustomResourceDefinition describes, at its first version.
func definitionController() controller {
	return controller{
		changed: func(s *Server, w *write) {
			s.edit(w.ref, func(o object) { s.satisfy(o, "NamesAccepted", "Established") })
			versions := children(w.obj, "spec.versions")
			if len(versions) == 0 || slices.ContainsFunc(s.kinds, func(k *kind) bool { return k.resource() == w.name }) {
				return
			}
			k := newKind(str(w.obj, "spec.group")+"/"+str(versions[0], "name"), str(w.obj, "spec.names.kind"), everywhere)
			k.plural = str(w.obj, "spec.names.plural")
			if str(w.obj, "spec.scope") == "Namespaced" {
				k.traits |= namespaced
			}
			if get(versions[0], "subresources.status") != nil {
				k.traits |= hasStatus
			}
			s.kinds = append(s.kinds, k)
			s.controllers[k] = controller{served: func(s *Server, cluster string) bool {
				return s.get(w.in(cluster)) != nil
			}}
		},
		removed: func(s *Server, r ref, _ object) {
			for _, k := range s.kinds {
				if k.resource() == r.name {
					s.eraseWhere(k.all().in(r.cluster), anything)
				}
			}
		},
	}
}
