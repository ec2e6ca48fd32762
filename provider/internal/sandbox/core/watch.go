package core

import (
	"cmp"
	"encoding/json"
	"net/http"
	"sort"
	"strconv"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// watch streams a collection's changes until the client leaves, the time is up or the agent disconnects.
func (c *Call) watch(r kinds.Ref, selected func(object) bool) (Answer, error) {
	matches := func(o object) bool { return selected(o) && (r.Namespace == "" || tree.NamespaceOf(o) == r.Namespace) }
	t := c.table(r)
	after, _ := strconv.ParseInt(c.Query.Get("resourceVersion"), 10, 64)
	var pending []object
	if initial := c.Query.Get("sendInitialEvents") == "true"; initial || after == 0 {
		after = c.revision
		for _, o := range c.Where(r, matches) {
			pending = append(pending, object{"type": "ADDED", "object": o})
		}
		if initial {
			pending = append(pending, c.bookmark(r.Kind))
		}
	}
	return Answer{Status: http.StatusOK, ContentType: "application/json", stream: func(w http.ResponseWriter) {
		timeout := time.After(time.Duration(cmp.Or(c.number("timeoutSeconds"), 1800)) * time.Second)
		for {
			var changed chan struct{}
			c.Locked(func() {
				if after < t.forgotten {
					expired := Refuse(410, "Expired", "too old resource version: %d (%d)", after, t.forgotten)
					pending = append(pending, object{"type": "ERROR", "object": expired.kubernetes()})
					return
				}
				pending, after = append(pending, t.since(after, matches)...), c.revision
				if connected(c.Get(kinds.Clusters.Named(r.Cluster))) {
					changed = t.next()
				}
			})
			if !sendEvents(w, pending) || changed == nil {
				return
			}
			pending = nil
			select {
			case <-changed:
			case <-timeout:
				return
			case <-c.Request.Context().Done():
				return
			}
		}
	}}, nil
}

func (c *Call) bookmark(k *kinds.Kind) object {
	return object{"type": "BOOKMARK", "object": object{"apiVersion": k.APIVersion(), "kind": k.Name, "metadata": object{
		"resourceVersion": strconv.FormatInt(c.revision, 10), "annotations": object{"k8s.io/initial-events-end": "true"},
	}}}
}

func sendEvents(w http.ResponseWriter, events []object) bool {
	for _, e := range events {
		if json.NewEncoder(w).Encode(e) != nil {
			return false
		}
	}
	return http.NewResponseController(w).Flush() == nil
}

func (t *table) next() chan struct{} {
	if t.changed == nil {
		t.changed = make(chan struct{})
	}
	return t.changed
}

// since returns the events after a revision, as a watcher with that selector sees them.
func (t *table) since(revision int64, matches func(object) bool) []object {
	var events []object
	first := sort.Search(len(t.events), func(i int) bool { return t.events[i].revision > revision })
	for _, e := range t.events[first:] {
		switch was, is := matches(e.old), !e.erased && matches(e.now); {
		case was && is:
			events = append(events, object{"type": "MODIFIED", "object": e.now})
		case is:
			events = append(events, object{"type": "ADDED", "object": e.now})
		case was:
			events = append(events, object{"type": "DELETED", "object": e.now})
		}
	}
	return events
}

// WakeWatches makes the watches in a cluster look again, so that they end if its agent has gone.
func (s *Server) WakeWatches(cluster string) {
	for key, t := range s.tables {
		if key.cluster == cluster {
			t.wake()
		}
	}
}
