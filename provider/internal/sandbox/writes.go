package sandbox

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// controller is what Rancher and Kubernetes do about one kind. Every part is optional.
type controller struct {
	// served says whether the kind exists just now.
	served func(s *Server, cluster string) bool
	// admit validates and edits a client's write, as the API server and the webhook do.
	admit func(s *Server, w *write) error
	// changed follows each write by a client, and each creation. Slow work goes into s.later.
	changed func(s *Server, w *write)
	// protect may refuse a client's delete.
	protect func(s *Server, r ref, o object) error
	// finalizer keeps a deleted object for the settle time.
	finalizer string
	// removed cleans up as the object goes.
	removed func(s *Server, r ref, o object)
}

// write is a creation or an update.
type write struct {
	ref
	user   string
	old    object // Nil for a creation.
	obj    object
	dryRun bool
}

const creatorKey = "field.cattle.io/creatorId"

// create takes a new object from a client.
func (s *Server) create(w *write) (object, error) {
	if w.name = nameOf(w.obj); w.name == "" && str(w.obj, "metadata.generateName") != "" {
		for w.name == "" || s.get(w.ref) != nil {
			w.name = str(w.obj, "metadata.generateName") + random(5)
		}
	}
	if w.kind.is(hasStatus) {
		delete(w.obj, "status")
	}
	s.stamp(w.ref, w.obj)
	if err := s.checkNamespace(w.ref); err != nil {
		return nil, err
	}
	if err := s.admit(w); err != nil {
		return nil, err
	}
	if s.get(w.ref) != nil {
		return nil, refuse(409, "AlreadyExists", "%s %q already exists", w.kind.resource(), w.name).about(w.ref)
	}
	return s.commit(w), nil
}

// update takes a changed object from a client.
func (s *Server) update(w *write) (object, error) {
	if v := str(w.obj, "metadata.resourceVersion"); v != "" && v != str(w.old, "metadata.resourceVersion") {
		return nil, modified(w.kind.resource(), w.name).about(w.ref)
	}
	for _, key := range []string{
		"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
	} {
		set(w.obj, "metadata."+key, get(w.old, "metadata."+key))
	}
	w.obj["apiVersion"], w.obj["kind"] = w.kind.apiVersion(), w.kind.name
	s.addFinalizer(w.kind, w.obj)
	if w.kind.is(hasStatus) {
		set(w.obj, "status", w.old["status"])
	}
	if err := s.admit(w); err != nil {
		return nil, err
	}
	o := s.commit(w)
	if !w.dryRun && deleting(o) && len(items(o, "metadata.finalizers")) == 0 {
		s.erase(w.ref)
	}
	return o, nil
}

// ensure creates an object as a controller does, unless it exists, and returns it.
func (s *Server) ensure(r ref, o object) object {
	if existing := s.get(r); existing != nil {
		return existing
	}
	return s.commit(&write{ref: r, obj: s.stamp(r, clone(o))})
}

// install stores an object that is there from the start, with no controller following.
func (s *Server) install(r ref, o object) object { return s.save(r, s.stamp(r, o)) }

func (s *Server) commit(w *write) object {
	if w.dryRun {
		return w.obj
	}
	w.obj = s.save(w.ref, w.obj)
	if changed := s.controllers[w.kind].changed; changed != nil && !deleting(w.obj) {
		changed(s, w)
	}
	return w.obj
}

func (s *Server) stamp(r ref, o object) object {
	o["apiVersion"], o["kind"] = r.kind.apiVersion(), r.kind.name
	meta := branch(o, "metadata")
	meta["name"], meta["creationTimestamp"] = r.name, s.timestamp()
	meta["uid"] = fmt.Sprintf("%08x-0000-4000-8000-%012x", s.revision, rand.Int64N(1<<48))
	delete(meta, "namespace")
	delete(meta, "deletionTimestamp")
	if r.namespace != "" {
		meta["namespace"] = r.namespace
	}
	s.addFinalizer(r.kind, o)
	return o
}

func (s *Server) addFinalizer(k *kind, o object) {
	all := texts(o, "metadata.finalizers")
	if f := s.controllers[k].finalizer; f != "" && !deleting(o) && !slices.Contains(all, f) {
		set(o, "metadata.finalizers", append(all, f))
	}
}

func (s *Server) checkNamespace(r ref) error {
	if !r.kind.is(namespaced) {
		return nil
	}
	home := namespaces.named(r.namespace).in(r.cluster)
	switch namespace := s.get(home); {
	case namespace == nil:
		return notFound(home)
	case deleting(namespace):
		return refuse(403, "Forbidden", "%s %q is forbidden: unable to create new content in namespace %s "+
			"because it is being terminated", r.kind.resource(), r.name, r.namespace).about(r)
	}
	return nil
}

func (s *Server) admit(w *write) error {
	if err := checkMetadata(w); err != nil {
		return err
	}
	if admit := s.controllers[w.kind].admit; admit != nil {
		return admit(s, w)
	}
	return nil
}

func checkMetadata(w *write) error {
	bad := func(field, value string, problems []string) error {
		return invalid(w.ref, field, fmt.Sprintf("Invalid value: %q: %s", value, problems[0]))
	}
	rule := validation.IsDNS1123Subdomain
	if w.kind == namespaces {
		rule = validation.IsDNS1123Label
	}
	if w.name == "" {
		return invalid(w.ref, "metadata.name", "Required value: name or generateName is required")
	}
	if problems := rule(w.name); len(problems) > 0 && !strings.HasPrefix(w.kind.group, "rbac.") {
		return bad("metadata.name", w.name, problems)
	}
	labels := child(w.obj, "metadata.labels")
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if problems := validation.IsQualifiedName(key); len(problems) > 0 {
			return bad("metadata.labels", key, problems)
		}
		if problems := validation.IsValidLabelValue(asString(labels[key])); len(problems) > 0 {
			return bad("metadata.labels", asString(labels[key]), problems)
		}
	}
	return nil
}

func ownerReference(owner object) object {
	return object{
		"apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": nameOf(owner), "uid": str(owner, "metadata.uid"),
	}
}

// ownedBy makes the object go when its owner does.
func ownedBy(owner, o object) object {
	owners := children(o, "metadata.ownerReferences")
	if !slices.ContainsFunc(owners, func(r object) bool { return r["uid"] == get(owner, "metadata.uid") }) {
		set(o, "metadata.ownerReferences", append(owners, ownerReference(owner)))
	}
	return o
}
