package harness

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Server is a Rancher, real or not, and a way in.
type Server struct {
	URL, CACert, Token string
	Insecure           bool

	t testing.TB
}

// Real reports whether `make acceptance` asked for the server at RANCHER_URL.
func Real() bool {
	return os.Getenv("RANCHER_ACCEPTANCE") != ""
}

// AnyServer returns the real server if one was asked for, and otherwise a new sandbox.
func AnyServer(t testing.TB) Server {
	t.Helper()
	if !Real() {
		return StartSandbox(t).Server
	}
	insecure, _ := strconv.ParseBool(os.Getenv("RANCHER_INSECURE"))
	return Server{
		t: t, URL: strings.TrimRight(os.Getenv("RANCHER_URL"), "/"), Token: os.Getenv("RANCHER_TOKEN_KEY"),
		CACert: os.Getenv("RANCHER_CA_CERTS"), Insecure: insecure,
	}
}

// Env returns the variables that point a provider at the server.
func (s Server) Env() Env {
	env := s.EnvWithoutToken()
	env["RANCHER_TOKEN_KEY"] = s.Token
	return env
}

// EnvWithoutToken is Env for a program that logs in by itself.
func (s Server) EnvWithoutToken() Env {
	return Env{"RANCHER_URL": s.URL, "RANCHER_CA_CERTS": s.CACert, "RANCHER_INSECURE": strconv.FormatBool(s.Insecure)}
}

// LogIn returns the server as a local user sees it in a new session.
func (s Server) LogIn(username, password string) Server {
	s.t.Helper()
	var session struct{ Token string }
	s.Token = ""
	s.Post("/v3-public/localProviders/local?action=login",
		map[string]string{"username": username, "password": password, "responseType": "json"}, &session)
	s.Token = session.Token
	return s
}

// Do makes a request as the token's user, and returns the status and the body. A PATCH is a merge patch.
func (s Server) Do(method, path string, body any) (int, []byte) {
	s.t.Helper()
	var content bytes.Buffer
	if body != nil {
		require.NoError(s.t, json.NewEncoder(&content).Encode(body))
	}
	request, err := http.NewRequest(method, s.URL+path, &content)
	require.NoError(s.t, err)
	request.Close = true
	if s.Token != "" {
		request.Header.Set("Authorization", "Bearer "+s.Token)
	}
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := s.transport().RoundTrip(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return response.StatusCode, answer
}

// Must is Do for a request that has to succeed. It returns the body.
func (s Server) Must(method, path string, body any) []byte {
	s.t.Helper()
	status, answer := s.Do(method, path, body)
	require.Less(s.t, status, 300, "%s %s: %s", method, path, answer)
	return answer
}

// Get reads JSON from the server into a value.
func (s Server) Get(path string, into any) {
	s.t.Helper()
	require.NoError(s.t, json.Unmarshal(s.Must(http.MethodGet, path, nil), into))
}

// Post creates an object, and reads the server's answer into a value.
func (s Server) Post(path string, body, into any) {
	s.t.Helper()
	require.NoError(s.t, json.Unmarshal(s.Must(http.MethodPost, path, body), into))
}

// Exists reports whether the server has an object.
func (s Server) Exists(path string) bool {
	s.t.Helper()
	status, answer := s.Do(http.MethodGet, path, nil)
	require.Contains(s.t, []int{http.StatusOK, http.StatusNotFound}, status, "GET %s: %s", path, answer)
	return status == http.StatusOK
}

func (s Server) transport() *http.Transport {
	config := &tls.Config{InsecureSkipVerify: s.Insecure}
	if s.CACert != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(s.CACert))
	}
	return &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config}
}
