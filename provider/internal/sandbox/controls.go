package sandbox

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"
)

// plans is what the controls have asked for. Each is kept by name, so it can be set before its object exists.
type plans struct {
	clusters   map[string]*clusterPlan
	finalizers map[string]bool
	releases   map[string]string // Why Helm fails, by release name.
	parked     []func()
}

type clusterPlan struct {
	held, joined, offline bool
	failure               string
	snapshotFailure       string
}

func newPlans() plans {
	return plans{clusters: map[string]*clusterPlan{}, finalizers: map[string]bool{}, releases: map[string]string{}}
}

func (p *plans) cluster(id, name string) *clusterPlan {
	return cmp.Or(p.clusters[name], p.clusters[id], &clusterPlan{})
}

// park keeps a held step until something is released.
func (p *plans) park(step func()) { p.parked = append(p.parked, step) }

// plan changes the plan for a cluster, which is given by name or ID, and acts on it at once.
func (s *Server) plan(cluster string, change func(*clusterPlan)) {
	s.locked(func() {
		id := s.clusterID(cluster)
		if id != "" {
			cluster = displayName(s.get(clusters.named(id)))
		}
		p := s.plans.cluster(id, cluster)
		s.plans.clusters[cluster] = p
		change(p)
		s.advance(id)
	})
}

func (s *Server) clusterID(nameOrID string) string {
	for _, o := range s.list(clusters.all()) {
		if nameOf(o) == nameOrID || displayName(o) == nameOrID {
			return nameOf(o)
		}
	}
	return ""
}

// HoldCluster keeps a cluster, given by name or ID, from becoming ready or finishing an update.
func (s *Server) HoldCluster(cluster string) { s.plan(cluster, func(p *clusterPlan) { p.held = true }) }

// ReleaseCluster undoes [Server.HoldCluster] and [Server.FailProvisioning].
func (s *Server) ReleaseCluster(cluster string) {
	s.plan(cluster, func(p *clusterPlan) { p.held, p.failure = false, "" })
}

// FailProvisioning makes a cluster fail with that message.
func (s *Server) FailProvisioning(cluster, message string) {
	s.plan(cluster, func(p *clusterPlan) { p.failure = message })
}

// Connect brings a cluster's agent online. A custom or imported cluster becomes active by it.
func (s *Server) Connect(cluster string) {
	s.plan(cluster, func(p *clusterPlan) { p.joined, p.offline = true, false })
}

// Disconnect takes a cluster's agent offline.
func (s *Server) Disconnect(cluster string) {
	s.plan(cluster, func(p *clusterPlan) { p.offline = true })
}

// RegisterNodes joins machines to a cluster that exists, and connects its agent.
func (s *Server) RegisterNodes(cluster string, joining ...Node) error {
	var id string
	s.locked(func() {
		if id = s.clusterID(cluster); id != "" {
			for _, n := range joining {
				s.addNode(id, n, nil)
			}
		}
	})
	if id == "" {
		return fmt.Errorf("no cluster %q", cluster)
	}
	s.Connect(id)
	return nil
}

// HoldFinalizer keeps objects with that name, display name or ID from going once they are deleted.
// It also holds the Helm operations of a release with that name.
func (s *Server) HoldFinalizer(name string) { s.locked(func() { s.plans.finalizers[name] = true }) }

// ReleaseFinalizer undoes [Server.HoldFinalizer].
func (s *Server) ReleaseFinalizer(name string) {
	s.locked(func() {
		delete(s.plans.finalizers, name)
		parked := s.plans.parked
		s.plans.parked = nil
		for _, step := range parked {
			step()
		}
	})
}

// FailHelm makes the operations on a release fail with that reason. An empty reason lets them succeed again.
func (s *Server) FailHelm(release, reason string) {
	s.locked(func() { s.plans.releases[release] = reason })
}

// User is a local user that [Server.AddUser] made.
type User struct {
	ID       string `json:"id"`
	Password string `json:"password"`
	Token    string `json:"token"`
}

// AddUser makes a standard user.
func (s *Server) AddUser(username string) (u User) {
	s.locked(func() {
		u = User{ID: "u-" + random(5), Password: s.issue()}
		u.Token = s.addUser(u.ID, object{"username": username, "displayName": username}, u.Password, "user")
	})
	return u
}

// Advance moves the server's clock, so that tokens expire. The client's clock stays where it is.
func (s *Server) Advance(d time.Duration) { s.locked(func() { s.skew += d }) }

// Settle waits until the controllers have nothing left to do, but for what is held.
func (s *Server) Settle() {
	s.locked(func() {
		for s.pending > 0 {
			s.idle.Wait()
		}
	})
}

// Objects lists everything stored, sorted, as "<cluster> <resource> <namespace>/<name>".
// A display name follows in brackets.
func (s *Server) Objects() (all []string) {
	for _, o := range s.Stored() {
		line := o.at.cluster + " " + o.Resource + " " + o.at.id("/")
		if name := displayName(o.Object); name != o.Name {
			line += " (" + name + ")"
		}
		all = append(all, line)
	}
	slices.Sort(all)
	return all
}

// Credentials returns every password and secret that the server has issued. Of a token it is the part after the colon.
func (s *Server) Credentials() (all []string) {
	s.locked(func() { all = slices.Clone(s.issued) })
	return all
}

// Do makes a request as the administrator, in process, past faults and the request log.
// The body is JSON text, nil, or a value to encode. A PATCH is a merge patch.
func (s *Server) Do(method, path string, body any) (status int, answer map[string]any) {
	text, isText := body.(string)
	if !isText && body != nil {
		text = toJSON(body)
	}
	r := httptest.NewRequest(method, "/"+strings.TrimPrefix(path, "/"), nil)
	if method == http.MethodPatch {
		r.Header.Set("Content-Type", "application/merge-patch+json")
	}
	c := s.newCall(r, []byte(text))
	c.trusted = true
	result := c.answer()
	encoded, _ := result.encoded()
	return result.status, fromJSON(string(encoded))
}
