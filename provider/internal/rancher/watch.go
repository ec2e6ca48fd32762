package rancher

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	// watchLifetime bounds how long a connection that died silently passes as live.
	watchLifetime = 5 * time.Minute
	// steadyWatch is how long a stream must last for its end not to count as a failure.
	steadyWatch = 10 * time.Second
	// After watchAttempts failures in a row, subscribers are left to poll for watchPause.
	watchAttempts = 5
	watchPause    = time.Minute
	// metadataOnly spares us the objects, and the contents of other people's secrets.
	metadataOnly = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1, application/json"
)

// watcher feeds a stream from Kubernetes.
type watcher struct {
	client *Client
	path   string
	stream *stream
	resume string // the resource version to go on from
}

type event struct {
	Type   string `json:"type"`
	Object struct {
		Metadata struct {
			Name            string `json:"name"`
			ResourceVersion string `json:"resourceVersion"`
		} `json:"metadata"`
	} `json:"object"`
}

func (w *watcher) run(ctx context.Context) {
	for failures := 0; ; {
		start := time.Now()
		status := w.connect(ctx)
		w.stream.setLive(false)
		if status == http.StatusForbidden {
			w.stream.forbidden.Store(true)
			return
		}
		if failures++; status == http.StatusOK && time.Since(start) >= steadyWatch {
			failures = 0
		}
		pause := firstRetry << failures
		if failures == watchAttempts {
			pause, failures = watchPause, 0
		}
		if !sleep(ctx, pause) {
			return
		}
	}
}

// connect follows one connection to its end, and returns its status, or 0 if there was no reply.
func (w *watcher) connect(ctx context.Context) int {
	ctx, cancel := context.WithTimeout(ctx, watchLifetime+steadyWatch)
	defer cancel()
	req, err := w.request(ctx)
	if err != nil {
		return 0
	}
	reply, err := w.client.server.transport.RoundTrip(req)
	if err != nil {
		return 0
	}
	defer func() { _ = reply.Body.Close() }()
	switch reply.StatusCode {
	case http.StatusOK:
		w.stream.setLive(true)
		w.read(reply.Body)
	case http.StatusGone:
		w.resume = ""
	}
	return reply.StatusCode
}

func (w *watcher) request(ctx context.Context) (*http.Request, error) {
	path, err := checkPath(Query(w.path, url.Values{
		"watch":               {"true"},
		"allowWatchBookmarks": {"true"},
		"timeoutSeconds":      {strconv.Itoa(int(watchLifetime.Seconds()))},
		// "0" starts wherever the server's cache is. Asking for the latest fails while that lags.
		"resourceVersion": {cmp.Or(w.resume, "0")},
	}))
	if err != nil {
		return nil, err
	}
	token, err := w.client.Token(ctx)
	if err != nil {
		return nil, err
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, w.client.URL()+path, http.NoBody)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Authorization", "Bearer "+token)
	w.client.server.dress(req)
	req.Header.Set("Accept", metadataOnly)
	return req, nil
}

func (w *watcher) read(body io.Reader) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, MaxReplyBytes)
	for lines.Scan() {
		var e event
		if json.Unmarshal(lines.Bytes(), &e) != nil {
			return
		}
		metadata := e.Object.Metadata
		switch e.Type {
		case "ADDED":
			// The opening events come in no order, so they are no place to resume from.
			w.stream.deliver(metadata.Name, false)
		case "MODIFIED", "DELETED":
			w.resume = metadata.ResourceVersion
			w.stream.deliver(metadata.Name, e.Type == "DELETED")
		case "BOOKMARK":
			w.resume = metadata.ResourceVersion
		default:
			w.resume = ""
			return
		}
	}
}
