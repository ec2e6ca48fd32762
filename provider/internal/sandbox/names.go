package sandbox

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/server"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/listen"
)

type (
	// Options configures a sandbox.
	Options = core.Options
	// Fault makes matching requests go wrong.
	Fault = core.Fault
	// FaultKind says how a request goes wrong.
	FaultKind = core.FaultKind
	// Request is one request that the server received.
	Request = core.Request
	// Stats counts traffic.
	Stats = core.Stats
	// Stored is an object as the sandbox keeps it.
	Stored = core.Stored
	// User is a local user that a control made.
	User = access.User
	// Node is a machine that joins a cluster.
	Node = clusters.Node
)

// The kinds of fault, which package core describes.
const (
	Reply      = core.Reply
	Conflict   = core.Conflict
	DropBefore = core.DropBefore
	DropAfter  = core.DropAfter
	ReplyAfter = core.ReplyAfter
	Truncate   = core.Truncate
	HTML       = core.HTML
	Echo       = core.Echo
	Hang       = core.Hang
	Before     = core.Before
	After      = core.After
)

// SchedulingFeature must be on before a cluster gives its agents a priority class or a disruption budget.
const SchedulingFeature = server.SchedulingFeature

// CredentialIndexFault is the 500 that deleting a cloud credential gets now and then.
func CredentialIndexFault() Fault { return core.CredentialIndexFault() }

// Dialer returns a dialer that reaches the sandboxes that are in memory, and leaves other addresses to next.
func Dialer(next listen.DialFunc) listen.DialFunc { return listen.Dialer(next) }
