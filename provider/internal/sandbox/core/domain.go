package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
)

// Domain is one part of the Rancher that a server plays. Every field is optional.
type Domain struct {
	// Kinds are served by Kubernetes and Steve. Where several domains name a kind, each controller acts, in their order.
	Kinds map[*kinds.Kind]Controller
	// Types show kinds under /v3.
	Types []*NormanType
	// Collections serve the paths under /v3 that stand for no kind, by their plural in lower case.
	Collections map[string]func(c *Call, rest []string) (Answer, error)
	// Routes serve whole paths, such as "ping" or "POST v1/harvester/kubeconfig", in lower case. Public ones need no login.
	Routes, Public map[string]Handler
	// Stock stores what a new server holds, where that depends on the release, the time and FirstLogin alone.
	// Servers that start alike share it.
	Stock func(s *Server)
	// Seed stores the rest, after all stock.
	Seed func(s *Server)
	// Controls are served under /sandbox/, by keys such as "PUT holds".
	Controls func(s *Server) map[string]Control
	// Guard is given by one domain.
	Guard *Guard
}

// Handler answers a request.
type Handler = func(c *Call) (Answer, error)

// Guard decides who is calling, and what they may do.
type Guard struct {
	// Authenticate sets the call's User and Token, or refuses it.
	Authenticate func(c *Call) error
	// Authorize refuses what the caller may not do.
	Authorize func(c *Call, verb string, r kinds.Ref) error
	// KnowsOf reports whether Steve shows the caller a type at all.
	KnowsOf func(c *Call, r kinds.Ref) bool
}

// Rancher is the sum of some domains. Any number of servers can play it.
type Rancher struct {
	domains        []Domain
	kinds          []*kinds.Kind
	controllers    map[*kinds.Kind][]Controller
	types          map[string]*NormanType // By "<scope>/<collection>", in lower case.
	collections    map[string]func(*Call, []string) (Answer, error)
	routes, public map[string]Handler
	guard          *Guard
	lastStock      atomic.Pointer[stock]
}

// Assemble joins domains. They seed a server in this order.
func Assemble(domains ...Domain) *Rancher {
	r := &Rancher{
		domains: domains, controllers: map[*kinds.Kind][]Controller{}, types: map[string]*NormanType{},
		collections: map[string]func(*Call, []string) (Answer, error){},
		routes:      map[string]Handler{}, public: map[string]Handler{},
	}
	for _, d := range domains {
		for k, c := range d.Kinds {
			r.controllers[k] = append(r.controllers[k], c)
		}
		for _, t := range d.Types {
			r.types[t.Scope+"/"+strings.ToLower(t.Name)+"s"] = t
		}
		maps.Copy(r.collections, d.Collections)
		maps.Copy(r.routes, d.Routes)
		maps.Copy(r.public, d.Public)
		r.guard = cmp.Or(r.guard, d.Guard)
	}
	r.kinds = slices.SortedFunc(maps.Keys(r.controllers), func(a, b *kinds.Kind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name))
	})
	return r
}

// State declares a value that a domain keeps for each server. It starts as zero, and the server's lock guards it.
func State[T any]() func(*Server) *T {
	key := new(byte)
	return func(s *Server) *T {
		if s.states[key] == nil {
			s.states[key] = new(T)
		}
		return s.states[key].(*T)
	}
}

// StateByName declares a map that a domain keeps for each server, such as what its controls have asked for.
func StateByName[V any]() func(*Server) map[string]V {
	state := State[map[string]V]()
	return func(s *Server) map[string]V {
		byName := state(s)
		if *byName == nil {
			*byName = map[string]V{}
		}
		return *byName
	}
}
