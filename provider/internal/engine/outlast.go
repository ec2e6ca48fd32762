package engine

import "context"

// Outlast returns a context that ends a little after ctx, for a step whose write must report what it made.
func Outlast(ctx context.Context) (context.Context, context.CancelFunc) { return outlast(ctx) }
