package engine

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/protocol"
	"github.com/pulumi/pulumi-rancher2/provider/internal/redact"
)

// Phase is what an operation is for.
type Phase int

// The phases.
const (
	Creating Phase = iota
	Updating
	Deleting
	Refreshing
	// Importing is also a program's `get` of an existing resource.
	Importing
	LookingUp
)

// Writes is false for a refresh, an import and a lookup.
func (p Phase) Writes() bool { return p <= Deleting }

// Task is the part of an operation that is the same for every resource. Code that serves several takes this.
type Task struct {
	Phase   Phase
	Session *Session
	// Resumes is set if the last create or update failed after its write.
	Resumes bool

	// explain tells whether the object's cluster is gone or only offline.
	explain      func(context.Context, error) error
	secrets, ids func() []string
	showsStatus  atomic.Bool
	// graceEnds is when a 403 or 404 stops being put down to a create that Rancher has yet to digest.
	graceEnds time.Time
}

func (t *Task) filter() redact.Filter { return redact.Filter{Secrets: t.secrets(), IDs: t.ids()} }

// Status shows a passing message beside the resource.
func (t *Task) Status(ctx context.Context, message string) {
	t.showsStatus.Store(message != "")
	protocol.LogOf(ctx).InfoStatus(t.filter().Text(message))
}

// clearStatus takes the last status back. Without a terminal, Pulumi would repeat it beside the result.
func (t *Task) clearStatus(ctx context.Context) {
	if t.showsStatus.Load() {
		t.Status(ctx, "")
	}
}

// Warn shows a warning that stays on the screen.
func (t *Task) Warn(ctx context.Context, message string) {
	protocol.LogOf(ctx).Warning(t.filter().Text(message))
}
