package rancher

import (
	"net/http"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const aheadPath = "/v3/clusters/local"

func TestAReadAheadServesOneGet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(reply(http.StatusOK, `{"name":"early"}`), reply(http.StatusOK, `{"name":"late"}`))
		client, _ := simulate(t, Config{}, server)
		reader, stop := ReadAhead(t.Context(), client, []string{aheadPath})
		defer stop()
		synctest.Wait()
		assert.Len(t, server.requests(), 1, "before anyone asks")

		for _, want := range []string{"early", "late"} {
			object, err := reader.Get(t.Context(), aheadPath)
			require.NoError(t, err)
			assert.Equal(t, want, object.String("name"))
		}
	})
}

func TestAFailedReadAheadIsRepeatedOnlyIfThatMayHelp(t *testing.T) {
	for status, repeated := range map[int]bool{http.StatusServiceUnavailable: true, http.StatusForbidden: false} {
		synctest.Test(t, func(t *testing.T) {
			client, _ := simulate(t, Config{}, play(reply(status, `{"type":"error","code":"Refused"}`), reply(http.StatusOK, `{}`)))
			reader, stop := ReadAhead(t.Context(), client, []string{aheadPath})
			defer stop()

			_, err := reader.Get(t.Context(), aheadPath)
			assert.Equal(t, repeated, err == nil, "after a %d: %v", status, err)
		})
	}
}

func TestStopEndsAReadAheadThatNobodyWanted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stalled := newFeed()
		client, _ := simulate(t, Config{}, play(stalled.serve))
		_, stop := ReadAhead(t.Context(), client, []string{aheadPath})
		synctest.Wait()
		require.EqualValues(t, 1, stalled.open.Load())

		stop()
		synctest.Wait()
		assert.Zero(t, stalled.open.Load())
	})
}
