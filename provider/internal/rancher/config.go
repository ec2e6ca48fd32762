package rancher

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	// DefaultTimeout applies when Config.Timeout is not set.
	DefaultTimeout = 120 * time.Second

	connectTimeout  = 10 * time.Second
	idleConnections = 64
	// idleTimeout is under the minute after which load balancers commonly drop a connection.
	idleTimeout = 50 * time.Second
)

// Dial opens every connection. Tests replace it to reach a server in memory.
var Dial = (&net.Dialer{Timeout: connectTimeout}).DialContext

// Config says how to reach a Rancher server.
type Config struct {
	// URL is the server's address. It may have a path prefix, and may end in /v3.
	URL string
	// Token is an API token, `<access key>:<secret key>`. Without one, and without Username, requests are anonymous.
	Token string
	// CACerts holds PEM certificates to trust beside the system's.
	CACerts string
	// ProxyURL overrides HTTPS_PROXY.
	ProxyURL  string
	UserAgent string
	// Insecure skips the verification of the server's certificate.
	Insecure bool
	// Timeout is how long one request may keep failing or stay unanswered.
	Timeout time.Duration
	// AwaitStart waits for a server that does not listen or resolve yet.
	AwaitStart bool
	// Username and Password log a local user in when there is no Token.
	Username, Password string
	// Log, if set, gets a line for each request but a watch.
	Log *slog.Logger
}

// ConfigError is a provider property that cannot be used. It never quotes the value, which may hold a credential.
type ConfigError struct {
	Property, Reason string
}

func (e *ConfigError) Error() string { return e.Property + " " + e.Reason }

// cleanURL returns the address that paths are appended to.
func cleanURL(text string) (string, error) {
	refuse := func(reason string) (string, error) {
		return "", &ConfigError{"apiUrl", reason + "; give Rancher's address, such as https://rancher.example.com"}
	}
	text = trim(text)
	address, err := url.Parse(text)
	switch {
	case text == "":
		return refuse("is empty")
	case err != nil:
		return refuse("is not a URL")
	case address.Scheme != "https" && address.Scheme != "http":
		return refuse("must start with https:// or http://")
	case address.Hostname() == "":
		return refuse("has no host")
	case address.User != nil:
		return refuse("must not hold a user name or password")
	case address.RawQuery != "" || address.Fragment != "":
		return refuse("must not have a query or fragment")
	}
	prefix := strings.TrimRight(address.EscapedPath(), "/")
	for strings.HasSuffix(prefix, "/v3") {
		prefix = strings.TrimRight(strings.TrimSuffix(prefix, "/v3"), "/")
	}
	origin := url.URL{Scheme: address.Scheme, Host: address.Host}
	return origin.String() + prefix, nil
}

func cleanToken(text string) (string, error) {
	token := strings.TrimPrefix(trim(text), "Bearer ")
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", &ConfigError{"tokenKey", "holds a space, line break or non-ASCII character; a token looks like token-abcde:secret"}
	}
	return token, nil
}

// trim removes white space and byte order marks from both ends.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
}

// trustedRoots returns nil, meaning the system's roots, when there is nothing to add to them.
func trustedRoots(certificates string) (roots *x509.CertPool, err error) {
	if certificates == "" {
		return roots, nil
	}
	if roots, err = x509.SystemCertPool(); err != nil {
		roots = x509.NewCertPool()
	}
	if !roots.AppendCertsFromPEM([]byte(certificates)) {
		return nil, &ConfigError{"caCerts", "holds no PEM certificate; give the text from -----BEGIN CERTIFICATE----- on, not a file name"}
	}
	return roots, nil
}

func chooseProxy(text string) (func(*http.Request) (*url.URL, error), error) {
	if text = trim(text); text == "" {
		return http.ProxyFromEnvironment, nil
	}
	proxy, err := url.Parse(text)
	if err != nil || proxy.Hostname() == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
		return nil, &ConfigError{"proxyUrl", "must be an http, https or socks5 URL, such as http://proxy.example.com:3128"}
	}
	return http.ProxyURL(proxy), nil
}

func newTransport(config Config) (*http.Transport, error) {
	roots, err := trustedRoots(config.CACerts)
	if err != nil {
		return nil, err
	}
	proxy, err := chooseProxy(config.ProxyURL)
	if err != nil {
		return nil, err
	}
	return &http.Transport{
		Proxy:                  proxy,
		OnProxyConnectResponse: explainProxy,
		DialContext:            Dial,
		TLSClientConfig: &tls.Config{
			RootCAs:            roots,
			InsecureSkipVerify: config.Insecure, //nolint:gosec // The user asks for it by name.
			ClientSessionCache: tls.NewLRUClientSessionCache(1),
		},
		TLSHandshakeTimeout: connectTimeout,
		MaxIdleConns:        idleConnections,
		MaxIdleConnsPerHost: idleConnections,
		IdleConnTimeout:     idleTimeout,
	}, nil
}

func explainProxy(_ context.Context, proxy *url.URL, _ *http.Request, reply *http.Response) error {
	if reply.StatusCode == http.StatusOK {
		return nil
	}
	return fmt.Errorf("the proxy %s answered %d %s", proxy.Host, reply.StatusCode, http.StatusText(reply.StatusCode))
}

// clean returns the configuration as it is used.
func (c Config) clean() (Config, error) {
	var err error
	if c.URL, err = cleanURL(c.URL); err != nil {
		return c, err
	}
	if c.Token, err = cleanToken(c.Token); err != nil {
		return c, err
	}
	c.Username = trim(c.Username)
	c.UserAgent = cmp.Or(c.UserAgent, "pulumi-rancher2")
	if c.Timeout <= 0 {
		c.Timeout = DefaultTimeout
	}
	return c, nil
}
