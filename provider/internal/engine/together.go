package engine

import (
	"context"

	"golang.org/x/sync/errgroup"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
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
			defer protocol.RecoverInto(&err) // The guard of the call does not reach this goroutine.
			return read(ctx)
		})
	}
	return group.Wait()
}
