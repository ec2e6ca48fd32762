package main

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"sync"
)

// watches holds, by path, what opens each watch once. gone holds, by UID, a channel that is closed on deletion.
var watches, gone sync.Map

// watchDeletions returns once the one watch on a kind is open. It lasts as long as the plugin.
func watchDeletions(ctx context.Context, path string) error {
	start, _ := watches.LoadOrStore(path, sync.OnceValue(func() error {
		stream, err := open(context.WithoutCancel(ctx), http.MethodGet, path+"?watch=true&resourceVersion=0", nil)
		if err == nil {
			go noteDeletions(json.NewDecoder(stream))
		}
		return err
	}))
	return start.(func() error)()
}

func noteDeletions(events *json.Decoder) {
	for {
		var event struct {
			Type   string
			Object reply
		}
		if err := events.Decode(&event); err != nil {
			log.Fatal("a watch has ended: ", err)
		}
		if event.Type == "DELETED" {
			close(deletionOf(event.Object.Metadata.UID))
		}
	}
}

func deletionOf(uid string) chan struct{} {
	deleted, _ := gone.LoadOrStore(uid, make(chan struct{}))
	return deleted.(chan struct{})
}
