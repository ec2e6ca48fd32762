package sandbox

import "strconv"

// Stored is an object as the sandbox keeps it, whichever API shows it.
type Stored struct {
	// Resource is the Kubernetes resource, such as "projects.management.cattle.io".
	Resource, Name string
	// Revision is the server's [Server.Revision] after the object's last change.
	Revision int64
	// Object must not be changed.
	Object map[string]any

	at ref
}

// Revision counts the changes to stored objects.
func (s *Server) Revision() (revision int64) {
	s.locked(func() { revision = s.revision })
	return revision
}

// Stored returns every object, in no order.
func (s *Server) Stored() (all []Stored) {
	s.locked(func() {
		all = make([]Stored, 0, s.revision) // Each object took a revision.
		for key, t := range s.tables {
			resource := key.kind.resource()
			for namespace, objects := range t.objects {
				for name, o := range objects {
					revision, _ := strconv.ParseInt(str(o, "metadata.resourceVersion"), 10, 64) // publish wrote it
					all = append(all, Stored{resource, name, revision, o, ref{key.cluster, key.kind, namespace, name}})
				}
			}
		}
	})
	return all
}

// Current returns an object as it is now, or nil if it is gone.
func (s *Server) Current(target Stored) (o map[string]any) {
	s.locked(func() { o = s.get(target.at) })
	return o
}

// Edit applies a JSON merge patch to an object, past the webhook. Its controller follows.
func (s *Server) Edit(target Stored, patch string) {
	s.locked(func() {
		if old := s.get(target.at); old != nil {
			s.commit(&write{ref: target.at, old: old, obj: mergePatch(clone(old), fromJSON(patch))})
		}
	})
}
