package rancher

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"sync/atomic"
	"time"
)

const (
	// MaxReplyBytes is the largest reply, page or watch event that is read, after decompression.
	MaxReplyBytes = 64 << 20
	maxErrorBytes = 1 << 20
)

// send goes straight to the transport, so no redirect is ever followed. It returns a whole, successful reply.
func (s *server) send(ctx context.Context, req *request) ([]byte, error) {
	var connected atomic.Bool
	outgoing, err := s.newRequest(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	}), *req)
	if err != nil {
		return nil, err
	}
	reply, err := s.transport.RoundTrip(outgoing)
	if err != nil {
		return nil, explainTransport(err, outgoing.URL.Host, connected.Load())
	}
	defer func(body io.Closer) { _ = body.Close() }(reply.Body)
	req.outcome.status = reply.StatusCode
	if reply.Header.Get("Date") != "" {
		s.skew.Store(int64(clockSkew(reply.Header)))
	}
	return readReply(reply, outgoing.URL.Host)
}

func (s *server) newRequest(ctx context.Context, req request) (*http.Request, error) {
	var body []byte
	if req.method == http.MethodPost {
		body = []byte("{}") // Norman decodes the body of an action that takes no input too
	}
	if req.body != nil {
		var err error
		if body, err = json.Marshal(req.body); err != nil {
			return nil, err
		}
	}
	outgoing, err := http.NewRequestWithContext(ctx, req.method, s.config.URL+req.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	outgoing.Header.Set("User-Agent", s.config.UserAgent)
	outgoing.Header.Set("Accept", "application/json, */*")
	if req.token != "" {
		outgoing.Header.Set("Authorization", "Bearer "+req.token)
	}
	switch {
	case req.method == http.MethodPatch:
		outgoing.Header.Set("Content-Type", "application/merge-patch+json")
	case body != nil:
		outgoing.Header.Set("Content-Type", "application/json")
	}
	return outgoing, nil
}

func readReply(reply *http.Response, host string) ([]byte, error) {
	if reply.StatusCode >= http.StatusMultipleChoices {
		// Only the body tells a missing object from a missing type, or a conflict from a name that is taken.
		body, err := io.ReadAll(io.LimitReader(reply.Body, maxErrorBytes))
		if err != nil && reply.StatusCode != http.StatusTooManyRequests {
			return nil, explainTransport(err, host, true)
		}
		return nil, explainReply(reply.StatusCode, reply.Header, body)
	}
	body, err := io.ReadAll(io.LimitReader(reply.Body, MaxReplyBytes+1))
	if err != nil {
		return nil, explainTransport(err, host, true)
	}
	if len(body) > MaxReplyBytes {
		return nil, &Error{mayHaveRun: true, Message: fmt.Sprintf("the reply is over the limit of %d MiB", MaxReplyBytes>>20)}
	}
	return body, nil
}

// clockSkew is how far the clock that dated a reply is ahead of ours.
func clockSkew(header http.Header) time.Duration {
	date, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		return 0
	}
	// The header has whole seconds, so a smaller difference is no evidence.
	return time.Until(date).Truncate(time.Second)
}
