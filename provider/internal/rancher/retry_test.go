package rancher

import (
	"context"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var passingFaults = map[string]http.HandlerFunc{
	"502":                reply(502, loginPage),
	"503":                reply(503, "API Aggregation not ready"),
	"504":                reply(504, ""),
	"dropped connection": drop,
	"short body":         reply(200, `{"id":`, "Content-Length", "100"),
	"unfinished JSON":    reply(200, `{"id":`),
	"HTML":               reply(200, loginPage),
}

// afterContact returns a client that has had one good reply, and will get these next.
func afterContact(t *testing.T, answers ...http.HandlerFunc) (*Client, *script) {
	t.Helper()
	// On a used connection Go itself would repeat a dropped GET.
	server := play(append([]http.HandlerFunc{reply(200, "{}", "Connection", "close")}, answers...)...)
	client := connect(t, server)
	_, err := client.Get(t.Context(), "/v3")
	require.NoError(t, err)
	return client, server
}

func TestAPassingFaultIsRetriedUnlessAPostMayHaveActed(t *testing.T) {
	for name, fault := range passingFaults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, method := range []string{"GET", "PUT", "PATCH", "DELETE"} {
				client, server := afterContact(t, fault, success)
				object, err := client.object(t.Context(), method, "/v3/x", nil)
				require.NoError(t, err, method)
				assert.Equal(t, "p-1", object.String("id"))
				assert.Len(t, server.requests(), 3)
			}

			client, server := afterContact(t, fault, success)
			_, err := client.Post(t.Context(), "/v3/x", nil)
			assert.Equal(t, "uncertain", verdicts(err))
			assert.Len(t, server.requests(), 2)

			client, _ = afterContact(t, fault, reply(409, `{"code":"AlreadyExists"}`))
			_, err = client.Post(Repeatable(t.Context()), "/v3/x", nil)
			assert.Equal(t, "exists", verdicts(err))
			assert.True(t, asError(err).Repeated)
		})
	}
}

func TestAPostIsRepeatedWhenItSurelyDidNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(reply(429, ""), reply(409, `{"code":"AlreadyExists"}`))
		client, network := simulate(t, Config{}, server)
		network.fail(errRefused)
		time.AfterFunc(time.Second, network.heal)

		_, err := client.Post(t.Context(), "/v3/x", nil)

		assert.Equal(t, "exists", verdicts(err))
		assert.False(t, asError(err).Repeated)
		assert.Len(t, server.requests(), 2)
	})
}

func TestHowLongEachFailureIsWaitedOut(t *testing.T) {
	for name, test := range map[string]struct {
		contacted, awaitStart bool
		dial                  error
		answer                http.HandlerFunc
		patience              time.Duration
		text                  string
	}{
		"unknown host":              {dial: errNoSuchHost, text: "rancher.test is unknown"},
		"unknown host at bootstrap": {dial: errNoSuchHost, awaitStart: true, patience: DefaultTimeout, text: "is unknown"},
		"host lost":                 {dial: errNoSuchHost, contacted: true, patience: DefaultTimeout, text: "is unknown"},
		"refused":                   {dial: errRefused, patience: briefly, text: "connection refused; check apiUrl"},
		"refused at bootstrap":      {dial: errRefused, awaitStart: true, patience: DefaultTimeout, text: "refused"},
		"restart":                   {dial: errRefused, contacted: true, patience: DefaultTimeout, text: "tried for 2m0s"},
		"starting":                  {answer: reply(503, loginPage), patience: DefaultTimeout, text: "may be starting"},
		"HTML at bootstrap":         {answer: reply(200, loginPage), awaitStart: true, text: "HTML page"},
		"HTML later":                {answer: reply(200, loginPage), contacted: true, patience: briefly, text: "HTML page"},
		"empty read":                {answer: reply(200, ""), patience: DefaultTimeout, text: "cut short"},
		"no reply":                  {answer: stall, patience: DefaultTimeout, text: "no complete reply"},
		"stalled body":              {answer: stallInBody, patience: DefaultTimeout, text: "no complete reply"},
		"pause beyond the timeout":  {answer: reply(429, "", "Retry-After", "3600"), text: "pause of 1h0m0s"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, network := simulate(t, Config{AwaitStart: test.awaitStart}, play(test.answer))
				client.server.contacted.Store(test.contacted)
				if test.dial != nil {
					network.fail(test.dial)
				}
				start := time.Now()

				_, err := client.Get(t.Context(), "/v3")

				require.ErrorContains(t, err, test.text)
				assert.WithinDuration(t, start.Add(test.patience), time.Now(), 100*time.Millisecond)
				assert.Less(t, network.dials.Load(), int64(100))
				assert.NotErrorIs(t, err, context.DeadlineExceeded, "the caller's context has not ended")
			})
		})
	}
}

