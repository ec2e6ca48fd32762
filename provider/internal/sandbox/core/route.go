package core

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// API names one of Rancher's three APIs.
type API int

// The APIs.
const (
	Norman API = iota
	Steve
	Kubernetes
)

// Call is one request in progress.
type Call struct {
	*Server
	Request *http.Request
	Method  string
	Path    []string // Unescaped segments, without any /k8s/clusters/<id>. Never empty.
	Query   url.Values
	raw     []byte
	Body    object // Empty unless the request holds a JSON object.
	API     API
	Cluster string
	Proxied bool

	trusted bool // Made in process, as the administrator.
	User    string
	Token   object
	Project object // The project in a /v3/projects/<id>/... path.
}

func (s *Server) newCall(r *http.Request, raw []byte) *Call {
	c := &Call{Server: s, Request: r, Method: r.Method, Query: r.URL.Query(), raw: raw, Cluster: kinds.Local}
	if c.Body = tree.FromJSON(string(raw)); c.Body == nil {
		c.Body = object{}
	}
	for segment := range strings.SplitSeq(strings.Trim(r.URL.EscapedPath(), "/"), "/") {
		text, _ := url.PathUnescape(segment) // EscapedPath is valid.
		c.Path = append(c.Path, text)
	}
	if len(c.Path) > 3 && c.Path[0] == "k8s" && c.Path[1] == "clusters" {
		c.Cluster, c.Path, c.Proxied = c.Path[2], c.Path[3:], true
	}
	switch c.Path[0] {
	case "v1":
		c.API = Steve
	case "api", "apis", "version", "readyz", "healthz", "livez":
		c.API = Kubernetes
	}
	return c
}

// answer acts on the request.
func (c *Call) answer() (r Answer) {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer func() {
		if p := recover(); p != nil {
			r = c.render(fmt.Errorf("sandbox panic: %v", p))
		}
	}()
	r, err := c.route()
	if err != nil {
		return c.render(err)
	}
	return r
}

func (c *Call) route() (Answer, error) {
	if handler := c.match(c.rancher.public); handler != nil && !c.Proxied {
		return handler(c)
	}
	if c.trusted {
		c.User = AdminID
	} else if err := c.rancher.guard.Authenticate(c); err != nil {
		return Answer{}, err
	}
	if err := c.reach(c.Cluster); err != nil {
		return Answer{}, err
	}
	switch handler := c.match(c.rancher.routes); {
	case handler != nil:
		return handler(c)
	case c.passesThrough():
		return c.passThrough()
	case c.API == Kubernetes:
		return c.kubernetes()
	case c.API == Steve:
		return c.steve()
	case c.Path[0] == "v3" && !c.Proxied:
		return c.norman()
	}
	return Answer{}, ErrNoPage
}

func (c *Call) match(routes map[string]Handler) Handler {
	path := strings.ToLower(strings.Join(c.Path, "/"))
	if handler := routes[c.Method+" "+path]; handler != nil {
		return handler
	}
	return routes[path]
}

// reach fails unless the cluster exists and its agent is connected.
func (c *Call) reach(id string) error {
	if id == kinds.Local {
		return nil
	}
	cluster, visible := c.Get(kinds.Clusters.Named(id)), c.Authorize("get", kinds.Clusters.Named(id))
	switch {
	case visible == nil && connected(cluster):
		return nil
	case c.API == Steve && visible != nil:
		return Verbatim(401, nil)
	case c.API == Steve:
		return Verbatim(500, "lost connection to cluster: failed to find Session for client stv-cluster-"+id)
	case c.API == Norman && cluster == nil:
		return Refuse(503, "ClusterUnavailable", "%s", NotFound(kinds.Clusters.Named(id)).Message)
	case c.API == Norman && visible != nil:
		return visible
	case c.API == Norman:
		return Refuse(503, "ClusterUnavailable", "ClusterUnavailable 503: cluster not found")
	case visible != nil:
		return proxyError(403, "Forbidden", visible.Error())
	case cluster == nil:
		return proxyError(404, "NotFound", NotFound(kinds.Clusters.Named(id)).Message)
	}
	return proxyError(503, "ClusterUnavailable", "cluster not provisioned")
}

func connected(cluster object) bool { return tree.Holds(cluster, "Connected") }
