package core

import (
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Controller is what Rancher and Kubernetes do about one kind. Every part is optional.
type Controller struct {
	// Served says whether the kind exists just now.
	Served func(s *Server, cluster string) bool
	// Versions lists the API versions under which the kind answers, the preferred one first.
	Versions func(s *Server) []string
	// Allows decides what a standard user may do, in place of the usual rules.
	Allows func(c *Call, verb string, r kinds.Ref) bool
	// Create replaces the usual handling of a POST.
	Create func(c *Call, o object) (object, error)
	// Admit validates and edits a client's write, as the API server and the webhook do.
	Admit func(s *Server, w *Write) error
	// Changed follows each write by a client, and each creation. Slow work goes into [Server.Later].
	Changed func(s *Server, w *Write)
	// Protect may refuse a client's delete.
	Protect func(s *Server, r kinds.Ref, o object) error
	// Finalizers keep a deleted object for the settle time, and then go in this order. Every write puts them back.
	Finalizers []string
	// Deleting edits an object as its deletion starts.
	Deleting func(s *Server, o object)
	// Finalizing follows a settle time into a deletion, held or not. It must edit through the server.
	Finalizing func(s *Server, r kinds.Ref)
	// Removed cleans up as the object goes.
	Removed func(s *Server, r kinds.Ref, o object)
	// Subresources answer below an object's Kubernetes path, by name.
	Subresources map[string]func(o object) (Answer, error)
	// Action answers Steve's ?action= and ?link= on an object, given the name of either.
	Action func(c *Call, r kinds.Ref, o object, name string) (Answer, error)
}

// Reporter is a controller that only writes a status for each generation.
func Reporter(report func(s *Server, o, status tree.Object)) Controller {
	return Controller{Changed: func(s *Server, w *Write) {
		s.Later(func() {
			s.Edit(w.Ref, func(o object) {
				tree.Set(o, "status.observedGeneration", tree.Get(o, "metadata.generation"))
				report(s, o, tree.Branch(o, "status"))
			})
		})
	}}
}

// AddKind makes this server serve one more kind.
func (s *Server) AddKind(k *kinds.Kind, c Controller) {
	s.kinds, s.controllers[k] = append(s.kinds, k), []Controller{c}
}

// Kinds returns the kinds that the server knows, whether or not it serves them just now.
func (s *Server) Kinds() []*kinds.Kind { return s.kinds }

// FindKind returns the first kind that the cluster serves and that matches.
func (s *Server) FindKind(cluster string, matches func(*kinds.Kind) bool) *kinds.Kind {
	for _, k := range s.kinds {
		if matches(k) && s.serves(cluster, k) {
			return k
		}
	}
	return nil
}

func (s *Server) serves(cluster string, k *kinds.Kind) bool {
	for _, c := range s.controllers[k] {
		if c.Served != nil && !c.Served(s, cluster) {
			return false
		}
	}
	return cluster == kinds.Local || k.Is(kinds.Everywhere)
}

func (s *Server) versions(k *kinds.Kind) []string {
	for _, c := range s.controllers[k] {
		if c.Versions != nil {
			return c.Versions(s)
		}
	}
	return []string{k.Version}
}

// StampCreator is the webhook's note of who made an object. A dry run skips it.
func StampCreator(w *Write) {
	if w.Old == nil && !w.DryRun {
		tree.Annotate(w.Obj, CreatorKey, w.User)
	}
}

// Unchanged refuses an update to any of the paths.
func Unchanged(w *Write, problem string, paths ...string) error {
	for _, path := range paths {
		if w.Old != nil && !reflect.DeepEqual(tree.Get(w.Old, path), tree.Get(w.Obj, path)) {
			return Invalid(w.Ref, path, "Forbidden: "+problem)
		}
	}
	return nil
}

// Unreachable reports whether a URL plays a server that is down. The sandbox contacts none.
func Unreachable(url string) bool { return strings.Contains(url, "unreachable") }
