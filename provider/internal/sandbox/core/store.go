package core

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type tableKey struct {
	cluster string
	kind    *kinds.Kind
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

func (s *Server) table(r kinds.Ref) *table {
	key := tableKey{r.Cluster, r.Kind}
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

// Get returns a stored object, or nil. It must not be changed.
func (s *Server) Get(r kinds.Ref) tree.Object { return s.table(r).objects[r.Namespace][r.Name] }

// Count returns how many objects of a kind a namespace holds.
func (s *Server) Count(r kinds.Ref) int {
	if t := s.tables[tableKey{r.Cluster, r.Kind}]; t != nil {
		return len(t.objects[r.Namespace])
	}
	return 0
}

// List returns a collection, sorted by namespace and name.
func (s *Server) List(r kinds.Ref) []tree.Object {
	t, spaces := s.table(r), []string{r.Namespace}
	if r.Namespace == "" {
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

// Where returns the objects of a collection that match, in no order.
func (s *Server) Where(r kinds.Ref, matches func(tree.Object) bool) []tree.Object {
	var found []object
	scan := func(objects map[string]object) {
		for _, o := range objects {
			if matches(o) {
				found = append(found, o)
			}
		}
	}
	if r.Namespace != "" {
		scan(s.table(r).objects[r.Namespace])
		return found
	}
	for _, objects := range s.table(r).objects {
		scan(objects)
	}
	return found
}

// Save stores a copy of the object, unless nothing changed, and returns what is stored.
func (s *Server) Save(r kinds.Ref, o tree.Object) tree.Object {
	t, old := s.table(r), s.Get(r)
	o = tree.Clone(o)
	for _, path := range []string{"metadata.labels", "metadata.annotations"} {
		if len(tree.Child(o, path)) == 0 {
			tree.Set(o, path, nil)
		}
	}
	if old != nil && reflect.DeepEqual(old, o) {
		return old
	}
	if r.Kind.Custom() || r.Kind.Group == "apps" {
		tree.Set(o, "metadata.generation", nextGeneration(r.Kind, old, o))
	}
	if t.objects[r.Namespace] == nil {
		t.objects[r.Namespace] = map[string]object{}
	}
	t.objects[r.Namespace][r.Name] = o
	for _, owner := range tree.Children(o, "metadata.ownerReferences") {
		uid := tree.Str(owner, "uid")
		if s.dependents[uid] == nil {
			s.dependents[uid] = map[kinds.Ref]bool{}
		}
		s.dependents[uid][r] = true
	}
	s.publish(t, event{old: old, now: o})
	s.forward(r, old, o)
	return o
}

func nextGeneration(k *kinds.Kind, old, o object) int64 {
	content := func(o object) object {
		o = maps.Clone(o)
		delete(o, "metadata")
		if k.Is(kinds.HasStatus) {
			delete(o, "status")
		}
		return o
	}
	if old != nil && reflect.DeepEqual(content(old), content(o)) {
		return tree.Num(old, "metadata.generation")
	}
	return tree.Num(old, "metadata.generation") + 1
}

// Edit changes an object as a controller does, past the webhook. A missing object is left missing.
func (s *Server) Edit(r kinds.Ref, change func(o tree.Object)) tree.Object {
	o := tree.Clone(s.Get(r))
	if o == nil {
		return nil
	}
	change(o)
	return s.Save(r, o)
}

func (s *Server) publish(t *table, e event) {
	s.revision++
	e.revision = s.revision
	tree.Set(e.now, "metadata.resourceVersion", strconv.FormatInt(s.revision, 10))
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
