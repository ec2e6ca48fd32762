package rancher

import (
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestWhatAWatchCanTellOfADeletion(t *testing.T) {
	const patience = 3 * time.Second
	for name, test := range map[string]struct {
		serve func(*feed)
		uid   string
		gone  bool
		after time.Duration
	}{
		"it goes": {func(f *feed) {
			f.send("ADDED", "a", "1")
			time.Sleep(time.Second)
			f.send("DELETED", "a", "2")
		}, "uid-a", true, time.Second},
		"it stays":                 {func(f *feed) { f.send("ADDED", "a", "1") }, "uid-a", false, patience},
		"it went before the watch": {func(*feed) {}, "uid-a", false, firstEvents},
		"an earlier namesake went": {func(f *feed) { f.send("DELETED", "a", "1") }, "uid-new", false, firstEvents},
		"the stream breaks": {func(f *feed) {
			f.send("ADDED", "a", "1")
			time.Sleep(time.Second)
			f.lines <- ""
		}, "uid-a", false, time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				events, start := newFeed(), time.Now()
				client, _ := simulate(t, Config{}, play(events.serve))
				go test.serve(events)

				gone := client.Subscribe(t.Context(), clusters, "a").AwaitDeletion(t.Context(), test.uid, patience)

				assert.Equal(t, test.gone, gone)
				assert.Equal(t, test.after, time.Since(start))
			})
		})
	}
}

func TestAFollowerGetsOnlyWhatIsNewerThanItHas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := newFeed()
		client, _ := simulate(t, Config{}, play(events.serve))
		a, inHand := client.Follow(t.Context(), clusters, "a"), Object{"metadata": Object{"resourceVersion": "10"}}
		for _, step := range []struct {
			event, version, newer string
			known                 bool
		}{{"BOOKMARK", "8", "", false}, {"ADDED", "9", "", true}, {"MODIFIED", "11", "11", true}, {"DELETED", "12", "", false}} {
			events.send(step.event, "a", step.version)
			synctest.Wait()

			newer, known := a.Latest(inHand)

			assert.Equal(t, step.newer, newer.String("metadata", "resourceVersion"), step.event)
			assert.Equal(t, step.known, known, step.event)
		}
	})
}

func TestAUserWhoMayNotWatchTheCollectionWatchesEachObject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(reply(http.StatusForbidden, ""), newFeed().serve)
		client, _ := simulate(t, Config{}, server)
		for _, name := range []string{"a", "b"} {
			subscription := client.Subscribe(t.Context(), clusters, name)
			assert.True(t, rang(subscription))
			assert.True(t, subscription.Live())
		}

		var selectors []string
		for _, asked := range server.requests() {
			selectors = append(selectors, queryOf(asked).Get("fieldSelector"))
		}
		assert.Equal(t, []string{"", "metadata.name=a", "metadata.name=b"}, selectors)
	})
}
