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
	writes []Request
	around func(http.ResponseWriter, *http.Request, http.Handler)
}

// Record puts a Recorder in front of the server until the test ends.
func (s Server) Record() *Recorder {
	s.t.Helper()
	target, err := url.Parse(s.URL)
	require.NoError(s.t, err)
	recorder := &Recorder{}
	quiet := log.New(io.Discard, "", 0) // Cancelled watches and refused handshakes are expected.
	proxy := &httputil.ReverseProxy{
		Transport: s.transport(), ErrorLog: quiet,
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) },
	}
	front := httptest.NewUnstartedServer(recorder.inFrontOf(proxy))
	front.Config.ErrorLog = quiet
	front.StartTLS()
	s.t.Cleanup(front.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})
	recorder.Server = Server{t: s.t, URL: front.URL, CACert: string(authority), Token: s.Token}
	return recorder
}

// AroundWrites lets a test answer a write in the server's place, or act before or after the server does.
func (r *Recorder) AroundWrites(around func(w http.ResponseWriter, request *http.Request, server http.Handler)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.around = around
}

// TakeWrites returns the writes that were answered since the last call.
func (r *Recorder) TakeWrites() []Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	writes := r.writes
	r.writes = nil
	return writes
}

func (r *Recorder) inFrontOf(server http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		if request.Method == http.MethodGet {
			server.ServeHTTP(w, request)
			return
		}
		r.mu.Lock()
		around := r.around
		r.mu.Unlock()
		w = notingWriter{w, r, request}
		if around == nil {
			server.ServeHTTP(w, request)
			return
		}
		around(w, request, server)
	}
}

// notingWriter notes a write before its client can see the answer.
type notingWriter struct {
	http.ResponseWriter
	recorder *Recorder
	request  *http.Request
}

func (w notingWriter) WriteHeader(status int) {
	w.recorder.mu.Lock()
	defer w.recorder.mu.Unlock()
	w.recorder.writes = append(w.recorder.writes, Request{w.request.Method, w.request.URL.RequestURI(), status})
	w.ResponseWriter.WriteHeader(status)
}
