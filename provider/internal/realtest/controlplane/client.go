package controlplane

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"
)

const (
	certificateFile = "server.crt"
	keyFile         = "server.key"
	tokensFile      = "tokens.csv"
	kubeconfigFile  = "kubeconfig"

	kubeconfig = `{"apiVersion": "v1", "kind": "Config", "current-context": "test",
	"clusters": [{"name": "test", "cluster": {"server": "https://%s", "certificate-authority": %q}}],
	"users": [{"name": "test", "user": {"token": %q}}],
	"contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}]}`
)

// writeCredentials makes the server's certificate and the administrator's token.
func (c *Cluster) writeCredentials() error {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return err
	}
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(24 * time.Hour)}
	signed, signErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, err := x509.MarshalECPrivateKey(key)
	certificate, trusted := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), x509.NewCertPool()
	trusted.AppendCertsFromPEM(certificate)
	c.token = rand.Text()
	c.transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted, MinVersion: tls.VersionTLS12}, ForceAttemptHTTP2: true}
	for name, content := range map[string][]byte{
		certificateFile: certificate,
		keyFile:         pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: private}),
		tokensFile:      []byte(c.token + ",admin,admin,system:masters\n"),
		kubeconfigFile:  fmt.Appendf(nil, kubeconfig, c.address, certificateFile, c.token),
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(c.dir, name), content, 0o600))
	}
	return errors.Join(signErr, err)
}

// RoundTrip sends a request to the API server, whatever host it names, as the administrator.
func (c *Cluster) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.URL.Scheme, r.URL.Host, r.Host, r.RequestURI = "https", c.address, "", ""
	r.Header.Set("Authorization", "Bearer "+c.token)
	return c.transport.RoundTrip(r)
}

// Do makes a request with a body to encode, or nil. A PATCH is a merge patch. With no answer the status is zero,
// and the cause is the message.
func (c *Cluster) Do(method, path string, body any) (status int, answer map[string]any) {
	status, text, err := c.send(c.life, method, path, body)
	if err != nil {
		return 0, map[string]any{"message": errors.Join(err, context.Cause(c.life)).Error()}
	}
	if json.Unmarshal(text, &answer) != nil {
		answer = map[string]any{"message": string(text)}
	}
	return status, answer
}

func (c *Cluster) send(ctx context.Context, method, path string, body any) (status int, answer []byte, err error) {
	var text []byte
	if body != nil {
		if text, err = json.Marshal(body); err != nil {
			return 0, nil, err
		}
	}
	r, err := http.NewRequestWithContext(ctx, method, path, bytes.NewReader(text))
	if err != nil {
		return 0, nil, err
	}
	if r.Header.Set("Content-Type", "application/json"); method == http.MethodPatch {
		r.Header.Set("Content-Type", "application/merge-patch+json")
	}
	response, err := c.RoundTrip(r)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}
