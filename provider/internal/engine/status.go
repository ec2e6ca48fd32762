package engine

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
)

// Status shows a passing message beside the resource.
func (op *Op[A, S]) Status(ctx context.Context, message string) {
	op.showsStatus.Store(message != "")
	p.GetLogger(context.WithoutCancel(ctx)).InfoStatus(op.redactor().text(message))
}

// clearStatus takes the last status back. Without a terminal, Pulumi would repeat it beside the result.
func (op *Op[A, S]) clearStatus(ctx context.Context) {
	if op.showsStatus.Load() {
		op.Status(ctx, "")
	}
}

// Warn shows a warning that stays on the screen.
func (op *Op[A, S]) Warn(ctx context.Context, message string) {
	p.GetLogger(context.WithoutCancel(ctx)).Warning(op.redactor().text(message))
}
