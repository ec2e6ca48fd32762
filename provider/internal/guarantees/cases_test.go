// The sandbox takes no post-quantum key, so making one for each connection is waste.
//go:debug tlsmlkem=0

package guarantees

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

type (
	Stack = providertest.Stack
	Props = providertest.Props
)

var catalog = resources.Catalog()

// fewestResources is how many the bridged provider has.
const fewestResources = 44

func TestEveryResourceHasACase(t *testing.T) {
	checked := tally.AtLeast(t, fewestResources, "resources")
	for _, resource := range catalog.Resources {
		checked.Add(1)
		has := slices.ContainsFunc(cases.All(), func(c cases.Case) bool { return c.Kind == resource.Named() })
		assert.True(t, has, "add a case for %s to providertest/cases", resource.Named())
	}
}

// forEachCase returns when all cases are done. None may be skipped.
func forEachCase(t *testing.T, test func(t *testing.T, c cases.Case)) {
	t.Helper()
	forCases(t, max(len(cases.All()), fewestResources), test)
}

// forCases is for a test that skips some cases, and runs at least floor.
func forCases(t *testing.T, floor int, test func(t *testing.T, c cases.Case)) {
	t.Helper()
	ran := tally.AtLeast(t, floor, "cases")
	t.Run("case", func(t *testing.T) {
		for _, c := range cases.All() {
			ran.Run(t, c.Name(), func(t *testing.T) {
				t.Parallel()
				test(t, c)
			})
		}
	})
}

// A life is one resource on a server of its own, with what it depends on in place.
type life struct {
	*Stack
	subject       *providertest.Resource
	first, second Props
	// born is the server's revision before the resource was first declared.
	born int64
}

// live runs a story without TLS, whose handshakes would be a quarter of all the work.
func live(t *testing.T, c cases.Case, story func(*life)) {
	t.Helper()
	providertest.InFakeTime(t, sandbox.Options{PlainHTTP: true}, func(s *Stack) { story(begin(s, c)) })
}

func liveOverTLS(t *testing.T, c cases.Case, story func(*life)) {
	t.Helper()
	providertest.InFakeTime(t, sandbox.Options{}, func(s *Stack) { story(begin(s, c)) })
}

func begin(s *Stack, c cases.Case) *life {
	first, second := c.Declare(s)
	s.Sandbox.Settle()
	return &life{Stack: s, subject: s.Resource(c.Kind, "subject"), first: first, second: second, born: s.Sandbox.Revision()}
}

// shortTimeout ends a wait that cannot succeed. Fake time is free, but each look at the server is not.
const shortTimeout = 20 * time.Second

// A phase is one `pulumi up` or `pulumi destroy` in a life.
type phase int

const (
	creating phase = iota
	updating
	deleting
	phases
)

func (p phase) String() string { return [...]string{"create", "update", "delete"}[p] }

// inputs is what the program declares in a phase.
func (l *life) inputs(p phase) Props { return [...]Props{l.first, l.second, nil}[p] }

// run runs a phase in a new provider, as a command does, and returns the requests that it made.
func (l *life) run(p phase) ([]sandbox.Request, error) {
	l.Configure(nil)
	l.Sandbox.ResetRequests()
	var err error
	if p == deleting {
		err = l.subject.Destroy()
	} else {
		err = l.subject.Up(l.inputs(p))
	}
	requests := l.Sandbox.Requests()
	l.Sandbox.ClearFaults()
	l.Sandbox.Settle()
	return requests, err
}

func (l *life) mustRun(p phase) []sandbox.Request {
	l.T.Helper()
	requests, err := l.run(p)
	if err != nil {
		l.T.Fatalf("%s: %v", p, err)
	}
	return requests
}
