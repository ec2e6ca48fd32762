package rancher

import (
	"bytes"
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
)

// request is one call of the API, however many attempts it takes.
type request struct {
	method, path, token string
	body                any
	into                any  // receives the reply: a *string as it is, anything else as JSON
	repeated            bool // an earlier attempt may have acted
	outcome             outcome
}

// try makes one attempt, and gives it at most limit.
func (s *server) try(ctx context.Context, req *request, limit time.Duration) *Error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	defer announceIfSlow(ctx, *req)()
	req.outcome.attempts++
	failure := s.exchange(limited, req)
	if failure == nil || failure.kind == answered && failure.Code != "" {
		s.contacted.Store(true)
		s.outage.Store(nil)
	}
	if failure == nil {
		return nil
	}
	failure.Method, failure.Path, failure.Repeated = req.method, req.path, req.repeated
	failure.adviseOnExtToken(req.token)
	for _, text := range []*string{&failure.Code, &failure.Message, &failure.Field} {
		*text = oneLine(redact.Text(*text, req.secrets()...))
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

// exchange sends a request once, and decodes its reply.
func (s *server) exchange(ctx context.Context, req *request) *Error {
	reply, err := s.fetch(ctx, req)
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

// fetch returns the body of a successful reply, which identical reads share.
func (s *server) fetch(ctx context.Context, req *request) ([]byte, error) {
	if req.method != http.MethodGet {
		return s.send(ctx, req)
	}
	req.outcome.status = http.StatusOK // that of a reply which another request shares
	return s.reads.share(ctx, read{req.token, req.path}, func() ([]byte, error) { return s.send(ctx, req) })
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
