package cost

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

// tally counts requests by method, with watches apart from other reads.
type tally map[string]int

// takeRequests returns the requests since the last call, counted and one a line.
func takeRequests(s *Stack) (tally, string) {
	counts, lines := tally{}, ""
	for _, request := range s.Sandbox.Requests() {
		if strings.Contains(request.Path, "watch=true") {
			request.Method = "WATCH"
		}
		counts[request.Method]++
		lines += request.Method + " " + request.Path + "\n"
	}
	s.Sandbox.ResetRequests()
	return counts, lines
}

func TestRequestsOfAHundredResources(t *testing.T) {
	// Finalizers take about as long as they do on a real server.
	providertest.InFakeTime(t, sandbox.Options{Latency: 50 * time.Millisecond, Settle: 500 * time.Millisecond}, func(s *Stack) {
		teams := newTeams(s, 100)
		for _, step := range []struct {
			name  string
			teams []*team
			do    func(*team) error
			want  tally
		}{
			// A run that asks anything reads install-uuid once. Each project is read once for its quota, and each list of roles.
			{"up", teams, (*team).up, tally{"POST": 100, "GET": 13}},
			{"preview", teams, (*team).preview, tally{}},
			{"refresh", teams, (*team).refresh, tally{"GET": 101}},
			// An edit or delete of config maps in the local cluster lists the Fleet workspaces, once in a run.
			{"update", teams[:1], (*team).edit, tally{"GET": 3, "PATCH": 1}},
			// Each object is read for its owner. Four kinds have one watch each, and project bindings one for each of four projects and one for the rest.
			{"destroy", teams, (*team).destroy, tally{"GET": 102, "DELETE": 100, "WATCH": 9}},
		} {
			s.Configure(nil)
			for _, team := range teams {
				team.stack.Provider = s.Provider
			}

			require.NoError(s.T, inParallel(parallel, step.teams, step.do), step.name)

			// A watch may take the connection that the next request would have used, which then dials.
			assert.LessOrEqual(s.T, s.Sandbox.Stats().Connections, int64(len(teams)+step.want["WATCH"]*3/2), "connections of %s", step.name)
			got, lines := takeRequests(s)
			assert.Equal(s.T, step.want, got, "%s made:\n%s%s", step.name, lines, s.Log.All())
		}
	})
}

func TestALookupByNameLeavesTheSearchToTheServer(t *testing.T) {
	providertest.InFakeTime(t, sandbox.Options{PageSize: 5}, func(s *Stack) {
		for i := range 20 {
			s.Create("Project", Props{"clusterId": "local", "name": fmt.Sprint("project-", i)})
		}
		takeRequests(s)

		s.MustInvoke("getProject", Props{"clusterId": "local", "name": "project-19"})

		got, lines := takeRequests(s)
		assert.Equal(s.T, tally{"GET": 1}, got, lines)
	})
}

func TestAnImportFileOfThreeHundredObjectsAsksForEachPageOnce(t *testing.T) {
	s := providertest.OnSandbox(t, sandbox.Options{PageSize: 3})
	require.NoError(t, inParallel(parallel, newTeams(s, 300), (*team).up))
	s.Sandbox.Settle()
	s.Configure(nil)
	s.Sandbox.ResetRequests()

	file := s.MustInvoke("getImportFile", Props{})

	require.GreaterOrEqual(t, file.Plain("count"), 300)
	counts, lines := takeRequests(s)
	t.Logf("%v objects took %d requests", file.Plain("count"), counts["GET"])
	assert.Len(t, slices.Compact(slices.Sorted(strings.Lines(lines))), counts["GET"], "a page was asked for twice:\n%s", lines)
	assert.Less(t, counts["GET"], 400, lines)
}

func TestARefreshOfAClusterIsOneRoundOfRequests(t *testing.T) {
	for kind, test := range map[string]struct {
		inputs Props
		want   tally
	}{
		"ClusterV2": {cluster("one", "v1.34.3+rke2r1"), tally{"GET": 4}},
		"Cluster":   {Props{"name": "one"}, tally{"GET": 3}},
	} {
		t.Run(kind, func(t *testing.T) {
			providertest.InFakeTime(t, slowServer, func(s *Stack) {
				made := s.Create(kind, test.inputs)
				s.Sandbox.ResetRequests()

				started := time.Now()
				require.NoError(s.T, made.Refresh())

				assert.Equal(s.T, slowServer.Latency, time.Since(started), "in simulated time")
				counts, lines := takeRequests(s)
				assert.Equal(s.T, test.want, counts, lines)
			})
		})
	}
}
