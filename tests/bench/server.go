package main

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// realRancher is the target that stands for the server at RANCHER_URL. Any other is a sandbox's delay.
const realRancher = "rancher"

// server is a Rancher or a sandbox.
type server struct {
	url       *url.URL
	token     string
	transport *http.Transport
	stop      func()
}

func (b bench) connect(ctx context.Context, target string) (server, error) {
	if target == realRancher {
		insecure, _ := strconv.ParseBool(os.Getenv("RANCHER_INSECURE"))
		return newServer(os.Getenv("RANCHER_URL"), os.Getenv("RANCHER_TOKEN_KEY"), os.Getenv("RANCHER_CA_CERTS"), insecure)
	}
	ctx, cancel := context.WithCancel(ctx)
	sandbox := exec.CommandContext(ctx, filepath.Join(b.bin, "rancher2-sandbox"), "-json", "-latency", target)
	stop := func() { cancel(); _ = sandbox.Wait() }
	var greeting struct{ URL, Token, CACert string }
	if err := startAndRead(sandbox, &greeting); err != nil {
		stop()
		return server{}, err
	}
	s, err := newServer(greeting.URL, greeting.Token, greeting.CACert, false)
	s.stop = stop
	return s, err
}

// startAndRead starts a program, and decodes the first JSON value that it prints.
func startAndRead(cmd *exec.Cmd, greeting any) error {
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		err = json.NewDecoder(output).Decode(greeting)
	}
	if err != nil {
		return fmt.Errorf("starting %s: %w", cmd.Path, err)
	}
	return nil
}

func newServer(address, token, authority string, insecure bool) (server, error) {
	parsed, err := url.Parse(strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(address), "/"), "/v3"))
	if err != nil || parsed.Host == "" || token == "" {
		return server{}, errors.New("a real server needs RANCHER_URL, such as https://rancher.example.com, and RANCHER_TOKEN_KEY")
	}
	config := &tls.Config{InsecureSkipVerify: insecure}
	if authority != "" {
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM([]byte(authority))
	}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, MaxIdleConnsPerHost: 64, DisableCompression: true,
	}
	return server{url: parsed, token: token, transport: transport, stop: transport.CloseIdleConnections}, nil
}
