package rancher

import (
	"encoding/pem"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var typedURLs = map[string]string{
	"https://rancher.test":              "https://rancher.test",
	"https://rancher.test/":             "https://rancher.test",
	"\thttps://rancher.test/v3/ \r\n":   "https://rancher.test",
	"\uFEFFHTTPS://rancher.test/v3":     "https://rancher.test",
	"https://rancher.test:8443/a/b//v3": "https://rancher.test:8443/a/b",
	"https://rancher.test/my%20v3":      "https://rancher.test/my%20v3",
	"http://[::1]:8080/v3":              "http://[::1]:8080",
	"https://v3":                        "https://v3",
}

func TestURLAsPeopleTypeIt(t *testing.T) {
	for typed, clean := range typedURLs {
		assert.Equal(t, clean, newClient(t, Config{URL: typed}).URL(), "%q", typed)
	}
}

func TestBadConfigNamesThePropertyAndNoCredential(t *testing.T) {
	const address = "https://rancher.test"
	for _, test := range []struct {
		config           Config
		property, reason string
	}{
		{Config{URL: " "}, "apiUrl", "empty"},
		{Config{URL: "rancher.test"}, "apiUrl", "https://"},
		{Config{URL: "https://"}, "apiUrl", "no host"},
		{Config{URL: "https://admin:" + testSecret + "@rancher.test"}, "apiUrl", "password"},
		{Config{URL: "https://admin:" + testSecret + "@rancher.test:port"}, "apiUrl", "not a URL"},
		{Config{URL: address + "?token=" + testSecret}, "apiUrl", "query"},
		{Config{URL: address, Token: testToken + "\nX-Other: 1"}, "tokenKey", "line break"},
		{Config{URL: address, CACerts: "/etc/ssl/ca.pem"}, "caCerts", "PEM"},
		{Config{URL: address, ProxyURL: "http://me:" + testSecret + "@proxy.test:port"}, "proxyUrl", "socks5"},
		{Config{URL: address, ProxyURL: "ftp://proxy.test"}, "proxyUrl", "socks5"},
	} {
		_, err := New(test.config)

		var refusal *ConfigError
		require.ErrorAs(t, err, &refusal)
		assert.Equal(t, test.property, refusal.Property)
		assert.Contains(t, refusal.Reason, test.reason)
		assert.NotContains(t, err.Error(), testSecret)
	}
}

func authorityOf(server *httptest.Server) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
}

func TestUntrustedCertificateFailsUnlessInsecure(t *testing.T) {
	server := listenTLS(t, play(success))

	_, err := newClient(t, Config{URL: server.URL, AwaitStart: true}).Post(t.Context(), "/v3/projects", nil)
	require.ErrorContains(t, err, "is not trusted")
	require.ErrorContains(t, err, "caCerts")
	assert.False(t, IsUncertain(err))

	client := newClient(t, Config{URL: server.URL, Insecure: true})
	_, err = client.Get(t.Context(), "/v3")
	require.NoError(t, err)
	assert.True(t, client.Insecure())
}

func TestHTTPSToAPlainPortSaysSo(t *testing.T) {
	address := strings.Replace(listen(t, play(success)).URL, "http:", "https:", 1)

	_, err := newClient(t, Config{URL: address}).Get(t.Context(), "/v3")

	require.ErrorContains(t, err, "does not speak HTTPS")
}

func FuzzCleanURL(f *testing.F) {
	for typed := range typedURLs {
		f.Add(typed)
	}
	f.Add("https://a:b@c/?d#e")
	f.Fuzz(func(t *testing.T, typed string) {
		clean, err := cleanURL(typed)
		if err != nil {
			return
		}
		again, err := cleanURL(clean)
		require.NoError(t, err)
		assert.Equal(t, clean, again)

		wanted, err := url.Parse(trim(typed))
		require.NoError(t, err)
		requested, err := url.Parse(clean + "/v3/projects")
		require.NoError(t, err)
		assert.Equal(t, wanted.Host, requested.Host)
		assert.True(t, strings.HasSuffix(requested.Path, "/v3/projects"))
	})
}
