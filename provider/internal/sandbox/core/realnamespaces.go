package core

import (
	"net/http"
	"reflect"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// The store keeps a copy of a real cluster's namespaces, so that the controllers of projects can act on them.

const realNamespaces = "/api/v1/namespaces"

// copyNamespace brings the stored copy up to date, and lets its controllers follow.
func (r *RealCluster) copyNamespace(name string) {
	s, at := r.server, kinds.Namespaces.Named(name).In(r.id)
	old, now := s.Get(at), r.Do(http.MethodGet, realNamespaces+"/"+name, "")
	r.copying = true
	defer func() { r.copying = false }()
	if now == nil {
		s.Erase(at)
		return
	}
	tree.Set(now, "metadata.managedFields", nil)
	tree.Set(now, "metadata.resourceVersion", tree.Get(old, "metadata.resourceVersion"))
	if !reflect.DeepEqual(old, now) {
		s.Commit(&Write{Ref: at, Old: old, Obj: now})
	}
}

// forward makes on the real server the change that a controller has made to a namespace. Now is nil once it is erased.
func (s *Server) forward(at kinds.Ref, old, now object) {
	r := s.Real(at.Cluster)
	if r == nil || r.copying || at.Kind != kinds.Namespaces {
		return
	}
	editable := func(o object) []byte {
		return []byte(tree.ToJSON(object{"metadata": object{
			"name": tree.NameOf(o), "labels": tree.MergePatch(object{}, tree.Child(o, "metadata.labels")),
			"annotations": tree.MergePatch(object{}, tree.Child(o, "metadata.annotations")),
		}}))
	}
	switch {
	case old == nil:
		r.Do(http.MethodPost, realNamespaces, string(editable(now)))
	case now == nil:
		r.Do(http.MethodDelete, realNamespaces+"/"+at.Name, "")
	default:
		patch, _ := jsonpatch.CreateMergePatch(editable(old), editable(now)) // Both are JSON objects.
		r.Do(http.MethodPatch, realNamespaces+"/"+at.Name, string(patch))
	}
}
