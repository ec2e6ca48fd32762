package core

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// RealCluster is a real Kubernetes API server behind one downstream cluster's proxy path. Rancher's own kinds
// stay in the sandbox. Several sandboxes may share a server, since each sees only the namespaces that it wrote to.
type RealCluster struct {
	server *Server
	id     string
	api    http.RoundTripper
	life   context.Context
	// copying is set while a change of the real server's is stored, so that it is not sent back.
	copying bool
	err     error
}

// PassThrough puts a real API server behind a cluster. The transport reaches it as an administrator.
func (s *Server) PassThrough(cluster string, api http.RoundTripper) *RealCluster {
	life, end := context.WithCancel(context.Background())
	go func() { <-s.closed; end() }()
	s.real = &RealCluster{server: s, id: cluster, api: api, life: life}
	s.real.Follow("/api/v1/namespaces?watch=true", func(o object) {
		if s.Get(kinds.Namespaces.Named(tree.NameOf(o)).In(cluster)) != nil {
			s.real.copyNamespace(tree.NameOf(o))
		}
	})
	return s.real
}

// Real returns the real server behind a cluster, or nil.
func (s *Server) Real(cluster string) *RealCluster {
	if s.real == nil || s.real.id != cluster {
		return nil
	}
	return s.real
}

// RealClusterErr returns what has gone wrong between the sandbox's controllers and the real server.
func (c Controls) RealClusterErr() (err error) {
	c.server.Locked(func() { err = c.server.real.err })
	return err
}

// passesThrough reports whether a real server answers the request.
func (c *Call) passesThrough() bool {
	ranchers := len(c.Path) > 1 && c.Path[0] == "apis" && strings.HasSuffix(c.Path[1], ".cattle.io")
	return c.API == Kubernetes && c.Real(c.Cluster) != nil && !ranchers
}

// RealUser is whom the caller acts as on a real server, whose own roles then decide. It is empty for the user admin.
func (c *Call) RealUser() string {
	if c.User == AdminID {
		return ""
	}
	return c.User
}

// passThrough impersonates the caller, as Rancher's pkg/clusterrouter/proxy/proxy_server.go does.
func (c *Call) passThrough() (Answer, error) {
	path := strings.TrimPrefix(c.Request.URL.RequestURI(), "/k8s/clusters/"+c.Cluster)
	header := http.Header{"Accept": c.Request.Header["Accept"], "Content-Type": c.Request.Header["Content-Type"]}
	if user := c.RealUser(); user != "" {
		header.Set("Impersonate-User", user)
	}
	response, err := c.real.send(c.Request.Context(), c.Method, path, header, c.raw)
	if err != nil {
		return Answer{}, proxyError(503, "ClusterUnavailable", err.Error())
	}
	answer := Answer{Status: response.StatusCode, ContentType: response.Header.Get("Content-Type")}
	if c.Query.Has("watch") && answer.Status == http.StatusOK {
		answer.stream = func(w http.ResponseWriter) { relay(w, response.Body) }
		return answer, nil
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if o := tree.FromJSON(string(text)); c.Method != http.MethodGet && o["apiVersion"] == "v1" && o["kind"] == "Namespace" {
		c.real.copyNamespace(tree.NameOf(o))
	}
	answer.Body = string(text)
	return answer, err
}

func relay(w http.ResponseWriter, events io.ReadCloser) {
	defer events.Close()
	for decoder, next := json.NewDecoder(events), []object(nil); sendEvents(w, next); {
		if next = []object{nil}; decoder.Decode(&next[0]) != nil {
			return
		}
	}
}

func (r *RealCluster) send(ctx context.Context, method, path string, header http.Header, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header = header
	return r.api.RoundTrip(request)
}

// Do makes a controller's request. A PATCH is a merge patch. It returns nil for an object that is missing,
// or was there already, and after a failure, which [Controls.RealClusterErr] then reports.
func (r *RealCluster) Do(method, path, body string) (answer tree.Object) {
	header := http.Header{"Content-Type": {"application/json"}}
	if method == http.MethodPatch {
		header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := r.send(r.life, method, path, header, []byte(body))
	if err == nil {
		defer response.Body.Close()
		err = json.NewDecoder(response.Body).Decode(&answer)
	}
	switch {
	case err != nil:
		r.fail(path, err)
	case response.StatusCode < http.StatusBadRequest:
		return answer
	case answer["reason"] != "NotFound" && answer["reason"] != "AlreadyExists":
		r.fail(path, errors.New(tree.Str(answer, "message")))
	}
	return nil
}

func (r *RealCluster) fail(path string, err error) {
	if r.life.Err() == nil {
		r.err = errors.Join(r.err, fmt.Errorf("%s: %w", path, err))
	}
}

// Follow calls changed, under the lock, with the object of each event of a watch.
func (r *RealCluster) Follow(path string, changed func(o tree.Object)) {
	response, err := r.send(r.life, http.MethodGet, path, http.Header{}, nil)
	if err != nil {
		r.fail(path, err)
		return
	}
	go func() {
		defer response.Body.Close()
		for events := json.NewDecoder(response.Body); err == nil; {
			var event struct {
				Type   string
				Object object
			}
			if err = events.Decode(&event); event.Type == "ERROR" {
				err = errors.New(tree.Str(event.Object, "message"))
			}
			r.server.Locked(func() {
				if err != nil {
					r.fail(path, err)
				} else {
					changed(event.Object)
				}
			})
		}
	}()
}

// Background does slow work without the lock, and then its last step with it. [Controls.Settle] waits for both.
func (r *RealCluster) Background(work func(ctx context.Context) (then func())) {
	r.server.pending++
	go func() {
		then := work(r.life)
		r.server.Locked(func() {
			r.server.Later(then)
			r.server.pending--
		})
	}()
}
