package rancher

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rancher/norman/clientbase"
	"k8s.io/apimachinery/pkg/util/json"

	_ "github.com/pulumi/pulumi-rancher2/provider/internal/rancher/quiet" // Keeps norman off standard output.
)

const (
	// MaxReplyBytes is the largest reply, page or watch event that is read, after decompression.
	MaxReplyBytes = 64 << 20

	maxErrorBytes = 1 << 20
)

// request is one call of the API, however many attempts it takes.
type request struct {
	method, path, token string
	body                any
	into                any  // receives the reply: a *string as it is, anything else as JSON
	repeated            bool // an earlier attempt may have acted
}

// attempt sends a request once. norman encodes and authenticates it, and attempt is its
// RoundTripper, adding what norman lacks: a context, limits and errors that can be told apart.
type attempt struct {
	ctx       context.Context //nolint:containedctx // norman's calls have no other place for it.
	server    *server
	connected atomic.Bool
	reply     []byte
}

// try makes one attempt, and gives it at most limit.
func (s *server) try(ctx context.Context, req request, limit time.Duration) *Error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	a := &attempt{ctx: limited, server: s}
	failure := a.run(req)
	if failure == nil || failure.kind == answered && failure.Code != "" {
		s.contacted.Store(true)
		s.outage.Store(nil)
	}
	if failure == nil {
		return nil
	}
	failure.Method, failure.Path, failure.Repeated = req.method, req.path, req.repeated
	for _, text := range []*string{&failure.Code, &failure.Message, &failure.Field} {
		*text = tidy(*text, req.secrets()...)
	}
	stalled := limited.Err() != nil && (failure.kind == dropped || failure.kind == unreachable)
	switch {
	case stalled && ctx.Err() != nil:
		failure.Message = "no reply yet from " + s.config.URL
	case stalled:
		failure.Message = fmt.Sprintf("no complete reply from %s within %s", s.config.URL, limit)
		s.outage.Store(new(*failure))
	case failure.kind == unreachable || failure.kind == unresolved || failure.kind == untrusted:
		s.outage.Store(new(*failure))
	}
	return failure
}

// secrets are the credentials that the request carries, and that a reply might echo.
func (r request) secrets() []string {
	body := asObject(r.body)
	return []string{
		r.token, r.token[strings.LastIndex(r.token, ":")+1:],
		body.String("password"), body.String("currentPassword"), body.String("newPassword"),
	}
}

func (a *attempt) run(req request) *Error {
	reply, err := a.fetch(req)
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	if err != nil {
		return &Error{Message: fmt.Sprintf("cannot build the request: %v", err)}
	}
	if text, ok := req.into.(*string); ok {
		*text = string(reply)
		return nil
	}
	reply = bytes.TrimSpace(reply)
	if req.method != http.MethodGet && len(reply) == 0 {
		return nil
	}
	// This decoder keeps integers as int64. Its error could quote a secret.
	if req.method == http.MethodGet && !bytes.HasPrefix(reply, []byte("{")) || json.Unmarshal(reply, req.into) != nil {
		return unreadable(reply)
	}
	return nil
}

// fetch returns the body of a successful reply.
func (a *attempt) fetch(req request) ([]byte, error) {
	norman := clientbase.APIOperations{
		Opts:   &clientbase.ClientOpts{TokenKey: req.token},
		Client: &http.Client{Transport: a},
	}
	address := a.server.config.URL + req.path
	if req.method != http.MethodGet {
		err := norman.DoModify(req.method, address, req.body, &struct{}{})
		return a.reply, err
	}
	return a.server.reads.share(a.ctx, read{req.token, req.path}, func() ([]byte, error) {
		err := norman.DoGet(address, nil, &struct{}{})
		return a.reply, err
	})
}

// RoundTrip keeps a whole, successful reply or returns an *Error, so no redirect is ever followed.
// norman gets an empty object, since it would copy a reply, scan it twice and round its integers.
func (a *attempt) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(httptrace.WithClientTrace(a.ctx, &httptrace.ClientTrace{
		GetConn: func(string) { a.connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { a.connected.Store(true) },
	}))
	a.server.dress(req)
	reply, err := a.server.transport.RoundTrip(req)
	if err != nil {
		return nil, explainTransport(err, req.URL.Host, a.connected.Load())
	}
	defer func(body io.Closer) { _ = body.Close() }(reply.Body)
	if reply.Header.Get("Date") != "" {
		a.server.skew.Store(int64(clockSkew(reply.Header)))
	}
	if reply.StatusCode >= http.StatusMultipleChoices {
		// Only the body tells a missing object from a missing type, or a conflict from a name that is taken.
		body, err := io.ReadAll(io.LimitReader(reply.Body, maxErrorBytes))
		if err != nil && reply.StatusCode != http.StatusTooManyRequests {
			return nil, explainTransport(err, req.URL.Host, true)
		}
		return nil, explainReply(reply.StatusCode, reply.Header, body)
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, MaxReplyBytes+1))
	if err != nil {
		return nil, explainTransport(err, req.URL.Host, true)
	}
	if len(body) > MaxReplyBytes {
		return nil, &Error{mayHaveRun: true, Message: fmt.Sprintf("the reply is over the limit of %d MiB", MaxReplyBytes>>20)}
	}
	a.reply = body
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader("{}"))}, nil
}

// dress corrects norman's request for the other two APIs.
func (s *server) dress(req *http.Request) {
	req.Header.Set("User-Agent", s.config.UserAgent)
	req.Header.Set("Accept", "application/json, */*")
	if req.Header.Get("Authorization") == "" {
		req.Header.Del("Authorization")
	}
	switch req.Method {
	case http.MethodPatch:
		req.Header.Set("Content-Type", "application/merge-patch+json")
	case http.MethodDelete:
		// Given a body, Kubernetes ignores the options in the query.
		req.Body, req.GetBody, req.ContentLength = nil, nil, 0
		req.Header.Del("Content-Type")
	}
}

// unreadable explains a success whose body is not a JSON object, without quoting it.
func unreadable(body []byte) *Error {
	body = bytes.TrimSpace(body)
	switch {
	case isPage(body):
		return &Error{kind: foreign, mayHaveRun: true, Message: "the reply is an HTML page, not Rancher's API", hint: checkAddress}
	case len(body) == 0 || body[0] == '{' && !stdjson.Valid(body):
		return &Error{kind: dropped, mayHaveRun: true, Message: "the reply was cut short"}
	}
	return &Error{kind: foreign, mayHaveRun: true, Message: "the reply is not the JSON that Rancher's API gives", hint: checkAddress}
}

// clockSkew is how far the clock that dated a reply is ahead of ours.
func clockSkew(header http.Header) time.Duration {
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return 0
	}
	// The header has whole seconds, so a smaller difference is no evidence.
	return time.Until(date).Truncate(time.Second)
}
