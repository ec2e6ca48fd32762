package core

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Write is a creation or an update.
type Write struct {
	kinds.Ref
	User   string
	Old    object // Nil for a creation.
	Obj    object
	DryRun bool
}

// CreatorKey is the annotation that names who made an object.
const CreatorKey = "field.cattle.io/creatorId"

// create takes a new object from a client.
func (s *Server) create(w *Write) (object, error) {
	if w.Name = tree.NameOf(w.Obj); w.Name == "" && tree.Str(w.Obj, "metadata.generateName") != "" {
		for w.Name == "" || s.Get(w.Ref) != nil {
			w.Name = tree.Str(w.Obj, "metadata.generateName") + tree.Random(5)
		}
	}
	if w.Kind.Is(kinds.HasStatus) {
		delete(w.Obj, "status")
	}
	s.Stamp(w.Ref, w.Obj)
	if err := s.checkNamespace(w.Ref); err != nil {
		return nil, err
	}
	if err := s.admit(w); err != nil {
		return nil, err
	}
	if s.Get(w.Ref) != nil {
		return nil, Refuse(409, "AlreadyExists", "%s %q already exists", w.Kind.Resource(), w.Name).About(w.Ref)
	}
	return s.Commit(w), nil
}

// update takes a changed object from a client.
func (s *Server) update(w *Write) (object, error) {
	if v := tree.Str(w.Obj, "metadata.resourceVersion"); v != "" && v != tree.Str(w.Old, "metadata.resourceVersion") {
		return nil, modified(w.Kind.Resource(), w.Name).About(w.Ref)
	}
	for _, key := range []string{
		"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp",
	} {
		tree.Set(w.Obj, "metadata."+key, tree.Get(w.Old, "metadata."+key))
	}
	w.Obj["apiVersion"], w.Obj["kind"] = w.Old["apiVersion"], w.Kind.Name
	s.addFinalizers(w.Kind, w.Obj)
	if w.Kind.Is(kinds.HasStatus) {
		tree.Set(w.Obj, "status", w.Old["status"])
	}
	if err := s.admit(w); err != nil {
		return nil, err
	}
	o := s.Commit(w)
	if !w.DryRun && tree.Deleting(o) && len(tree.Items(o, "metadata.finalizers")) == 0 {
		s.Erase(w.Ref)
	}
	return o, nil
}

// Ensure creates an object as a controller does, unless it exists, and returns it.
func (s *Server) Ensure(r kinds.Ref, o tree.Object) tree.Object {
	if existing := s.Get(r); existing != nil {
		return existing
	}
	return s.Commit(&Write{Ref: r, Obj: s.Stamp(r, tree.Clone(o))})
}

// Install stores an object that is there from the start, with no controller following.
func (s *Server) Install(r kinds.Ref, o tree.Object) tree.Object { return s.Save(r, s.Stamp(r, o)) }

// Commit stores a write that was admitted, and lets its controllers follow.
func (s *Server) Commit(w *Write) tree.Object {
	if w.DryRun {
		return w.Obj
	}
	w.Obj = s.Save(w.Ref, w.Obj)
	for _, c := range s.controllers[w.Kind] {
		if c.Changed != nil && !tree.Deleting(w.Obj) {
			c.Changed(s, w)
		}
	}
	return w.Obj
}

// Stamp gives a new object its identity and its finalizers.
func (s *Server) Stamp(r kinds.Ref, o tree.Object) tree.Object {
	o["apiVersion"], o["kind"] = path.Join(r.Kind.Group, s.versions(r.Kind)[0]), r.Kind.Name
	meta := tree.Branch(o, "metadata")
	meta["name"], meta["creationTimestamp"] = r.Name, s.Timestamp()
	meta["uid"] = fmt.Sprintf("%08x-0000-4000-8000-%012x", s.revision, rand.Int64N(1<<48))
	delete(meta, "namespace")
	delete(meta, "deletionTimestamp")
	if r.Namespace != "" {
		meta["namespace"] = r.Namespace
	}
	s.addFinalizers(r.Kind, o)
	return o
}

func (s *Server) addFinalizers(k *kinds.Kind, o object) {
	for _, c := range s.controllers[k] {
		tree.AddFinalizers(o, c.Finalizers...)
	}
}

func (s *Server) checkNamespace(r kinds.Ref) error {
	if !r.Kind.Is(kinds.Namespaced) {
		return nil
	}
	home := kinds.Namespaces.Named(r.Namespace).In(r.Cluster)
	switch namespace := s.Get(home); {
	case namespace == nil:
		return NotFound(home)
	case tree.Deleting(namespace):
		return Refuse(403, "Forbidden", "%s %q is forbidden: unable to create new content in namespace %s "+
			"because it is being terminated", r.Kind.Resource(), r.Name, r.Namespace).About(r)
	}
	return nil
}

func (s *Server) admit(w *Write) error {
	err := checkMetadata(w)
	for _, c := range s.controllers[w.Kind] {
		if err == nil && c.Admit != nil {
			err = c.Admit(s, w)
		}
	}
	return err
}

const maxAnnotationBytes = 256 << 10

func checkMetadata(w *Write) error {
	bad := func(field, value string, problems []string) error {
		return Invalid(w.Ref, field, fmt.Sprintf("Invalid value: %q: %s", value, problems[0]))
	}
	rule := validation.IsDNS1123Subdomain
	if w.Kind == kinds.Namespaces {
		rule = validation.IsDNS1123Label
	}
	if w.Name == "" {
		return Invalid(w.Ref, "metadata.name", "Required value: name or generateName is required")
	}
	if problems := rule(w.Name); len(problems) > 0 && !strings.HasPrefix(w.Kind.Group, "rbac.") {
		return bad("metadata.name", w.Name, problems)
	}
	labels := tree.Child(w.Obj, "metadata.labels")
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		if problems := validation.IsQualifiedName(key); len(problems) > 0 {
			return bad("metadata.labels", key, problems)
		}
		if problems := validation.IsValidLabelValue(tree.AsString(labels[key])); len(problems) > 0 {
			return bad("metadata.labels", tree.AsString(labels[key]), problems)
		}
	}
	annotations, size := tree.Child(w.Obj, "metadata.annotations"), 0
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if problems := validation.IsQualifiedName(strings.ToLower(key)); len(problems) > 0 {
			return bad("metadata.annotations", key, problems)
		}
		size += len(key) + len(tree.AsString(annotations[key]))
	}
	if size > maxAnnotationBytes {
		return Invalid(w.Ref, "metadata.annotations", fmt.Sprintf("Too long: may not be more than %d bytes", maxAnnotationBytes))
	}
	return nil
}
