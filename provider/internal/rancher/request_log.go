package rancher

import (
	"context"
	"fmt"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
)

// slowRequest is how long a request may take before the user is told of it.
const slowRequest = 5 * time.Second

type labelKey struct{}

// WithLabel says, for the request log, on whose behalf requests are made.
func WithLabel(ctx context.Context, label string) context.Context {
	return context.WithValue(ctx, labelKey{}, label)
}

// record gives a request its line in the log, once all its attempts are over. Bodies and headers stay out.
func (s *server) record(ctx context.Context, req request, started time.Time, failure *Error) {
	if s.config.Log == nil {
		return
	}
	label, _ := ctx.Value(labelKey{}).(string)
	if failure != nil {
		req.outcome.status = failure.Status
	}
	s.config.Log.InfoContext(ctx, "request", "resource", label, "method", req.method, "path", redact.Text(req.path, req.secrets()[1:]...),
		"status", req.outcome.status, "duration", time.Since(started).Round(time.Millisecond), "retries", max(req.outcome.attempts-1, 0))
}

// outcome is what the attempts of one request have come to.
type outcome struct{ attempts, status int }

// announceIfSlow reports an attempt that takes long, unless stop is called first.
func announceIfSlow(ctx context.Context, req request) (stop func() bool) {
	return time.AfterFunc(slowRequest, func() {
		if report, _ := ctx.Value(progressKey{}).(func(string)); report != nil {
			report(fmt.Sprintf("Rancher has not answered %s %s for %s", req.method, req.path, slowRequest))
		}
	}).Stop
}
