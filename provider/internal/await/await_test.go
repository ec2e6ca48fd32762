package await_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
)

var errBroken = errors.New("the chart is broken")

// cluster becomes ready at a set time, and counts the looks at it.
type cluster struct {
	readyAt time.Time
	looks   int
}

func readyIn(delay time.Duration) *cluster { return &cluster{readyAt: time.Now().Add(delay)} }

func (c *cluster) ready(context.Context) (await.Status, error) {
	if c.looks++; time.Now().Before(c.readyAt) {
		return await.Pending("waiting for %d nodes", 3), nil
	}
	return await.Done, nil
}

type notifier struct {
	signals chan struct{}
	dead    atomic.Bool
}

func newNotifier() *notifier                 { return &notifier{signals: make(chan struct{}, 1)} }
func (d *notifier) Changed() <-chan struct{} { return d.signals }
func (d *notifier) Live() bool               { return !d.dead.Load() }

func (d *notifier) open(context.Context) await.Notifier { return d }

func watched(condition await.Condition, open func(context.Context) await.Notifier) await.Condition {
	return func(ctx context.Context) (await.Status, error) {
		status, err := condition(ctx)
		status.Watch = open
		return status, err
	}
}

func (d *notifier) notify() {
	select {
	case d.signals <- struct{}{}:
	default:
	}
}

func TestAShortWaitOpensNoNotifier(t *testing.T) {
	for _, delay := range []time.Duration{0, 25 * time.Millisecond} {
		synctest.Test(t, func(t *testing.T) {
			c := readyIn(delay)

			require.NoError(t, await.Until(t.Context(), watched(c.ready, func(context.Context) await.Notifier {
				t.Error("the notifier was opened")
				return nil
			})))

			assert.Equal(t, c.readyAt, time.Now())
		})
	}
}

func TestHowSoonAChangeIsNoticedAndWhatItCosts(t *testing.T) {
	const wait = 10*time.Minute + 7*time.Second
	for name, test := range map[string]struct {
		behave func(*notifier)
		within time.Duration
		looks  int
	}{
		"never live": {func(d *notifier) { d.dead.Store(true) }, time.Second, 620},
		"live":       {func(d *notifier) { time.AfterFunc(wait, d.notify) }, 500 * time.Millisecond, 25},
		"deaf":       {func(*notifier) {}, 30 * time.Second, 25},
		"lost": {func(d *notifier) {
			time.AfterFunc(wait-5*time.Second, func() { d.dead.Store(true); d.notify() })
		}, time.Second, 30},
		"busy": {func(d *notifier) {
			for at := time.Duration(0); at <= wait; at += 100 * time.Millisecond {
				time.AfterFunc(at, d.notify)
			}
		}, 500 * time.Millisecond, 1230},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				c, changes := readyIn(wait), newNotifier()
				test.behave(changes)

				require.NoError(t, await.Until(t.Context(), watched(c.ready, changes.open)))

				assert.WithinRange(t, time.Now(), c.readyAt, c.readyAt.Add(test.within))
				assert.LessOrEqual(t, c.looks, test.looks)
			})
		})
	}
}

func TestEachNewMessageIsReportedAndAnErrorEndsTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		messages := []string{"pulling", "pulling", "", "installing"}
		var reported []string

		err := await.Until(t.Context(), func(context.Context) (await.Status, error) {
			if len(messages) == 0 {
				return await.Status{}, errBroken
			}
			status := await.Status{Message: messages[0]}
			messages = messages[1:]
			return status, nil
		}, await.Report(func(message string) { reported = append(reported, message) }))

		assert.Same(t, errBroken, err)
		assert.Equal(t, []string{"pulling", "installing"}, reported)
	})
}

func TestAFinishedWaitTakesItsMessageBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reported []string
		report := await.Report(func(message string) { reported = append(reported, message) })

		assert.NoError(t, await.Until(t.Context(), readyIn(0).ready, report))
		assert.Empty(t, reported, "there was nothing to wait for")

		assert.NoError(t, await.Until(t.Context(), readyIn(time.Second).ready, report))
		if assert.Len(t, reported, 2) {
			assert.Empty(t, reported[1])
		}
	})
}

func TestATimeoutGivesTheLastMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		start := time.Now()

		err := await.Until(ctx, watched(readyIn(time.Hour).ready, newNotifier().open))

		require.ErrorIs(t, err, context.DeadlineExceeded)
		require.EqualError(t, err, "timed out while waiting: waiting for 3 nodes")
		assert.Equal(t, time.Minute, time.Since(start))
	})
}

func TestALookThatCancellationBreaksKeepsTheMessageAndItsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		c := readyIn(time.Hour)

		err := await.Until(ctx, func(ctx context.Context) (await.Status, error) {
			if c.looks == 3 {
				cancel()
				return await.Status{}, errBroken
			}
			return c.ready(ctx)
		})

		require.ErrorIs(t, err, context.Canceled)
		require.ErrorIs(t, err, errBroken)
		require.EqualError(t, err, "cancelled while waiting: waiting for 3 nodes (the chart is broken)")
	})
}

func TestAReasonIsAddedOnlyIfThereIsOne(t *testing.T) {
	assert.Equal(t, await.Pending("waiting: 0 of 3 nodes"), await.Pending("waiting").Because("0 of 3 nodes"))
	assert.Equal(t, await.Pending("waiting"), await.Pending("waiting").Because(""))
}