func TestRetryAfterIsHonouredInBothForms(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		date := start.Add(30 * time.Second).UTC().Format(http.TimeFormat)
		client, _ := simulate(t, Config{}, play(reply(429, "", "Retry-After", "7"), reply(503, "", "Retry-After", date), success))
		var lines []string

		_, err := client.Get(WithProgress(t.Context(), func(line string) {
			lines = append(lines, time.Since(start).String()+" "+line)
		}), "/v3")

		require.NoError(t, err)
		assert.Equal(t, 30*time.Second, time.Since(start))
		assert.Equal(t, []string{"0s retrying GET /v3: 429 Too Many Requests", "7s retrying GET /v3: 503 Service Unavailable"}, lines)
	})
}

func TestAStalledReadIsSentAgainAndAStalledPostIsUncertain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := simulate(t, Config{}, play(stallInBody, success, stall))

		_, err := client.Get(t.Context(), "/v3")
		require.NoError(t, err)

		_, err = client.Post(t.Context(), "/v3/x", nil)
		assert.True(t, IsUncertain(err))
	})
}

func TestAnEndedContextKeepsTheLastRealCause(t *testing.T) {
	for name, next := range map[string]http.HandlerFunc{"resting": reply(503, "etcd is down"), "in flight": stall} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				client, _ := simulate(t, Config{}, play(reply(503, "etcd is down"), next))
				ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
				defer cancel()

				_, err := client.Get(ctx, "/v3")

				require.ErrorIs(t, err, context.DeadlineExceeded)
				require.ErrorContains(t, err, "timed out: GET /v3: 503 Service Unavailable: etcd is down")
			})
		})
	}
}

func TestACancelledPostIsUncertainOnlyOnceItIsSent(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := play(func(w http.ResponseWriter, r *http.Request) { cancel(); stall(w, r) })
	client := connect(t, server)

	_, err := client.Post(ctx, "/v3/x", nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.True(t, IsUncertain(err))

	_, err = client.Post(ctx, "/v3/x", nil)
	require.ErrorIs(t, err, context.Canceled)
	assert.False(t, IsUncertain(err))
	assert.Len(t, server.requests(), 1)
}

func TestImpatientCallsSpareAnAbsentServerForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(reply(503, ""), drop, stall, stall, success)
		client, _ := simulate(t, Config{}, server)
		start := time.Now()

		for range 10 {
			_, err := client.Get(WithoutRetry(t.Context()), "/v3")
			require.Error(t, err)
		}
		assert.Equal(t, 2*singleTryLimit, time.Since(start))
		assert.Len(t, server.requests(), 4)

		time.Sleep(outagePause)
		_, err := client.Get(WithoutRetry(t.Context()), "/v3")
		require.NoError(t, err, "the server is back")
	})
}

func TestOneStalledRequestSilencesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := simulate(t, Config{}, play(stall, success))

		_, err := client.Get(WithoutRetry(t.Context()), "/v3/slow")
		require.ErrorContains(t, err, "no complete reply")
		_, err = client.Get(WithoutRetry(t.Context()), "/v3")
		require.NoError(t, err)
	})
}
