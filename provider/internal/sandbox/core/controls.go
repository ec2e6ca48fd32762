package core

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Controls steer and inspect a server from outside. Each takes the lock itself.
type Controls struct{ server *Server }

// Controls returns the controls that belong to no domain.
func (s *Server) Controls() Controls { return Controls{s} }

// Close stops the server and drops its connections.
func (c Controls) Close() {
	c.server.close.Do(func() {
		close(c.server.closed)
		_ = c.server.http.Close()
	})
}

// HoldFinalizer keeps objects with that name, display name or ID from going once they are deleted.
// It also holds the Helm operations of a release with that name.
func (c Controls) HoldFinalizer(name string) { c.server.Locked(func() { c.server.held[name] = true }) }

// ReleaseFinalizer undoes [Controls.HoldFinalizer].
func (c Controls) ReleaseFinalizer(name string) {
	c.server.Locked(func() {
		delete(c.server.held, name)
		parked := c.server.parked
		c.server.parked = nil
		for _, step := range parked {
			step()
		}
	})
}

// Advance moves the server's clock, so that tokens expire. The client's clock stays where it is.
func (c Controls) Advance(d time.Duration) { c.server.Locked(func() { c.server.skew += d }) }

// Settle waits until the controllers have nothing left to do, but for what is held.
func (c Controls) Settle() {
	c.server.Locked(func() {
		for c.server.pending > 0 {
			c.server.idle.Wait()
		}
	})
}

// Objects lists everything stored, sorted, as "<cluster> <resource> <namespace>/<name>".
// A display name follows in brackets.
func (c Controls) Objects() (all []string) {
	for _, o := range c.Stored() {
		line := o.at.Cluster + " " + o.Resource + " " + o.at.ID("/")
		if name := DisplayName(o.Object); name != o.Name {
			line += " (" + name + ")"
		}
		all = append(all, line)
	}
	slices.Sort(all)
	return all
}

// Credentials returns every password and secret that the server has issued. Of a token it is the part after the colon.
func (c Controls) Credentials() (all []string) {
	c.server.Locked(func() { all = slices.Clone(c.server.issued) })
	return all
}

// Do makes a request as the administrator, in process, past faults and the request log.
// The body is JSON text, nil, or a value to encode. A PATCH is a merge patch.
func (c Controls) Do(method, path string, body any) (status int, answer map[string]any) {
	text, isText := body.(string)
	if !isText && body != nil {
		text = tree.ToJSON(body)
	}
	r := httptest.NewRequest(method, "/"+strings.TrimPrefix(path, "/"), nil)
	if method == http.MethodPatch {
		r.Header.Set("Content-Type", "application/merge-patch+json")
	}
	call := c.server.newCall(r, []byte(text))
	call.trusted = true
	result := call.answer()
	encoded, _ := result.encoded()
	return result.Status, tree.FromJSON(string(encoded))
}
