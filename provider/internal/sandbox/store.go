package sandbox

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// ref locates an object. Without a name it stands for a collection.
type ref struct {
	cluster         string
	kind            *kind
	namespace, name string
}

func (k *kind) all() ref                      { return ref{local, k, "", ""} }
func (k *kind) named(name string) ref         { return ref{local, k, "", name} }
func (k *kind) at(namespace, name string) ref { return ref{local, k, namespace, name} }
func (r ref) in(cluster string) ref           { r.cluster = cluster; return r }
func (r ref) of(o object) ref                 { r.namespace, r.name = namespaceOf(o), nameOf(o); return r }
func (r ref) id(separator string) string {
	return strings.TrimPrefix(r.namespace+separator+r.name, separator)
}

type tableKey struct {
	cluster string
	kind    *kind
}

// table holds the objects of one kind in one cluster, and their recent changes.
type table struct {
	objects   map[string]map[string]object // By namespace, then name.
	events    []event
	forgotten int64         // The revision of the newest event that was dropped.
	changed   chan struct{} // Closed at the next event. Nil while nobody watches.
}

type event struct {
	revision int64
	old, now object // Old is nil for a creation.
	erased   bool
}

const maxEvents = 8192

func (s *Server) table(r ref) *table {
	key := tableKey{r.cluster, r.kind}
	if s.tables[key] == nil {
		s.tables[key] = &table{objects: map[string]map[string]object{}}
	}
	return s.tables[key]
}

// forkTables returns tables with the same objects and history, that change apart from these.
func forkTables(tables map[tableKey]*table) map[tableKey]*table {
	forks := make(map[tableKey]*table, len(tables))
	for key, t := range tables {
		fork := &table{objects: map[string]map[string]object{}, events: slices.Clip(t.events), forgotten: t.forgotten}
		for namespace, objects := range t.objects {
			fork.objects[namespace] = maps.Clone(objects)
		}
		forks[key] = fork
	}
	return forks
}

func (s *Server) get(r ref) object { return s.table(r).objects[r.namespace][r.name] }

// list returns a collection, sorted by namespace and name.
func (s *Server) list(r ref) []object {
	t, spaces := s.table(r), []string{r.namespace}
	if r.namespace == "" {
		spaces = slices.Sorted(maps.Keys(t.objects))
	}
	var all []object
	for _, namespace := range spaces {
		for _, name := range slices.Sorted(maps.Keys(t.objects[namespace])) {
			all = append(all, t.objects[namespace][name])
		}
	}
	return all
}

// where returns the objects of a collection that match, in no order.
func (s *Server) where(r ref, matches func(object) bool) []object {
	var found []object
	scan := func(objects map[string]object) {
		for _, o := range objects {
			if matches(o) {
				found = append(found, o)
			}
		}
	}
	if r.namespace != "" {
		scan(s.table(r).objects[r.namespace])
		return found
	}
	for _, objects := range s.table(r).objects {
		scan(objects)
	}
	return found
}

// save stores a copy of the object, unless nothing changed, and returns what is stored.
func (s *Server) save(r ref, o object) object {
	t, old := s.table(r), s.get(r)
	o = clone(o)
	for _, path := range []string{"metadata.labels", "metadata.annotations"} {
		if len(child(o, path)) == 0 {
			set(o, path, nil)
		}
	}
	if old != nil && reflect.DeepEqual(old, o) {
		return old
	}
	if r.kind.custom() || r.kind.group == "apps" {
		set(o, "metadata.generation", nextGeneration(r.kind, old, o))
	}
	if t.objects[r.namespace] == nil {
		t.objects[r.namespace] = map[string]object{}
	}
	t.objects[r.namespace][r.name] = o
	for _, owner := range children(o, "metadata.ownerReferences") {
		uid := str(owner, "uid")
		if s.dependents[uid] == nil {
			s.dependents[uid] = map[ref]bool{}
		}
		s.dependents[uid][r] = true
	}
	s.publish(t, event{old: old, now: o})
	return o
}

func nextGeneration(k *kind, old, o object) int64 {
	content := func(o object) object {
		o = maps.Clone(o)
		delete(o, "metadata")
		if k.is(hasStatus) {
			delete(o, "status")
		}
		return o
	}
	if old != nil && reflect.DeepEqual(content(old), content(o)) {
		return num(old, "metadata.generation")
	}
	return num(old, "metadata.generation") + 1
}

// edit changes an object as a controller does, past the webhook. A missing object is left missing.
func (s *Server) edit(r ref, change func(o object)) object {
	o := clone(s.get(r))
	if o == nil {
		return nil
	}
	change(o)
	return s.save(r, o)
}

func (s *Server) publish(t *table, e event) {
	s.revision++
	e.revision = s.revision
	set(e.now, "metadata.resourceVersion", strconv.FormatInt(s.revision, 10))
	if len(t.events) == maxEvents {
		t.forgotten = t.events[maxEvents/2-1].revision
		t.events = slices.Clone(t.events[maxEvents/2:])
	}
	t.events = append(t.events, e)
	t.wake()
}

func (t *table) wake() {
	if t.changed != nil {
		close(t.changed)
		t.changed = nil
	}
}
