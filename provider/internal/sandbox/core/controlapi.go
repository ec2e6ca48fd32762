package core

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Control is a control as HTTP reaches it, given the rest of the path and the body. It runs without the lock.
type Control = func(name string, body []byte) (Answer, error)

// Switch serves a control that takes a name.
func Switch(do func(name string)) Control {
	return func(name string, _ []byte) (Answer, error) {
		do(name)
		return noContent()
	}
}

// WithMessage serves a control that takes a name and {"message": ...}.
func WithMessage(do func(name, message string)) Control {
	return func(name string, body []byte) (Answer, error) {
		do(name, tree.Str(tree.FromJSON(string(body)), "message"))
		return noContent()
	}
}

// WithBody serves a control that takes a name and a JSON value.
func WithBody[T any](do func(name string, value T) error) Control {
	return func(name string, body []byte) (Answer, error) {
		var value T
		if err := json.Unmarshal(body, &value); err != nil {
			return Answer{}, err
		}
		return Answer{Status: http.StatusNoContent}, do(name, value)
	}
}

// control serves /sandbox/<control>/<name> to the holder of the administrator's token.
func (c *Call) control() Answer {
	if c.Request.Header.Get("Authorization") != "Bearer "+c.AdminToken {
		return c.render(ErrMustAuthenticate)
	}
	controls := c.Controls().overHTTP()
	for _, d := range c.rancher.domains {
		if d.Controls != nil {
			maps.Copy(controls, d.Controls(c.Server))
		}
	}
	path := slices.Concat(c.Path, []string{"", ""})
	route, name := c.Method+" "+path[1], strings.Trim(strings.Join(path[2:], "/"), "/")
	if controls[route] == nil {
		return c.render(ErrNoPage)
	}
	r, err := controls[route](name, c.raw)
	if err != nil {
		return c.render(Refuse(400, "BadRequest", "%s: %v", route, err))
	}
	return r
}

func (c Controls) overHTTP() map[string]Control {
	return map[string]Control{
		"GET requests":    func(string, []byte) (Answer, error) { return OK(c.Requests()) },
		"GET stats":       func(string, []byte) (Answer, error) { return OK(c.Stats()) },
		"GET objects":     func(string, []byte) (Answer, error) { return OK(c.Objects()) },
		"GET credentials": func(string, []byte) (Answer, error) { return OK(c.Credentials()) },
		"DELETE requests": Switch(func(string) { c.ResetRequests() }),
		"POST settle":     Switch(func(string) { c.Settle() }),
		"PUT finalizers":  Switch(c.HoldFinalizer), "DELETE finalizers": Switch(c.ReleaseFinalizer),
		"DELETE faults": Switch(func(string) { c.ClearFaults() }),
		"POST faults": WithBody(func(_ string, f Fault) error {
			c.Inject(f)
			return nil
		}),
		"POST clock": func(duration string, _ []byte) (Answer, error) {
			d, err := time.ParseDuration(duration)
			c.Advance(d)
			return Answer{Status: http.StatusNoContent}, err
		},
	}
}
