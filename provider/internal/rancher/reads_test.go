package rancher

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slowly answers with the generation that held when the request arrived.
func slowly(generation *atomic.Int64) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body := fmt.Sprintf(`{"generation":%d}`, generation.Load())
		time.Sleep(50 * time.Millisecond)
		reply(200, body)(w, r)
	}
}

func TestIdenticalReadsShareARequestButNeverAnEarlierOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var generation atomic.Int64
		server := play(slowly(&generation))
		client, _ := simulate(t, Config{}, server)
		var readers sync.WaitGroup
		readers.Go(func() { _, _ = client.Get(t.Context(), "/v3/clusters/local") })
		synctest.Wait()

		generation.Store(1)
		for range 100 {
			readers.Go(func() {
				cluster, err := client.Get(t.Context(), "/v3/clusters/local")
				assert.NoError(t, err)
				assert.Equal(t, Object{"generation": int64(1)}, cluster)
				cluster["generation"] = "each has a copy"
			})
		}
		readers.Wait()

		assert.Len(t, server.requests(), 2)
	})
}

func TestUsersDoNotShareReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(slowly(new(atomic.Int64)))
		client, _ := simulate(t, Config{}, server)
		var readers sync.WaitGroup
		for user := range 3 {
			readers.Go(func() { _, _ = client.WithToken(fmt.Sprint("token-", user)).Get(t.Context(), "/v3/projects") })
		}
		readers.Wait()

		assert.Len(t, server.requests(), 3)
	})
}

func TestAStalledReadHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, _ := simulate(t, Config{}, play(stall, success))
		go func() { _, _ = client.Get(t.Context(), "/v3/projects/p-1") }()
		synctest.Wait()
		start := time.Now()

		_, err := client.Get(t.Context(), "/v3/projects/p-1")

		require.NoError(t, err)
		assert.Equal(t, gatherLimit, time.Since(start))
	})
}
