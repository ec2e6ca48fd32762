package engine

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
)

// Status shows a passing message beside the resource.
func (op *Op[A, S]) Status(ctx context.Context, message string) {
	op.showsStatus.Store(message != "")
	protocol.LogOf(ctx).InfoStatus(op.redactor().text(message))
}

// clearStatus takes the last status back. Without a terminal, Pulumi would repeat it beside the result.
func (op *Op[A, S]) clearStatus(ctx context.Context) {
	if op.showsStatus.Load() {
		op.Status(ctx, "")
	}
}

// Warn shows a warning that stays on the screen.
func (op *Op[A, S]) Warn(ctx context.Context, message string) {
	protocol.LogOf(ctx).Warning(op.redactor().text(message))
}
