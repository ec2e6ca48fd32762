package cost

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/providertest"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox"
)

var slowServer = sandbox.Options{Latency: 50 * time.Millisecond}

func pool(name string) Props {
	return Props{
		"name": name, "machineConfig": Props{"kind": "DigitaloceanConfig", "name": "machines"},
		"etcdRole": true, "controlPlaneRole": true, "workerRole": true,
	}
}

func cluster(name, version string) Props {
	return Props{"name": name, "kubernetesVersion": version, "allowDisruption": true, "rkeConfig": Props{"machinePools": []Props{pool("all")}}}
}

// wait is an operation on a cluster, and what makes it wait and lets it go on.
type wait struct {
	name          string
	operation     func(*Resource) error
	hold, release func(*sandbox.Server, string)
}

// waits are in the order of a cluster's life.
var waits = []wait{
	{"create", upTo("v1.34.3+rke2r1"), (*sandbox.Server).HoldCluster, (*sandbox.Server).ReleaseCluster},
	{"upgrade", upTo("v1.35.1+rke2r1"), (*sandbox.Server).HoldCluster, (*sandbox.Server).ReleaseCluster},
	{"delete", (*Resource).Destroy, (*sandbox.Server).HoldFinalizer, (*sandbox.Server).ReleaseFinalizer},
}

func upTo(version string) func(*Resource) error {
	return func(r *Resource) error { return r.Up(cluster(r.Name, version)) }
}

func newClusters(s *Stack, count int) (clusters []*Resource) {
	for i := range count {
		clusters = append(clusters, s.Resource("ClusterV2", fmt.Sprint("cluster-", i)))
	}
	return clusters
}

// run holds the operation on every cluster while meanwhile runs, and returns how long they then take to end.
func (w wait) run(s *Stack, clusters []*Resource, meanwhile func()) time.Duration {
	for _, r := range clusters {
		w.hold(s.Sandbox, r.Name)
	}
	done := make(chan error, 1)
	go func() { done <- inParallel(len(clusters), clusters, w.operation) }()
	meanwhile()
	if len(done) > 0 {
		require.Fail(s.T, "it did not wait", "%s ended with %v", w.name, <-done)
	}
	released := time.Now()
	for _, r := range clusters {
		w.release(s.Sandbox, r.Name)
	}
	require.NoError(s.T, <-done, w.name)
	return time.Since(released)
}

func TestAHundredWaitingClustersCostUnderTenRequestsASecond(t *testing.T) {
	const seconds = 60
	providertest.InFakeTime(t, slowServer, func(s *Stack) {
		clusters := newClusters(s, 100)
		for _, w := range waits {
			noticed := w.run(s, clusters, func() {
				time.Sleep(15 * time.Second)
				takeRequests(s)
				time.Sleep(seconds * time.Second)
				got, _ := takeRequests(s)
				perSecond := float64(got["GET"]+got["WATCH"]) / seconds
				s.T.Logf("%s: %.1f requests a second", w.name, perSecond)
				assert.Less(s.T, perSecond, 10.0, w.name)
			})
			s.T.Logf("%s: all done after %s", w.name, noticed)
			assert.LessOrEqual(s.T, noticed, time.Second, w.name)
		}
	})
}

func TestTheEndOfAWaitIsNoticedWithinASecondWheneverItComes(t *testing.T) {
	providertest.InFakeTime(t, slowServer, func(s *Stack) {
		assert.LessOrEqual(s.T, slowestNotice(s, 0.6, 3.3, 31.7, 300.1), time.Second)
	})
}

func TestAServerThatCannotOpenAWatchWithItsObjectsIsListedAndThenWatched(t *testing.T) {
	providertest.InFakeTime(t, slowServer, func(s *Stack) {
		s.Sandbox.Inject(sandbox.Fault{
			Path: "watch=true", Match: func(r sandbox.Request) bool { return strings.Contains(r.Path, "resourceVersion=0&") },
			Status: http.StatusOK, Body: `{"type": "ERROR", "object": {"kind": "Status", "code": 500}}`, Times: -1,
		})
		clusters := newClusters(s, 1)
		for _, w := range waits {
			noticed := w.run(s, clusters, func() {
				time.Sleep(time.Minute)
				takeRequests(s)
				time.Sleep(time.Minute)
				got, lines := takeRequests(s)
				assert.Less(s.T, got["GET"]+got["WATCH"], 10, "%s made:\n%s", w.name, lines)
			})
			assert.LessOrEqual(s.T, noticed, time.Second, w.name)
		}
	})
}

func TestWithoutWatchesPollingNoticesWithinTwoSeconds(t *testing.T) {
	providertest.InFakeTime(t, slowServer, func(s *Stack) {
		s.Sandbox.Inject(sandbox.Fault{Path: "watch=true", Status: http.StatusBadGateway, Times: -1})
		assert.LessOrEqual(s.T, slowestNotice(s, 3.3, 7.7), 2*time.Second)
	})
}

// slowestNotice holds each wait for each number of seconds. A watch is renewed after 300.
func slowestNotice(s *Stack, holds ...float64) (slowest time.Duration) {
	clusters := newClusters(s, 1)
	for _, seconds := range holds {
		for _, w := range waits {
			noticed := w.run(s, clusters, func() { time.Sleep(time.Duration(seconds * float64(time.Second))) })
			slowest = max(slowest, noticed)
		}
	}
	return slowest
}
