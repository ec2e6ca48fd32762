package core

import (
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// heldFinalizer keeps a held object of a kind that has no finalizer of its own.
const heldFinalizer = "controller.cattle.io/sandbox-hold"

// Remove starts a deletion or joins one. It returns the object if that lingers.
func (s *Server) Remove(r kinds.Ref) tree.Object {
	o := s.Get(r)
	if o == nil || tree.Deleting(o) {
		return o
	}
	finalizers := tree.Texts(o, "metadata.finalizers")
	if len(finalizers) == 0 && !s.finalizerHeld(r, o) {
		s.Erase(r)
		return nil
	}
	s.Later(func() {
		for _, c := range s.controllers[r.Kind] {
			if c.Finalizing != nil && tree.Deleting(s.Get(r)) {
				c.Finalizing(s, r)
			}
		}
		s.finalize(r)
	})
	return s.Edit(r, func(o object) {
		tree.Set(o, "metadata.deletionTimestamp", s.Timestamp())
		tree.Set(o, "metadata.deletionGracePeriodSeconds", 0)
		if len(finalizers) == 0 {
			tree.Set(o, "metadata.finalizers", []string{heldFinalizer})
		}
		for _, c := range s.controllers[r.Kind] {
			if c.Deleting != nil {
				c.Deleting(s, o)
			}
		}
	})
}

// finalize clears Rancher's finalizers, one by one. Another party's keep the object until a client clears them.
func (s *Server) finalize(r kinds.Ref) {
	o := s.Get(r)
	if !tree.Deleting(o) {
		return
	}
	if s.finalizerHeld(r, o) {
		s.Park(func() { s.finalize(r) })
		return
	}
	for left := tree.Texts(o, "metadata.finalizers"); len(left) > 0; {
		i := slices.IndexFunc(left, func(f string) bool { return strings.Contains(f, "cattle.io/") })
		if i < 0 {
			return
		}
		if left = slices.Delete(left, i, i+1); len(left) > 0 {
			s.Edit(r, func(o object) { tree.Set(o, "metadata.finalizers", left) })
		}
	}
	s.Erase(r)
}

func (s *Server) finalizerHeld(r kinds.Ref, o object) bool {
	held := s.held
	return held[r.Name] || held[r.ID(":")] || held[r.ID("/")] || held[DisplayName(o)]
}

// Erase drops an object at once, and deletes what it owns.
func (s *Server) Erase(r kinds.Ref) {
	t, o := s.table(r), s.Get(r)
	if o == nil {
		return
	}
	delete(t.objects[r.Namespace], r.Name)
	if len(t.objects[r.Namespace]) == 0 {
		delete(t.objects, r.Namespace)
	}
	s.publish(t, event{old: o, now: tree.Clone(o), erased: true})
	s.forward(r, o, nil)
	for _, c := range s.controllers[r.Kind] {
		if c.Removed != nil {
			c.Removed(s, r, o)
		}
	}
	uid := tree.Str(o, "metadata.uid")
	for dependent := range s.dependents[uid] {
		owners := tree.Children(s.Get(dependent), "metadata.ownerReferences")
		if slices.ContainsFunc(owners, func(owner object) bool { return owner["uid"] == uid }) {
			s.Erase(dependent)
		}
	}
	delete(s.dependents, uid)
}

// EraseWhere drops the matching objects of a collection.
func (s *Server) EraseWhere(r kinds.Ref, matches func(tree.Object) bool) {
	for _, o := range s.Where(r, matches) {
		s.Erase(r.Of(o))
	}
}

// discard is a client's delete. It returns the object if that lingers.
func (c *Call) discard(r kinds.Ref, dryRun bool) (object, error) {
	o, err := c.Fetch("delete", r)
	if err != nil {
		return nil, err
	}
	if err := c.checkPreconditions(r, o); err != nil {
		return nil, err
	}
	for _, controller := range c.controllers[r.Kind] {
		if controller.Protect == nil {
			continue
		}
		if err := controller.Protect(c.Server, r, o); err != nil {
			return nil, err
		}
	}
	if dryRun {
		return o, nil
	}
	return c.Remove(r), nil
}

// checkPreconditions holds a Kubernetes delete to the object that the client means (apiserver, pkg/registry/rest/delete.go).
func (c *Call) checkPreconditions(r kinds.Ref, o object) error {
	for _, p := range []struct{ key, name, guess string }{
		{"uid", "UID", "deleted and then recreated"}, {"resourceVersion", "ResourceVersion", "modified"},
	} {
		wanted, stored := tree.Get(c.Body, "preconditions."+p.key), tree.Str(o, "metadata."+p.key)
		if c.API == Kubernetes && wanted != nil && wanted != stored {
			return Refuse(409, "Conflict", "Operation cannot be fulfilled on %s %q: the %s in the precondition (%v) does not match "+
				"the %[3]s in record (%[5]s). The object might have been %s",
				strings.TrimSuffix(r.Kind.Name+"."+r.Kind.Group, "."), r.Name, p.name, wanted, stored, p.guess).About(r)
		}
	}
	return nil
}

// Held reports whether [Controls.HoldFinalizer] holds that name.
func (s *Server) Held(name string) bool { return s.held[name] }

// Park keeps a held step until something is released.
func (s *Server) Park(step func()) { s.parked = append(s.parked, step) }

// EraseCluster drops all that is stored in a cluster, with no controller following.
func (s *Server) EraseCluster(id string) {
	s.WakeWatches(id)
	maps.DeleteFunc(s.tables, func(key tableKey, _ *table) bool { return key.cluster == id })
}
