package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
)

// Need is something that must be in place before an object is created, such as its cluster or its driver.
type Need[A, S any] struct {
	// Property is the input that names it, for an error to start with.
	Property string
	// Met is waited for before the write.
	Met func(context.Context, *Op[A, S]) (await.Status, error)
	// Refused is for a need that only Rancher's refusal shows. Given the write's error and how long it has been
	// tried, it returns a pending status to have it tried again, or the error to report.
	Refused func(ctx context.Context, v *View[A, S], err error, waited time.Duration) (await.Status, error)
	// Patience, if set, is how long Met may be pending. Its message is then the error.
	Patience time.Duration
	// OnUpdate applies it to an update too.
	OnUpdate bool
}

// need is a Need without its types.
type need struct {
	Property string
	Met      func(context.Context, *operation) (await.Status, error)
	Refused  func(context.Context, *Subject, error, time.Duration) (await.Status, error)
	Patience time.Duration
	OnUpdate bool
}

func (op *operation) needs() []need {
	return slices.DeleteFunc(slices.Clone(op.resource.Needs), func(n need) bool { return op.Phase != Creating && !n.OnUpdate })
}

// withNeeds runs a write once its needs are met, and again while Rancher refuses it for want of one.
func (op *operation) withNeeds(ctx context.Context, write func(context.Context) error) error {
	needs := op.needs()
	for _, need := range needs {
		if err := op.awaitNeed(ctx, need); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(needs, func(n need) bool { return n.Refused != nil }) {
		return write(ctx)
	}
	started := time.Now()
	return op.until(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := await.Done, write(ctx)
		for _, need := range needs {
			if err != nil && need.Refused != nil {
				status, err = need.Refused(ctx, op.Subject, err, time.Since(started))
			}
		}
		return status, err
	})
}

func (op *operation) awaitNeed(ctx context.Context, need need) error {
	if need.Met == nil {
		return nil
	}
	var giveUp time.Time
	err := op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		status, err := need.Met(ctx, op)
		if err != nil || status.Done || need.Patience == 0 {
			return status, err
		}
		if giveUp = cmp.Or(giveUp, time.Now().Add(need.Patience)); time.Now().After(giveUp) {
			return status, errors.New(status.Message)
		}
		return status, nil
	})
	if err != nil && need.Property != "" {
		return fmt.Errorf("%s: %w", need.Property, err)
	}
	return err
}
