package sandbox

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
)

// api names one of Rancher's three APIs.
type api int

const (
	norman api = iota
	steve
	kubernetes
)

// call is one request in progress.
type call struct {
	*Server
	request *http.Request
	method  string
	path    []string // Unescaped segments, without any /k8s/clusters/<id>. Never empty.
	query   url.Values
	raw     []byte
	body    object // Empty unless the request holds a JSON object.
	api     api
	cluster string
	proxied bool

	trusted bool // Made in process, as the administrator.
	user    string
	token   object
	project object // The project in a /v3/projects/<id>/... path.
}

func (s *Server) newCall(r *http.Request, raw []byte) *call {
	c := &call{Server: s, request: r, method: r.Method, query: r.URL.Query(), raw: raw, cluster: local}
	if c.body = fromJSON(string(raw)); c.body == nil {
		c.body = object{}
	}
	for segment := range strings.SplitSeq(strings.Trim(r.URL.EscapedPath(), "/"), "/") {
		text, _ := url.PathUnescape(segment) // EscapedPath is valid.
		c.path = append(c.path, text)
	}
	if len(c.path) > 3 && c.path[0] == "k8s" && c.path[1] == "clusters" {
		c.cluster, c.path, c.proxied = c.path[2], c.path[3:], true
	}
	switch c.path[0] {
	case "v1":
		c.api = steve
	case "api", "apis", "version", "readyz", "healthz", "livez":
		c.api = kubernetes
	}
	return c
}

// answer acts on the request.
func (c *call) answer() (r reply) {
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

func (c *call) route() (reply, error) {
	if handler := c.public(); handler != nil && !c.proxied {
		return handler()
	}
	if err := c.authenticate(); err != nil {
		return reply{}, err
	}
	if err := c.reach(c.cluster); err != nil {
		return reply{}, err
	}
	switch {
	case c.api == kubernetes:
		return c.kubernetes()
	case c.api == steve:
		return c.steve()
	case c.path[0] == "v3" && !c.proxied:
		return c.norman()
	}
	return reply{}, errNoPage
}

// public returns the handler of a path that needs no login.
func (c *call) public() func() (reply, error) {
	fixed := func(body any) func() (reply, error) { return func() (reply, error) { return ok(body) } }
	switch path := strings.ToLower(strings.Join(c.path, "/")); path {
	case "ping":
		return fixed("pong")
	case "healthz":
		return fixed("ok")
	case "cacerts":
		return fixed(c.setting("cacerts"))
	case "rancherversion":
		return fixed(object{"Version": c.options.Version, "GitCommit": "sandbox", "RancherPrime": "false"})
	case "v1-rke2-release/releases", "v1-k3s-release/releases":
		return func() (reply, error) {
			return reply{status: http.StatusOK, body: encodedReleases()[strings.Split(path, "-")[1]], contentType: "application/json"}, nil
		}
	case "v3/settings/first-login", "v3/settings/cacerts":
		if c.method == http.MethodGet {
			return fixed(c.view(c.types["settings"], c.get(settings.named(c.path[2]))))
		}
	case "v1-public/login":
		if c.since(13) {
			return c.login
		}
		return func() (reply, error) { return reply{}, errNoPage }
	case "v3-public/localproviders/local":
		if c.feature("v3-public") || !c.since(14) {
			return c.login
		}
		return func() (reply, error) { return reply{}, errNoPage }
	}
	return nil
}

// reach fails unless the cluster exists and its agent is connected.
func (c *call) reach(id string) error {
	if id == local {
		return nil
	}
	cluster, visible := c.get(clusters.named(id)), c.authorize("get", clusters.named(id))
	switch {
	case visible == nil && connected(cluster):
		return nil
	case c.api == steve && visible != nil:
		return verbatim(401, nil)
	case c.api == steve:
		return verbatim(500, "lost connection to cluster: failed to find Session for client stv-cluster-"+id)
	case c.api == norman && cluster == nil:
		return refuse(503, "ClusterUnavailable", "%s", notFound(clusters.named(id)).message)
	case c.api == norman && visible != nil:
		return visible
	case c.api == norman:
		return refuse(503, "ClusterUnavailable", "ClusterUnavailable 503: cluster not found")
	case visible != nil:
		return proxyError(403, "Forbidden", visible.Error())
	case cluster == nil:
		return proxyError(404, "NotFound", notFound(clusters.named(id)).message)
	}
	return proxyError(503, "ClusterUnavailable", "cluster not provisioned")
}
