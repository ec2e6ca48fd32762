package core

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// FaultKind says how a request goes wrong.
type FaultKind string

// The kinds of fault. The server acts on the request only where that is said.
const (
	// Reply answers with the fault's Status and Body. It is the default.
	Reply FaultKind = "reply"
	// Conflict answers that the object was modified, as the API in question does.
	Conflict FaultKind = "conflict"
	// DropBefore closes the connection.
	DropBefore FaultKind = "drop-before"
	// DropAfter acts, then closes the connection.
	DropAfter FaultKind = "drop-after"
	// ReplyAfter acts, then answers as Reply does, like a gateway that lost the answer.
	ReplyAfter FaultKind = "reply-after"
	// Truncate acts, then sends half of the answer.
	Truncate FaultKind = "truncate"
	// HTML answers with a web page, with the fault's Status or 200.
	HTML FaultKind = "html"
	// Echo refuses the request with a message that quotes its body and its token, as a careless webhook might.
	Echo FaultKind = "echo"
	// Hang never answers.
	Hang FaultKind = "hang"
	// Before calls Do, then acts and answers.
	Before FaultKind = "before"
	// After acts, calls Do, then answers.
	After FaultKind = "after"
)

// Fault makes matching requests go wrong.
type Fault struct {
	// Method and Path choose the requests. Path is any part of the path and query. Empty matches all.
	Method string `json:"method,omitempty"`
	Path   string `json:"path,omitempty"`
	// Match narrows that choice. It must not use the server.
	Match func(Request) bool `json:"-"`
	// Skip is how many matching requests pass first.
	Skip int `json:"skip,omitempty"`
	// Times is how many requests fail: one if zero, all if negative.
	Times int       `json:"times,omitempty"`
	Kind  FaultKind `json:"kind,omitempty"`
	// Status defaults to 503. A 429 carries Retry-After.
	Status int `json:"status,omitempty"`
	// Body is sent as it is. By default it is the status's name.
	Body string `json:"body,omitempty"`
	// RetryAfter is the value of that header, "0" by default on a 429.
	RetryAfter string `json:"retryAfter,omitempty"`
	// Do is called when the fault strikes: after the server acts if the kind acts first, else before.
	// It may use the server.
	Do func() `json:"-"`
}

// CredentialIndexFault is the 500 that deleting a cloud credential gets now and then.
func CredentialIndexFault() Fault {
	return Fault{
		Method: http.MethodDelete, Path: "cattle-global-data", Status: http.StatusInternalServerError,
		Body: tree.ToJSON(Refuse(500, "ServerError", "Index with name by-cloud-cred does not exist").norman()),
	}
}

// Inject adds a fault. Of several that match a request, the oldest strikes.
func (c Controls) Inject(f Fault) {
	f.Times, f.Kind = cmp.Or(f.Times, 1), cmp.Or(f.Kind, Reply)
	c.server.traffic.mu.Lock()
	defer c.server.traffic.mu.Unlock()
	c.server.traffic.faults = append(c.server.traffic.faults, &f)
}

// ClearFaults removes all faults.
func (c Controls) ClearFaults() {
	c.server.traffic.mu.Lock()
	defer c.server.traffic.mu.Unlock()
	c.server.traffic.faults = nil
}

// faultFor returns the fault that strikes a request, or the zero Fault.
func (t *traffic) faultFor(r Request) Fault {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.faults {
		switch {
		case f.Times == 0, f.Method != "" && f.Method != r.Method:
		case !strings.Contains(strings.ToLower(r.Path), strings.ToLower(f.Path)):
		case f.Match != nil && !f.Match(r):
		case f.Skip > 0:
			f.Skip--
		default:
			f.Times--
			return *f
		}
	}
	return Fault{}
}

// answer returns what the client gets when the fault strikes.
func (f Fault) answer(c *Call) Answer {
	var r Answer
	actsFirst := f.Kind == DropAfter || f.Kind == ReplyAfter || f.Kind == Truncate || f.Kind == After
	if actsFirst {
		r = c.answer()
	}
	if f.Do != nil {
		f.Do()
	}
	switch f.Kind {
	case Reply, ReplyAfter:
		return f.reply()
	case Conflict:
		return c.render(modified("objects", c.Path[len(c.Path)-1]))
	case Echo:
		return c.render(Refuse(cmp.Or(f.Status, 422), "Invalid", "refused %s from %s, read as %v", c.raw, c.Request.Header.Get("Authorization"), c.Body))
	case HTML:
		page := "<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body>Sign in to continue.</body></html>\n"
		return Answer{Status: cmp.Or(f.Status, 200), Body: cmp.Or(f.Body, page), ContentType: "text/html"}
	case Hang:
		select {
		case <-c.Request.Context().Done():
		case <-c.closed:
		}
		return Answer{}
	case DropBefore, DropAfter:
		return Answer{}
	case Truncate, After:
		r.truncated = f.Kind == Truncate
		return r
	default:
		return c.answer()
	}
}

func (f Fault) reply() Answer {
	status := cmp.Or(f.Status, http.StatusServiceUnavailable)
	r := Answer{Status: status, Body: cmp.Or(f.Body, http.StatusText(status))}
	if tree.FromJSON(f.Body) != nil {
		r.ContentType = "application/json"
	}
	if status == http.StatusTooManyRequests || f.RetryAfter != "" {
		r.header = http.Header{"Retry-After": {cmp.Or(f.RetryAfter, "0")}}
	}
	return r
}
