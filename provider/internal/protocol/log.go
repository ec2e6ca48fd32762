package protocol

import (
	"context"

	p "github.com/pulumi/pulumi-go-provider"
)

// Log shows messages beside the resource that a call is about.
type Log interface {
	// Warning stays on the screen.
	Warning(message string)
	// InfoStatus shows until the next one takes its place.
	InfoStatus(message string)
}

type logKey struct{}

// WithLog sends the messages of calls to log, where there is no Pulumi to show them.
func WithLog(ctx context.Context, log Log) context.Context {
	return context.WithValue(ctx, logKey{}, log)
}

// LogOf returns a call's log, which still works once the call is cancelled.
func LogOf(ctx context.Context) Log {
	if log, given := ctx.Value(logKey{}).(Log); given {
		return log
	}
	return p.GetLogger(context.WithoutCancel(ctx))
}
