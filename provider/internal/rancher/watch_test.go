package rancher

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const clusters = "/k8s/clusters/local/apis/provisioning.cattle.io/v1/namespaces/fleet-default/clusters"

// feed serves a watch: each string is a line, and "" hangs up.
type feed struct {
	lines chan string
	open  atomic.Int64
}

func newFeed() *feed { return &feed{lines: make(chan string)} }

func (f *feed) serve(w http.ResponseWriter, r *http.Request) {
	f.open.Add(1)
	defer f.open.Add(-1)
	for {
		_ = http.NewResponseController(w).Flush()
		select {
		case line := <-f.lines:
			if line == "" {
				return
			}
			_, _ = io.WriteString(w, line+"\n")
		case <-r.Context().Done():
			return
		}
	}
}

func (f *feed) send(eventType, name, version string) {
	f.lines <- fmt.Sprintf(`{"type":%q,"object":{"metadata":{"name":%q,"uid":%q,"resourceVersion":%q}}}`,
		eventType, name, "uid-"+name, version)
}

// rang lets everything in the bubble settle, and answers the doorbell.
func rang(s *Subscription) bool {
	synctest.Wait()
	select {
	case <-s.Changed():
		return true
	default:
		return false
	}
}

func TestAChangeRingsOverARealConnection(t *testing.T) {
	events := newFeed()
	client := connect(t, play(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, clusters, r.URL.Path)
		assert.Equal(t, "true", r.URL.Query().Get("watch"))
		assert.Equal(t, "Bearer "+testToken, r.Header.Get("Authorization"))
		events.serve(w, r)
	}))
	subscription := client.Subscribe(t.Context(), clusters, "a")
	<-subscription.Changed()

	events.send("DELETED", "a", "1")
	<-subscription.Changed()

	assert.True(t, subscription.AwaitDeletion(t.Context(), "uid-a", time.Minute))
	require.NoError(t, client.Close(t.Context()))
}

func TestSubscribersShareOneStreamAndHearOnlyTheirOwnObject(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := newFeed()
		server := play(events.serve)
		client, _ := simulate(t, Config{}, server)
		a := client.Subscribe(t.Context(), clusters, "a")
		assert.True(t, rang(a), "the stream went live")
		b := client.Subscribe(t.Context(), clusters, "b")
		assert.True(t, rang(b), "it was live already")

		events.send("MODIFIED", "a", "1")
		events.send("DELETED", "a", "2")
		assert.True(t, rang(a))
		assert.False(t, rang(a), "rings merge")
		assert.False(t, rang(b))
		assert.Equal(t, []bool{true, true, false}, []bool{a.Live(), a.look().deleted, b.look().deleted})

		events.send("ADDED", "a", "3")
		assert.True(t, rang(a))
		assert.False(t, a.look().deleted)
		assert.Len(t, server.requests(), 1)
	})
}

func TestADroppedStreamResumesAndAnExpiredOneStartsOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := newFeed()
		server := play(events.serve)
		client, _ := simulate(t, Config{}, server)
		a := client.Subscribe(t.Context(), clusters, "a")
		events.send("BOOKMARK", "", "41")
		events.send("ADDED", "b", "7")
		rang(a)

		events.lines <- ""
		assert.True(t, rang(a), "the waiter must go back to polling")
		assert.False(t, a.Live())
		events.lines <- `{"type":"ERROR","object":{"kind":"Status","code":410}}`
		time.Sleep(time.Second)

		assert.True(t, a.Live())
		var from []string
		for _, asked := range server.requests() {
			from = append(from, queryOf(asked).Get("resourceVersion"))
		}
		assert.Equal(t, []string{"0", "41", "0"}, from)
	})
}

func TestAStreamOutlivesItsLastSubscriberBriefly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		events := newFeed()
		server := play(events.serve)
		client, _ := simulate(t, Config{}, server)
		for range 5 {
			ctx, leave := context.WithCancel(t.Context())
			client.Subscribe(ctx, clusters, "a")
			leave()
			time.Sleep(linger - time.Second)
		}
		assert.Len(t, server.requests(), 1)
		assert.EqualValues(t, 1, events.open.Load())

		time.Sleep(linger)
		assert.Zero(t, events.open.Load())
	})
}

func TestAWatchThatCannotBeHadIsLeftAlone(t *testing.T) {
	for name, test := range map[string]struct {
		answer         http.HandlerFunc
		atFirst, later int
	}{
		"forbidden":   {reply(403, ""), 2, 3},
		"failing":     {reply(500, ""), watchAttempts, 2 * watchAttempts},
		"not a watch": {reply(200, `{"items":[]}`), watchAttempts, 2 * watchAttempts},
		"redirected":  {reply(302, "", "Location", "/login"), watchAttempts, 2 * watchAttempts},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				server := play(test.answer)
				client, _ := simulate(t, Config{}, server)
				ctx, leave := context.WithCancel(t.Context())
				a := client.Subscribe(ctx, clusters, "a")

				time.Sleep(watchPause / 2)
				assert.False(t, a.Live())
				assert.Len(t, server.requests(), test.atFirst)

				leave()
				time.Sleep(2 * linger)
				client.Subscribe(t.Context(), clusters, "a")
				time.Sleep(watchPause / 2)
				assert.Len(t, server.requests(), test.later)
			})
		})
	}
}
