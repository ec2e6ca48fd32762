package rancher

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// accounts is a Rancher with one user, whose password is testSecret.
type accounts struct {
	mu     sync.Mutex
	logins int
	valid  map[string]bool
}

func (a *accounts) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	a.mu.Lock()
	defer a.mu.Unlock()
	token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	switch {
	case r.URL.Path == "/v1-public/login":
		var body Object
		_ = json.NewDecoder(r.Body).Decode(&body)
		if a.logins++; body.String("password") != testSecret {
			reply(401, `{"code":"Unauthorized","message":"not `+body.String("password")+`"}`)(w, r)
			return
		}
		token = fmt.Sprintf("token-%d:secret", a.logins)
		a.valid[token] = true
		reply(201, `{"token":"`+token+`"}`)(w, r)
	case !a.valid[token]:
		reply(401, badToken)(w, r)
	case r.URL.Query().Get("action") == "logout":
		delete(a.valid, token)
	default:
		success(w, r)
	}
}

func withLogin(t *testing.T, handler http.Handler, password string) *Client {
	t.Helper()
	return newClient(t, Config{URL: listen(t, handler).URL, Username: "admin", Password: password})
}

func TestOneLoginServesEverybodyUntilItExpiresAndCloseEndsIt(t *testing.T) {
	rancher := &accounts{valid: map[string]bool{}}
	client := withLogin(t, rancher, testSecret)
	require.NoError(t, client.Close(t.Context()))
	assert.Zero(t, rancher.logins)

	for round := 1; round <= 2; round++ {
		clear(rancher.valid)
		var callers sync.WaitGroup
		for range 10 {
			callers.Go(func() {
				_, err := client.Post(t.Context(), "/v3/projects", nil)
				assert.NoError(t, err)
			})
		}
		callers.Wait()
		assert.Equal(t, round, rancher.logins)
	}

	require.NoError(t, client.Close(t.Context()))
	assert.Empty(t, rancher.valid)
}

func TestAWrongPasswordIsTriedOnceAndNeverShown(t *testing.T) {
	rancher := &accounts{}
	client := withLogin(t, rancher, "mistyped")
	for range 3 {
		_, err := client.Get(t.Context(), "/v3")

		require.ErrorContains(t, err, "username or password is wrong")
		assert.True(t, IsUnauthorized(err))
		assert.NotContains(t, err.Error(), "mistyped")
	}
	assert.Equal(t, 1, rancher.logins)
}

func TestCloseKeepsAGivenTokenAndLogoutRevokesIt(t *testing.T) {
	rancher := &accounts{valid: map[string]bool{}}
	session, err := connect(t, rancher).Login(t.Context(), "admin", testSecret)
	require.NoError(t, err)

	require.NoError(t, session.Close(t.Context()))
	assert.Len(t, rancher.valid, 1)

	require.NoError(t, session.Logout(t.Context()))
	require.NoError(t, session.Logout(t.Context()), "a second logout changes nothing")
	assert.Empty(t, rancher.valid)
}

func TestLoginFallsBackOnAnOlderServer(t *testing.T) {
	for _, unknown := range []http.HandlerFunc{http.NotFound, reply(200, loginPage), reply(401, badToken)} {
		old := http.NewServeMux()
		old.Handle("/", unknown)
		old.Handle("GET /rancherversion", reply(200, `{"Version":"v2.12.12"}`))
		old.Handle("POST /v3-public/localProviders/local", reply(201, `{"token":"old:token"}`))

		token, err := withLogin(t, old, testSecret).Token(t.Context())

		require.NoError(t, err)
		assert.Equal(t, "old:token", token)
	}
}

func TestAFailedLoginIsNoVerdictOnTheRequest(t *testing.T) {
	for _, failure := range []http.HandlerFunc{reply(404, gone), reply(403, `{"code":"Forbidden"}`), reply(200, "{}"), drop} {
		_, err := withLogin(t, failure, testSecret).Post(WithoutRetry(t.Context()), "/v3/projects", nil)

		require.ErrorContains(t, err, `logging in as "admin"`)
		assert.Empty(t, verdicts(err))
	}
}

func TestStevesBare401DoesNotEndTheSession(t *testing.T) {
	server := play(reply(201, `{"token":"a:b"}`), reply(401, ""))

	_, err := withLogin(t, server, testSecret).Get(t.Context(), "/k8s/clusters/c-none/v1/secrets")

	require.ErrorContains(t, err, "cannot see this cluster")
	assert.Len(t, server.requests(), 2)
}
