package core

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

const (
	maxRequestBytes = 16 << 20
	minGzipBytes    = 2048
)

// Answer is an answer. The zero reply drops the connection.
type Answer struct {
	Status      int
	Body        any // A string is sent as text, anything else as JSON.
	ContentType string
	header      http.Header
	stream      func(w http.ResponseWriter) // Runs without the server's lock.
	truncated   bool
}

// OK answers 200.
func OK(body any) (Answer, error) { return Answer{Status: http.StatusOK, Body: body}, nil }

// Created answers 201.
func Created(body any) (Answer, error) { return Answer{Status: http.StatusCreated, Body: body}, nil }
func noContent() (Answer, error)       { return Answer{Status: http.StatusNoContent}, nil }

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	c := s.newCall(r, body)
	if c.Path[0] == "sandbox" {
		s.send(w, r, c.control())
		return
	}
	request := Request{Method: r.Method, Path: r.URL.RequestURI(), Body: string(body)}
	logStatus := s.traffic.record(request)
	time.Sleep(s.Options.Latency)
	answer := s.traffic.faultFor(request).answer(c)
	logStatus(answer.Status)
	s.send(w, r, answer)
}

func (r Answer) encoded() (body []byte, contentType string) {
	switch b := r.Body.(type) {
	case nil:
		return nil, r.ContentType
	case string:
		return []byte(b), cmp.Or(r.ContentType, "text/plain; charset=utf-8")
	default:
		return []byte(tree.ToJSON(b)), cmp.Or(r.ContentType, "application/json")
	}
}

func (s *Server) send(w http.ResponseWriter, request *http.Request, r Answer) {
	if r.Status == 0 {
		panic(http.ErrAbortHandler)
	}
	maps.Copy(w.Header(), r.header)
	body, contentType := r.encoded()
	if contentType != "" {
		w.Header().Set("Content-Type", contentType)
	}
	if r.stream != nil && !r.truncated {
		r.stream(w)
		return
	}
	if len(body) >= minGzipBytes && strings.Contains(request.Header.Get("Accept-Encoding"), "gzip") {
		w.Header().Set("Content-Encoding", "gzip")
		if s.Options.InMemory {
			body = gzipWith(framingWriters, body) // Bytes cost nothing there, and making them fewer does.
		} else {
			body = Compress(body)
		}
	}
	if r.truncated {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)+1))
		w.WriteHeader(r.Status)
		_, _ = w.Write(body[:len(body)/2])
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(r.Status)
	_, _ = w.Write(body)
}

var packingWriters, framingWriters = gzipWriters(gzip.BestSpeed), gzipWriters(gzip.NoCompression)

func gzipWriters(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		w, _ := gzip.NewWriterLevel(nil, level)
		return w
	}}
}

// Compress gzips data.
func Compress(data []byte) []byte { return gzipWith(packingWriters, data) }

func gzipWith(writers *sync.Pool, data []byte) []byte {
	var packed bytes.Buffer
	w, _ := writers.Get().(*gzip.Writer)
	defer writers.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}
