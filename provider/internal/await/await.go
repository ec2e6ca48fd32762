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
	// ringGap is how long a busy object's changes are gathered into one look.
	ringGap = 500 * time.Millisecond
	// safetyPoll covers a doorbell that claims to be live and has gone deaf.
	safetyPoll = 30 * time.Second
)

// Status is what one look at a condition found.
type Status struct {
	Done bool
	// Message says what is still awaited.
	Message string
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

// Doorbell tells a wait when another look is worthwhile.
type Doorbell interface {
	// Changed rings on a change, and whenever Live changes.
	Changed() <-chan struct{}
	// Live reports whether every change will ring.
	Live() bool
}

// Option adjusts a wait.
type Option func(*wait)

// Report calls report with each new message of the condition, and with "" once the last one no longer holds.
func Report(report func(string)) Option {
	return func(w *wait) { w.report = report }
}

// WakeOn replaces polling with a doorbell, which is opened only if the first looks are pending.
func WakeOn(open func() Doorbell) Option {
	return func(w *wait) { w.open = open }
}

type wait struct {
	report  func(string)
	open    func() Doorbell
	bell    Doorbell
	message string
}

// Until looks at cond at once, and again until it is done, it fails or ctx ends.
func Until(ctx context.Context, cond Condition, opts ...Option) error {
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
		if looks == looksBeforeWatching && w.open != nil {
			w.bell = w.open()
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
	if w.bell == nil {
		sleep(ctx, delay, nil)
		return
	}
	gap := min(delay, ringGap)
	sleep(ctx, gap, nil)
	if w.bell.Live() {
		delay = safetyPoll
	}
	sleep(ctx, delay-gap, w.bell.Changed())
}

func sleep(ctx context.Context, delay time.Duration, ring <-chan struct{}) {
	select {
	case <-ring:
	case <-time.After(delay):
	case <-ctx.Done():
	}
}
