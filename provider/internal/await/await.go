// Package await holds the provider's one wait loop.
package await

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	firstPoll   = 25 * time.Millisecond
	slowestPoll = time.Second
	// looksBeforeWatching spares a short wait the cost of a watch.
	looksBeforeWatching = 2
	// gatherGap is how long a busy object's changes are gathered into one look.
	gatherGap = 500 * time.Millisecond
	// safetyPoll covers a watch that claims to be live and has gone deaf.
	safetyPoll = 30 * time.Second
)

// Status is what one look at a condition found.
type Status struct {
	Done bool
	// Message says what is still awaited.
	Message string
	// Watch, if set, opens what tells of changes, in place of polling. A short wait never calls it.
	Watch func(context.Context) Notifier
}

// Done is the status of a condition that holds.
var Done = Status{Done: true}

// Pending is the status of a condition that does not hold yet.
func Pending(format string, args ...any) Status {
	return Status{Message: fmt.Sprintf(format, args...)}
}

// Because adds Rancher's own words to the message, if it has any.
func (s Status) Because(reason string) Status {
	if reason != "" {
		s.Message += ": " + reason
	}
	return s
}

// Condition takes one look. An error is final.
type Condition func(context.Context) (Status, error)

// Success is the condition that try works. An error that one of alsoPending accepts is waited out.
func Success(try func(context.Context) error, alsoPending ...func(error) bool) Condition {
	return func(ctx context.Context) (Status, error) {
		err := try(ctx)
		for _, accepts := range alsoPending {
			if err != nil && accepts(err) {
				return Pending("%s", err), nil
			}
		}
		return Done, err
	}
}

// Notifier tells a wait when another look is worthwhile.
type Notifier interface {
	// Changed signals a change, and whenever Live changes.
	Changed() <-chan struct{}
	// Live reports whether every change will be signalled.
	Live() bool
}

// Option adjusts a wait.
type Option func(*wait)

// Report calls report with each new message of the condition, and with "" once the last one no longer holds.
func Report(report func(string)) Option {
	return func(w *wait) { w.report = report }
}

type wait struct {
	report  func(string)
	changes Notifier
	message string
}

// Until looks at cond at once, and again until it is done, it fails or ctx ends.
func Until(ctx context.Context, cond Condition, opts ...Option) error {
	ctx, closeWatch := context.WithCancel(ctx)
	defer closeWatch()
	var w wait
	for _, opt := range opts {
		opt(&w)
	}
	delays := backoff.ExponentialBackOff{InitialInterval: firstPoll, Multiplier: 1.5, MaxInterval: slowestPoll}
	for looks := 1; ; looks++ {
		status, err := cond(ctx)
		if err != nil && ctx.Err() != nil {
			return &interrupted{why: ctx.Err(), message: w.message, cause: err}
		}
		if err != nil {
			return err
		}
		if status.Done {
			w.note("")
			return nil
		}
		w.note(cmp.Or(status.Message, w.message))
		if looks >= looksBeforeWatching && w.changes == nil && status.Watch != nil {
			w.changes = status.Watch(ctx)
		}
		w.rest(ctx, delays.NextBackOff())
		if ctx.Err() != nil {
			return &interrupted{why: ctx.Err(), message: w.message}
		}
	}
}

func (w *wait) note(message string) {
	if message == w.message {
		return
	}
	w.message = message
	if w.report != nil {
		w.report(message)
	}
}

// rest returns when the next look is due or ctx ends.
func (w *wait) rest(ctx context.Context, delay time.Duration) {
	if w.changes == nil {
		sleep(ctx, delay, nil)
		return
	}
	gap := min(delay, gatherGap)
	sleep(ctx, gap, nil)
	if w.changes.Live() {
		delay = safetyPoll
	}
	sleep(ctx, delay-gap, w.changes.Changed())
}

func sleep(ctx context.Context, delay time.Duration, changed <-chan struct{}) {
	select {
	case <-changed:
	case <-time.After(delay):
	case <-ctx.Done():
	}
}
