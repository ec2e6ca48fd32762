package harness

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"

	"github.com/stretchr/testify/require"
)

// Recorder is a proxy that notes the writes that pass through it, since a real Rancher has no request log to ask.
// Its certificate is its own, so nothing trusts it by default.
type Recorder struct {
	Server

	mu     sync.Mutex
	writes []string
}

// Record puts a Recorder in front of the server until the test ends.
func (s Server) Record() *Recorder {
	s.t.Helper()
	target, err := url.Parse(s.URL)
	require.NoError(s.t, err)
	recorder := &Recorder{}
	quiet := log.New(io.Discard, "", 0) // Cancelled watches and refused handshakes are expected.
	front := httptest.NewUnstartedServer(&httputil.ReverseProxy{
		Transport: s.transport(),
		ErrorLog:  quiet,
		Rewrite: func(r *httputil.ProxyRequest) {
			recorder.note(r.In)
			r.SetURL(target)
		},
	})
	front.Config.ErrorLog = quiet
	front.StartTLS()
	s.t.Cleanup(front.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})
	recorder.Server = Server{t: s.t, URL: front.URL, CACert: string(authority), Token: s.Token}
	return recorder
}

// TakeWrites returns the writes since the last call, each as "<method> <path>".
func (r *Recorder) TakeWrites() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	writes := r.writes
	r.writes = nil
	return writes
}

func (r *Recorder) note(request *http.Request) {
	if request.Method == http.MethodGet {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writes = append(r.writes, request.Method+" "+request.URL.RequestURI())
}
