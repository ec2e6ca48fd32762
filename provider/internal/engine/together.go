package engine

import (
	"context"
	"fmt"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// mostAtOnce keeps one operation from flooding Rancher.
const mostAtOnce = 8

// Together runs reads at the same time, and returns the first error. They must not write to State, which each
// status line reads.
func Together(ctx context.Context, reads ...func(context.Context) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(mostAtOnce)
	for _, read := range reads {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil { // In a goroutine of its own, it would end the plugin.
					err = fmt.Errorf("this is a bug in the provider: %v\n%s", cause, debug.Stack())
				}
			}()
			return read(ctx)
		})
	}
	return group.Wait()
}
