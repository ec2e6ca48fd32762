package rancher

import (
	"context"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tunnelTo is a proxy that wants a password, and connects every tunnel to server.
func tunnelTo(server *httptest.Server) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("me:"+testSecret)) {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := new(net.Dialer).DialContext(r.Context(), "tcp", server.Listener.Addr().String())
		if err != nil {
			return
		}
		defer func() { _ = far.Close() }()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far) }()
		_, _ = io.Copy(far, near)
	}
}

func withPassword(address, password string) string {
	return strings.Replace(address, "://", "://me:"+password+"@", 1)
}

// rerun runs the current test in a new process with more environment, and returns what it printed.
func rerun(t *testing.T, env ...string) string {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$") //nolint:gosec // It is this test.
	child.Env = append(append(os.Environ(), "RANCHER_TEST_RERUN=1"), env...)
	output, err := child.CombinedOutput()
	require.NoError(t, err, string(output))
	return string(output)
}

func isRerun() bool { return os.Getenv("RANCHER_TEST_RERUN") != "" }

func TestProxyURLCarriesRequestsAndKeepsItsPassword(t *testing.T) {
	server := listenTLS(t, play(success))
	proxy := play(tunnelTo(server))
	address := listen(t, proxy).URL
	config := Config{URL: server.URL, CACerts: authorityOf(server), ProxyURL: withPassword(address, testSecret)}

	_, err := newClient(t, config).Get(t.Context(), "/v3")
	require.NoError(t, err)
	assert.Equal(t, []string{"CONNECT " + server.Listener.Addr().String()}, proxy.requests())

	config.ProxyURL = withPassword(address, "mistyped")
	_, err = newClient(t, config).Get(WithoutRetry(t.Context()), "/v3")
	require.ErrorContains(t, err, "answered 407 Proxy Authentication Required")
	assert.NotContains(t, err.Error(), "mistyped")
}

// Go reads HTTPS_PROXY once, and ignores it for loopback, so this takes a new process and a made-up name.
func TestHTTPSProxyIsHonoured(t *testing.T) {
	if !isRerun() {
		proxy := play(tunnelTo(listenTLS(t, play(success))))
		rerun(t, "HTTPS_PROXY="+withPassword(listen(t, proxy).URL, testSecret), "NO_PROXY=", "no_proxy=")
		assert.Equal(t, []string{"CONNECT rancher.test:443"}, proxy.requests())
		return
	}
	client := newClient(t, Config{URL: "https://rancher.test", Insecure: true})
	transportOf(t, client).DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		if !strings.HasSuffix(os.Getenv("HTTPS_PROXY"), "@"+address) {
			return nil, errNoSuchHost
		}
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	_, err := client.Get(t.Context(), "/v3")
	require.NoError(t, err)
}
