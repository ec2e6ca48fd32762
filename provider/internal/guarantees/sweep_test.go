package guarantees

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// A mishap is one way for a request to go wrong.
type mishap struct {
	name  string
	fault sandbox.Fault
	// cancels presses Ctrl-C as the fault strikes. With givesUp, the user then destroys what was to be created.
	cancels, givesUp bool
}

var mishaps = []mishap{
	{name: "429", fault: sandbox.Fault{Status: 429}},
	{name: "502", fault: sandbox.Fault{Status: 502}},
	{name: "503", fault: sandbox.Fault{Status: 503}},
	{name: "504 after acting", fault: sandbox.Fault{Kind: sandbox.ReplyAfter, Status: 504}},
	{name: "conflict", fault: sandbox.Fault{Kind: sandbox.Conflict}},
	{name: "dropped before", fault: sandbox.Fault{Kind: sandbox.DropBefore}},
	{name: "dropped after", fault: sandbox.Fault{Kind: sandbox.DropAfter}},
	{name: "truncated", fault: sandbox.Fault{Kind: sandbox.Truncate}},
	{name: "HTML", fault: sandbox.Fault{Kind: sandbox.HTML}},
	{name: "cancelled before", fault: sandbox.Fault{Kind: sandbox.DropBefore}, cancels: true},
	{name: "cancelled after", fault: sandbox.Fault{Kind: sandbox.After}, cancels: true},
	{name: "cancelled and destroyed", fault: sandbox.Fault{Kind: sandbox.After}, cancels: true, givesUp: true},
}

// passes reports whether the run that meets the mishap must itself succeed. An HTML page may mean a wrong
// address, and Rancher answers no read or login with a conflict.
func (m mishap) passes(request sandbox.Request) bool {
	writes := request.Method != http.MethodGet && !strings.HasSuffix(request.Path, "login")
	return !m.cancels && m.fault.Kind != sandbox.HTML && (m.fault.Kind != sandbox.Conflict || writes)
}

// sweepSeed fixes the faults of the storms. The single faults are enumerated.
const (
	sweepSeed     = 4
	stormsPerCase = 3
)

// TestFaultSweep makes each request of each create, update and delete go wrong in each way. After at most
// one more run the server must hold just what it holds after an undisturbed one, and state must match it.
func TestFaultSweep(t *testing.T) {
	single := tally.AtLeast(t, 9000, "cases of one fault")
	storms := tally.AtLeast(t, len(cases.All())*stormsPerCase*int(phases), "cases of several faults")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		sweep := newSweep(t, c)
		ran := tally.AtLeast(t, len(mishaps), "disturbed lives")
		for _, m := range mishaps {
			for i := range sweep.longest(m) {
				ran.Run(t, fmt.Sprint(m.name, " at request ", i), func(t *testing.T) {
					live(t, c, func(l *life) { single.Add(sweep.disturb(l, m, i)) })
				})
			}
		}
		for storm := range uint64(stormsPerCase) {
			t.Run(fmt.Sprint("storm ", storm), func(t *testing.T) {
				liveOverTLS(t, c, func(l *life) { sweep.storm(l, rand.New(rand.NewPCG(sweepSeed, storm))) })
				storms.Add(int(phases))
			})
		}
	})
	fmt.Printf("fault sweep: %d cases of one fault, %d of several (seed %d)\n", single.Count(), storms.Count(), sweepSeed)
}

// sweep is what a case does when nothing goes wrong.
type sweep struct {
	requests [phases]int
	models   [phases]model
	// before is the server without the resource.
	before census
}

func newSweep(t *testing.T, c cases.Case) *sweep {
	s := &sweep{}
	for run := range 3 {
		live(t, c, func(l *life) {
			time.Sleep(time.Duration(run) * time.Minute) // so that what depends on the clock differs too
			s.before = l.census()
			for p := range phases {
				s.requests[p] = max(s.requests[p], len(l.mustRun(p)))
				s.models[p] = append(s.models[p], l.census())
			}
		})
	}
	return s
}

func (s *sweep) longest(m mishap) int {
	if m.givesUp {
		return s.requests[creating]
	}
	return max(s.requests[creating], s.requests[updating], s.requests[deleting])
}

// disturb makes request number i of each phase go wrong, and returns how many phases had one.
func (s *sweep) disturb(l *life, m mishap, i int) (struck int) {
	for p := range phases {
		request, err := l.runInto(p, m, i)
		if request == nil {
			require.NoError(l.T, err, p)
			continue
		}
		struck++
		where := fmt.Sprintf("%s, at %s %s", p, request.Method, request.Path)
		if m.passes(*request) {
			require.NoError(l.T, err, "%s: the fault should have been retried", where)
		}
		if m.givesUp {
			l.mustRun(deleting)
			s.requireNothingLeft(l, where)
			return struck
		}
		s.recover(l, p, err, where)
	}
	return struck
}

// runInto runs a phase with a mishap at request number i, and returns that request if there was one.
func (l *life) runInto(p phase, m mishap, i int) (struck *sandbox.Request, err error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	fault := m.fault
	fault.Match = func(request sandbox.Request) bool {
		if i--; i < 0 {
			struck = &request
		}
		return i < 0
	}
	if m.cancels {
		fault.Do = func() {
			cancel()
			synctest.Wait() // the provider hears of it before the reply
		}
	}
	l.Sandbox.Inject(fault)
	l.Context = ctx
	_, err = l.run(p)
	l.Context = context.Background()
	return struck, err
}

// storm makes several requests of each phase go wrong, those that recover from an earlier fault included.
func (s *sweep) storm(l *life, random *rand.Rand) {
	for p := range phases {
		var names []string
		for len(names) < 4 {
			if m := mishaps[random.IntN(len(mishaps))]; m.passes(sandbox.Request{Method: http.MethodGet}) {
				m.fault.Skip = random.IntN(s.requests[p]/2 + 1)
				l.Sandbox.Inject(m.fault)
				names = append(names, fmt.Sprint(m.name, " after ", m.fault.Skip))
			}
		}
		where := fmt.Sprintf("%s, with %s", p, strings.Join(names, ", "))
		_, err := l.run(p)
		require.NoError(l.T, err, where)
		s.recover(l, p, nil, where)
	}
}

// recover runs a phase again if it failed, and looks at the server and the state.
func (s *sweep) recover(l *life, p phase, failure error, where string) {
	if failure != nil {
		where += fmt.Sprintf(", which failed with %q", failure)
		_, err := l.run(p)
		require.NoError(l.T, err, "%s: the next run should have worked", where)
	}
	require.Empty(l.T, s.models[p].deviations(l.census()), "%s: the server differs from an undisturbed one", where)
	if p == deleting {
		require.Empty(l.T, l.subject.ID, where)
		return
	}
	// A copy is refreshed, so that the next phase starts from the state that this one left.
	refreshed := *l.subject
	plan := refreshed.MustRefresh().MustPreview(l.inputs(p))
	require.Equal(l.T, "same", plan.Step, "%s: state does not match the server at %v", where, plan.Paths())
}

// requireNothingLeft finds an object that a cancelled create made and did not put in state.
func (s *sweep) requireNothingLeft(l *life, where string) {
	for resource, count := range l.census() {
		if allowed := max(s.before[resource], s.models[deleting][0][resource]); !strings.Contains(resource, " ") {
			require.LessOrEqual(l.T, count, allowed, "%s: %s left after the destroy", where, resource)
		}
	}
}
