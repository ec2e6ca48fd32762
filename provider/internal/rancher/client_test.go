package rancher

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func echo(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	_ = json.NewEncoder(w).Encode(Object{
		"request": r.Method + " " + r.RequestURI, "body": string(body), "type": r.Header.Get("Content-Type"),
		"authorization": r.Header["Authorization"], "agent": r.UserAgent(), "from": r.RemoteAddr,
	})
}

func TestEachMethodSendsWhatItsAPIExpects(t *testing.T) {
	server := listen(t, play(echo))
	client := newClient(t, Config{URL: server.URL + "/rancher/v3/", Token: testToken + "\n", UserAgent: "test/1"})
	ctx, path := t.Context(), Path("/v3/x/%s?a=b", "local://u 1")
	check := func(method, contentType, body string) func(Object, error) {
		return func(seen Object, err error) {
			require.NoError(t, err)
			assert.Equal(t, method+" /rancher/v3/x/local:%2F%2Fu%201?a=b", seen.String("request"))
			assert.Equal(t, contentType, seen.String("type"))
			assert.Equal(t, body, seen.String("body"))
			assert.Equal(t, []string{"Bearer " + testToken}, seen.Strings("authorization"))
			assert.Equal(t, "test/1", seen.String("agent"))
		}
	}

	check("GET", "", "")(client.Get(ctx, path))
	check("POST", "application/json", "{}")(client.Post(ctx, path, nil))
	check("PUT", "application/json", `{"on":false}`)(client.Put(ctx, path, Object{"on": false}))
	check("PATCH", "application/merge-patch+json", `{"a":null}`)(client.Patch(ctx, path, json.RawMessage(`{"a":null}`)))
	check("DELETE", "", "")(client.Delete(ctx, path))
}

func TestClientsWithOtherTokensShareOneConnection(t *testing.T) {
	client := connect(t, play(echo))
	other := client.WithToken("")

	first, err := client.Get(t.Context(), "/v3")
	require.NoError(t, err)
	anonymous, err := other.Get(t.Context(), "/v3")
	require.NoError(t, err)
	other.SetToken("new:token")
	renewed, err := other.Get(t.Context(), "/v3")
	require.NoError(t, err)

	assert.Nil(t, anonymous.Get("authorization"))
	assert.Equal(t, []string{"Bearer new:token"}, renewed.Strings("authorization"))
	assert.Equal(t, first.String("from"), renewed.String("from"))
}

func TestParallelRequestsKeepTheirConnections(t *testing.T) {
	const parallel = 32
	var arrived sync.WaitGroup
	var connections sync.Map
	client := connect(t, play(func(w http.ResponseWriter, r *http.Request) {
		connections.Store(r.RemoteAddr, true)
		arrived.Done()
		arrived.Wait()
		success(w, r)
	}))

	for range 2 {
		arrived.Add(parallel)
		var callers sync.WaitGroup
		for range parallel {
			callers.Go(func() {
				_, err := client.Get(t.Context(), "/v3")
				assert.NoError(t, err)
			})
		}
		callers.Wait()
	}

	opened := 0
	for range connections.Range {
		opened++
	}
	assert.Equal(t, parallel, opened)
}

func TestRepliesKeepLargeIntegersEmptinessAndText(t *testing.T) {
	client := connect(t, play(reply(201, `{"n":9007199254740993,"f":0.5}`), reply(204, ""), reply(200, "a log\n")))

	created, err := client.Post(t.Context(), "/v3/x", nil)
	require.NoError(t, err)
	deleted, err := client.Delete(t.Context(), "/v3/x/1")
	require.NoError(t, err)
	text, err := client.GetText(t.Context(), "/log")
	require.NoError(t, err)

	assert.Equal(t, Object{"n": int64(9007199254740993), "f": 0.5}, created)
	assert.Nil(t, deleted)
	assert.Equal(t, "a log\n", text)
}

func gzipped(t *testing.T, data []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write(data)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.Bytes()
}

func TestRepliesAreCompressedAndLimitedAfterDecompression(t *testing.T) {
	small := gzipped(t, []byte(`{"id":"p-1"}`))
	huge := bytes.Repeat(gzipped(t, make([]byte, 1<<20)), MaxReplyBytes>>20+1)
	server := play(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "gzip", r.Header.Get("Accept-Encoding"))
		reply(200, string(small), "Content-Encoding", "gzip")(w, r)
	}, reply(200, string(huge), "Content-Encoding", "gzip"))
	client := connect(t, server)

	object, err := client.Get(t.Context(), "/v3/small")
	require.NoError(t, err)
	assert.Equal(t, "p-1", object.String("id"))

	_, err = client.Get(t.Context(), "/v3/huge")
	require.ErrorContains(t, err, "over the limit of 64 MiB")
	assert.Len(t, server.requests(), 2)
}

func TestARedirectIsReportedAndNotFollowed(t *testing.T) {
	elsewhere := play(success)
	target := listen(t, elsewhere).URL
	for _, status := range []int{301, 302, 307, 308} {
		_, err := connect(t, play(reply(status, "<a>Moved</a>", "Location", target+"/sso?code="+testSecret))).Get(t.Context(), "/v3")

		require.ErrorContains(t, err, "redirects to "+target+"/sso;")
	}
	assert.Empty(t, elsewhere.requests())
}

func TestNowFollowsTheServersClock(t *testing.T) {
	ahead := time.Now().Add(48 * time.Hour)
	client := connect(t, play(reply(200, "{}", "Date", ahead.UTC().Format(http.TimeFormat))))
	assert.WithinDuration(t, time.Now(), client.Now(), time.Minute)

	_, err := client.Get(t.Context(), "/v3")

	require.NoError(t, err)
	assert.WithinDuration(t, ahead, client.Now(), time.Minute)
}
