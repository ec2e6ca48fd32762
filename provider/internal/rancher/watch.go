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

	"k8s.io/apimachinery/pkg/fields"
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
	metadataList = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1, application/json"
)

// watcher feeds a stream from Kubernetes.
type watcher struct {
	watches *watches
	stream  *stream
	resume  string // the resource version to go on from
}

type event struct {
	Type   string          `json:"type"`
	Object json.RawMessage `json:"object"`
}

type identity struct {
	// Code is the status of an ERROR event.
	Code     any `json:"code"`
	Metadata struct {
		Name            string `json:"name"`
		Namespace       string `json:"namespace"`
		UID             string `json:"uid"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
}

func (w *watcher) run(ctx context.Context) {
	for failures := 0; ; {
		start := time.Now()
		status := w.connect(ctx)
		if status == http.StatusForbidden {
			w.watches.locked(func() { w.watches.forbid(w.stream) })
			return
		}
		w.watches.locked(func() { w.stream.setLive(false) })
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
	if w.resume == "" && w.watches.listFirst.Load() {
		if status := w.list(ctx); status != http.StatusOK {
			return status
		}
	}
	accept := metadataOnly
	if w.stream.whole {
		accept = ""
	}
	reply, err := w.get(ctx, accept, url.Values{
		"watch":               {"true"},
		"allowWatchBookmarks": {"true"},
		"timeoutSeconds":      {strconv.Itoa(int(watchLifetime.Seconds()))},
	})
	if err != nil {
		return 0
	}
	defer func() { _ = reply.Body.Close() }()
	switch reply.StatusCode {
	case http.StatusOK:
		w.watches.locked(func() {
			if w.resume == "" {
				clear(w.stream.latest) // What went in the meantime has no event.
			}
			w.stream.setLive(true)
		})
		w.read(reply.Body)
	case http.StatusGone:
		w.resume = ""
	}
	return reply.StatusCode
}

// list stands in for a watch's opening events, and finds the version to watch from. It returns as connect does.
func (w *watcher) list(ctx context.Context) int {
	reply, err := w.get(ctx, metadataList, url.Values{})
	if err != nil {
		return 0
	}
	defer func() { _ = reply.Body.Close() }()
	if reply.StatusCode != http.StatusOK {
		return reply.StatusCode
	}
	var list struct {
		identity
		Items []identity `json:"items"`
	}
	if json.NewDecoder(io.LimitReader(reply.Body, MaxReplyBytes)).Decode(&list) != nil {
		return 0
	}
	w.resume = list.Metadata.ResourceVersion
	w.watches.locked(func() {
		clear(w.stream.latest)
		for _, item := range list.Items {
			w.stream.deliver(item, false, nil)
		}
	})
	return http.StatusOK
}

func (w *watcher) get(ctx context.Context, accept string, query url.Values) (*http.Response, error) {
	// "0" starts wherever the server's cache is. Asking for the latest fails while that lags.
	query.Set("resourceVersion", cmp.Or(w.resume, "0"))
	if w.stream.only != "" {
		query.Set("fieldSelector", "metadata.name="+fields.EscapeValue(w.stream.only))
	}
	path, err := checkPath(Query(w.stream.path, query))
	if err != nil {
		return nil, err
	}
	token, err := w.stream.client.Token(ctx)
	if err != nil {
		return nil, err
	}
	req, err := w.stream.client.server.newRequest(ctx, request{method: http.MethodGet, path: path, token: token})
	if err != nil {
		return nil, err
	}
	if accept != "" {
		req.Header.Set("Accept", accept)
	}
	return w.stream.client.server.transport.RoundTrip(req)
}

func (w *watcher) read(body io.Reader) {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, MaxReplyBytes)
	for lines.Scan() {
		var e event
		var object identity
		if json.Unmarshal(lines.Bytes(), &e) != nil || json.Unmarshal(e.Object, &object) != nil {
			return
		}
		metadata := object.Metadata
		switch e.Type {
		case "ADDED":
			// The opening events come in no order, so they are no place to resume from.
		case "MODIFIED", "DELETED":
			w.resume = metadata.ResourceVersion
		case "BOOKMARK":
			w.resume = metadata.ResourceVersion
			continue
		default:
			if w.resume == "" && object.Code == float64(http.StatusInternalServerError) {
				w.watches.listFirst.Store(true)
			}
			w.resume = ""
			return
		}
		w.watches.locked(func() { w.stream.deliver(object, e.Type == "DELETED", e.Object) })
	}
}
