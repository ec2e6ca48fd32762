package rancher

import (
	"context"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	firstRetry   = 50 * time.Millisecond
	slowestRetry = 2 * time.Second
	// briefly is the patience with a failure that is more likely a mistake than an outage.
	briefly        = 4 * time.Second
	singleTryLimit = 5 * time.Second
	// slowestRead is the least time that a read gets before it counts as stalled and is sent again.
	slowestRead = time.Minute
)

type (
	repeatableKey struct{}
	noRetryKey    struct{}
	progressKey   struct{}
)

// Repeatable declares that the POSTs made with the context do no harm when they act twice.
func Repeatable(ctx context.Context) context.Context {
	return context.WithValue(ctx, repeatableKey{}, true)
}

// WithoutRetry is for requests that the caller can do without. They get one attempt of five
// seconds, and none for a while after the server has proved unreachable.
func WithoutRetry(ctx context.Context) context.Context {
	return context.WithValue(ctx, noRetryKey{}, true)
}

// WithProgress has report called with one line whenever a request is retried for a new reason.
func WithProgress(ctx context.Context, report func(string)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// retry repeats a request for as long as that is safe and may help.
func (s *server) retry(ctx context.Context, req request) (last *Error) {
	defer func(started time.Time) { s.record(ctx, req, started, last) }(time.Now())
	if ctx.Err() != nil {
		return &Error{Method: req.method, Path: req.path, Repeated: req.repeated, Message: "not sent", ended: ctx.Err()}
	}
	if ctx.Value(noRetryKey{}) != nil {
		return s.tryOnce(ctx, &req)
	}
	delays := backoff.ExponentialBackOff{
		InitialInterval: firstRetry, MaxInterval: slowestRetry, Multiplier: 2, RandomizationFactor: 0.25,
	}
	for start := time.Now(); ; {
		failure := s.try(ctx, &req, s.attemptLimit(req))
		if failure == nil {
			return nil
		}
		if ctx.Err() != nil {
			return interrupt(ctx, failure, last)
		}
		remaining := s.patience(ctx, failure) - time.Since(start)
		if remaining <= 0 || failure.retryAfter > remaining {
			return giveUp(failure, last, time.Since(start))
		}
		announce(ctx, failure, last)
		last, req.repeated = failure, req.repeated || failure.mayHaveRun
		if !sleep(ctx, max(min(delays.NextBackOff(), remaining), failure.retryAfter)) {
			return interrupt(ctx, failure, nil)
		}
	}
}

func (s *server) tryOnce(ctx context.Context, req *request) *Error {
	if outage := s.outageCause(ctx); outage != nil {
		return &Error{Method: req.method, Path: req.path, Message: outage.Message, kind: outage.kind, hint: outage.hint}
	}
	failure := s.try(ctx, req, min(singleTryLimit, s.config.Timeout))
	if failure != nil {
		failure.ended = ctx.Err()
	}
	return failure
}

// attemptLimit leaves time to repeat a stalled read, and never hurries a write.
func (s *server) attemptLimit(req request) time.Duration {
	if req.method == http.MethodGet {
		return min(s.config.Timeout, max(slowestRead, s.config.Timeout/2))
	}
	return s.config.Timeout
}

// patience is how long a request may go on failing like this.
func (s *server) patience(ctx context.Context, failure *Error) time.Duration {
	if IsUncertain(failure) && ctx.Value(repeatableKey{}) == nil {
		return 0
	}
	contacted := s.contacted.Load()
	switch kind := failure.kind; {
	case kind == busy, kind == dropped:
		return s.config.Timeout
	case (kind == unreachable || kind == unresolved) && (contacted || s.config.AwaitStart):
		return s.config.Timeout
	case kind == unreachable, (kind == foreign || kind == untrusted) && contacted:
		return min(briefly, s.config.Timeout)
	}
	return 0
}

// interrupt prefers the last real cause to an attempt that the context cut off.
func interrupt(ctx context.Context, failure, last *Error) *Error {
	if last != nil && failure.Status == 0 {
		last.Repeated, last.mayHaveRun = failure.Repeated, failure.mayHaveRun
		failure = last
	}
	failure.ended = ctx.Err()
	return failure
}

func giveUp(failure, last *Error, elapsed time.Duration) *Error {
	if failure.retryAfter > 0 && !IsUncertain(failure) {
		failure.hint = "the server asks for a pause of " + failure.retryAfter.Round(time.Second).String() + ", which outlasts the timeout"
	}
	if last != nil && failure.kind != answered {
		failure.gaveUp = elapsed
	}
	return failure
}

func announce(ctx context.Context, failure, last *Error) {
	report, _ := ctx.Value(progressKey{}).(func(string))
	if report != nil && (last == nil || last.summary() != failure.summary()) {
		report("retrying " + failure.Method + " " + failure.Path + ": " + failure.summary())
	}
}

// sleep reports whether the delay passed before ctx ended.
func sleep(ctx context.Context, delay time.Duration) bool {
	select {
	case <-time.After(delay):
		return true
	case <-ctx.Done():
		return false
	}
}
