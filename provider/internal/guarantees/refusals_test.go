package guarantees

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest/cases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
	"github.com/pulumi/pulumi-rancher2/tests/tally"
)

// refusals say nothing of whether an object exists.
var refusals = map[string]sandbox.Fault{
	"401":             {Status: 401, Body: `{"type": "error", "status": "401", "message": "must authenticate"}`},
	"403":             {Status: 403, Body: `{"type": "error", "status": 403, "code": "Forbidden", "message": "not yours"}`},
	"an ingress' 404": {Status: 404, Body: "404 page not found"},
	"a page":          {Kind: sandbox.HTML},
	"500":             {Status: 500},
	"an outage":       {Status: 503},
	"an offline agent": {
		Status: 503, Body: `{"type": "error", "status": 503, "code": "ClusterUnavailable", "message": "cluster not found"}`,
	},
}

// TestARefusalDropsNothingFromState refuses every request of a refresh and of a destroy.
func TestARefusalDropsNothingFromState(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			l.subject.Timeout = shortTimeout
			for name, fault := range refusals {
				fault.Times = -1
				l.Configure(Props{"timeout": "5s"})
				l.Sandbox.Inject(fault)
				entry := *l.subject
				if err := entry.Refresh(); err != nil {
					assert.NotContains(l.T, err.Error(), "/[secret]", "the error names the object")
				}
				assert.NotEmpty(l.T, entry.ID, "%s dropped it in a refresh", name)

				l.Sandbox.ResetRequests()
				l.Log.Reset()
				// Where all that goes is the resource's own token, a 401 says that it has gone.
				if entry = *l.subject; entry.Destroy() == nil && l.Log.Warnings() == "" && (name != "401" || !c.Stays) {
					assert.Empty(l.T, l.Sandbox.Requests(), "a destroy took %s for success", name)
				}
				l.Sandbox.ClearFaults()
			}
		})
	})
}

// TestARefreshOutlastsAPassingFault makes each request of a refresh go wrong in each way that is retried.
func TestARefreshOutlastsAPassingFault(t *testing.T) {
	disturbed := tally.AtLeast(t, 800, "disturbed refreshes")
	forEachCase(t, func(t *testing.T, c cases.Case) {
		live(t, c, func(l *life) {
			l.mustRun(creating)
			refresh := func() (requests int) {
				l.Configure(nil)
				l.Sandbox.ResetRequests()
				l.subject.MustRefresh()
				requests = len(l.Sandbox.Requests())
				l.Sandbox.ClearFaults()
				l.subject.MustBeClean(l.first)
				return requests
			}
			for i := range refresh() {
				for _, m := range mishaps {
					if m.fault.Skip = i; m.passes(sandbox.Request{Method: "GET"}) {
						l.Sandbox.Inject(m.fault)
						refresh()
						disturbed.Add(1)
					}
				}
			}
		})
	})
}

// oddReplies are successes that hold nothing, or the wrong type where the provider looks for something.
var oddReplies = []string{
	`{}`,
	`{"id": 7, "name": [], "metadata": "x", "spec": [null], "status": {"conditions": [1, null]}, "data": [{}], "items": [null], "labels": true}`,
}

// TestNoReplyPanics gives an odd reply to each request of a life.
func TestNoReplyPanics(t *testing.T) {
	forEachCase(t, func(t *testing.T, c cases.Case) {
		answered := tally.AtLeast(t, len(oddReplies), "lives with an odd reply")
		for n, body := range oddReplies {
			for i, struck := 0, true; struck; i++ {
				struck = false
				t.Run(fmt.Sprint("reply ", n, " to request ", i), func(t *testing.T) {
					live(t, c, func(l *life) {
						l.subject.Timeout = shortTimeout
						fault := sandbox.Fault{Kind: sandbox.ReplyAfter, Status: 200, Body: body, Skip: i, Do: func() { struck = true }}
						for p := range phases {
							l.Sandbox.Inject(fault)
							require.NotPanics(l.T, func() { _, _ = l.run(p) }, p)
							if l.subject.ID != "" {
								l.Sandbox.Inject(fault)
								entry := *l.subject
								require.NotPanics(l.T, func() { _ = entry.Refresh() }, "the refresh after %s", p)
								l.Sandbox.ClearFaults()
							}
						}
					})
					if struck {
						answered.Add(1)
					}
				})
			}
		}
	})
}
