package rancher

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestACachedListIsFetchedOnceThoughItsFirstCallerLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := play(func(w http.ResponseWriter, r *http.Request) {
			time.Sleep(2 * time.Second)
			reply(200, `{"data":[{"id":"a"}]}`)(w, r)
		})
		client, _ := simulate(t, Config{}, server)
		hurried, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := client.CachedList(hurried, "/v3/x")
		require.ErrorIs(t, err, context.DeadlineExceeded)

		var callers sync.WaitGroup
		for range 20 {
			callers.Go(func() {
				objects, err := client.CachedList(t.Context(), "/v3/x")
				assert.NoError(t, err)
				assert.Equal(t, []Object{{"id": "a"}}, objects)
				objects[0].Set("each caller has its own copy", "id")
			})
		}
		callers.Wait()
		assert.Len(t, server.requests(), 1)
	})
}

func TestACachedFailureIsKept(t *testing.T) {
	client := connect(t, play(reply(404, gone), success))
	for range 2 {
		_, err := client.CachedGet(t.Context(), "/v3/x/1")
		assert.True(t, IsNotFound(err))
	}
}

func TestAWriteOutdatesItsObjectAndItsCollectionAlone(t *testing.T) {
	server := play(reply(200, `{"data":[]}`))
	client := connect(t, server)
	askAll := func() {
		for _, collection := range []string{"/v3/x", "/v3/xs"} {
			_, listErr := client.CachedList(t.Context(), collection)
			_, getErr := client.CachedGet(t.Context(), collection+"/1")
			require.NoError(t, errors.Join(listErr, getErr))
		}
	}
	askAll()
	before := len(server.requests())

	_, err := client.Post(t.Context(), "/v3/x/1?action=activate", nil)
	require.NoError(t, err)
	askAll()

	var paths []string
	for _, request := range server.requests()[before+1:] {
		path, _, _ := strings.Cut(request, "?")
		paths = append(paths, path)
	}
	assert.Equal(t, []string{"GET /v3/x", "GET /v3/x/1"}, paths)
}

func TestVersion(t *testing.T) {
	for reported, want := range map[string]string{
		"v2.15.0": "2.15.0", "v2.13.0-rc4": "2.13.0", "v2.14-0f5391d-head": "2.14.0", "dev": "", "0f5391d": "", "": "",
	} {
		server := play(reply(200, `{"Version":"`+reported+`"}`))
		client := connect(t, server)
		client.Version(t.Context())

		version, known := client.WithToken("other").Version(t.Context())

		assert.Equal(t, want != "", known, reported)
		if known {
			assert.Equal(t, want, version.String())
		}
		assert.Equal(t, []string{"GET /rancherversion"}, server.requests())
	}
}

func TestVersionIsAskedAgainAfterAnOutage(t *testing.T) {
	client := connect(t, play(reply(503, ""), reply(200, `{"Version":"v2.15.0"}`)))

	_, known := client.Version(WithoutRetry(t.Context()))
	assert.False(t, known)
	_, known = client.Version(t.Context())
	assert.True(t, known)
}
