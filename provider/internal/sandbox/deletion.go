package sandbox

import (
	"slices"
	"strings"
)

// heldFinalizer keeps a held object of a kind that has no finalizer of its own.
const heldFinalizer = "controller.cattle.io/sandbox-hold"

// remove starts a deletion or joins one. It returns the object if that lingers.
func (s *Server) remove(r ref) object {
	o := s.get(r)
	if o == nil || deleting(o) {
		return o
	}
	finalizers := texts(o, "metadata.finalizers")
	if len(finalizers) == 0 && !s.finalizerHeld(r, o) {
		s.erase(r)
		return nil
	}
	s.later(func() { s.finalize(r) })
	return s.edit(r, func(o object) {
		set(o, "metadata.deletionTimestamp", s.timestamp())
		set(o, "metadata.deletionGracePeriodSeconds", 0)
		if len(finalizers) == 0 {
			set(o, "metadata.finalizers", []string{heldFinalizer})
		}
		switch r.kind {
		case namespaces:
			set(o, "status.phase", "Terminating")
		case clustersV2:
			s.setCondition(o, "Removed", "Unknown", "waiting for cluster-api cluster ["+r.name+"] to delete")
		}
	})
}

// finalize clears Rancher's finalizers. Another party's keep the object until a client clears them.
func (s *Server) finalize(r ref) {
	o := s.get(r)
	if !deleting(o) {
		return
	}
	if s.finalizerHeld(r, o) {
		s.plans.park(func() { s.finalize(r) })
		return
	}
	foreign := slices.DeleteFunc(texts(o, "metadata.finalizers"), func(f string) bool {
		return strings.Contains(f, "cattle.io/")
	})
	if len(foreign) > 0 {
		s.edit(r, func(o object) { set(o, "metadata.finalizers", foreign) })
		return
	}
	s.erase(r)
}

func (s *Server) finalizerHeld(r ref, o object) bool {
	held := s.plans.finalizers
	return held[r.name] || held[r.id(":")] || held[r.id("/")] || held[displayName(o)]
}

// erase drops an object at once, and deletes what it owns.
func (s *Server) erase(r ref) {
	t, o := s.table(r), s.get(r)
	if o == nil {
		return
	}
	delete(t.objects[r.namespace], r.name)
	if len(t.objects[r.namespace]) == 0 {
		delete(t.objects, r.namespace)
	}
	s.publish(t, event{old: o, now: clone(o), erased: true})
	if removed := s.controllers[r.kind].removed; removed != nil {
		removed(s, r, o)
	}
	uid := str(o, "metadata.uid")
	for dependent := range s.dependents[uid] {
		owners := children(s.get(dependent), "metadata.ownerReferences")
		if slices.ContainsFunc(owners, func(owner object) bool { return owner["uid"] == uid }) {
			s.erase(dependent)
		}
	}
	delete(s.dependents, uid)
}

// eraseWhere drops the matching objects of a collection.
func (s *Server) eraseWhere(r ref, matches func(object) bool) {
	for _, o := range s.where(r, matches) {
		s.erase(r.of(o))
	}
}

func anything(object) bool { return true }

// has matches objects with that text at that path.
func has(path, value string) func(object) bool {
	return func(o object) bool { return str(o, path) == value }
}

// discard is a client's delete. It returns the object if that lingers.
func (c *call) discard(r ref, dryRun bool) (object, error) {
	o, err := c.fetch("delete", r)
	if err != nil {
		return nil, err
	}
	if protect := c.controllers[r.kind].protect; protect != nil {
		if err := protect(c.Server, r, o); err != nil {
			return nil, err
		}
	}
	if dryRun {
		return o, nil
	}
	return c.remove(r), nil
}

// fetch returns an object that the caller may use in that way.
func (c *call) fetch(verb string, r ref) (object, error) {
	if err := c.authorize(verb, r); err != nil {
		return nil, err
	}
	if o := c.get(r); o != nil {
		return o, nil
	}
	return nil, notFound(r)
}
