package providertest

import (
	"context"
	"log/slog"
	"strings"
	"sync"
)

// Log is what the provider has shown to the user.
type Log struct {
	mu            sync.Mutex
	all, warnings []string
}

// All returns every status message and warning, one a line.
func (l *Log) All() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.all, "\n")
}

// Last returns the latest message, which Pulumi repeats beside the result when it has no terminal.
func (l *Log) Last() string {
	all := l.All()
	return all[strings.LastIndex(all, "\n")+1:]
}

// Warnings returns the warnings, one a line.
func (l *Log) Warnings() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.warnings, "\n")
}

// Reset forgets the messages so far.
func (l *Log) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.all, l.warnings = nil, nil
}

type logKey struct{}

// Without an engine, pulumi-go-provider logs to slog, with the context of the operation.
func init() { slog.SetDefault(slog.New(logHandler{})) }

type logHandler struct{}

func (logHandler) Enabled(context.Context, slog.Level) bool { return true }
func (h logHandler) WithAttrs([]slog.Attr) slog.Handler     { return h }
func (h logHandler) WithGroup(string) slog.Handler          { return h }

func (logHandler) Handle(ctx context.Context, record slog.Record) error {
	if l, ok := ctx.Value(logKey{}).(*Log); ok {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.all = append(l.all, record.Message)
		if record.Level >= slog.LevelWarn {
			l.warnings = append(l.warnings, record.Message)
		}
	}
	return nil
}
