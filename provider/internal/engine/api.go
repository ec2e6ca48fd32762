package engine

import (
	"context"
	"net/url"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// API is where an object lives, and how it is written there: a Kube or a Norman.
type API interface {
	// CollectionPath is where objects are listed and created.
	CollectionPath() string
	// ObjectPath is the object's own path.
	ObjectPath() string

	// named reports whether the object's own path is known.
	named() bool
	// cluster is the downstream cluster that serves the object, if one does.
	cluster() string
	// watchable is the Kubernetes object whose events tell of changes, or nil.
	watchable() *Kube
	// prepare completes a new object, and returns where it will be.
	prepare(object rancher.Object) API
	// at returns where a listed or created object is.
	at(object rancher.Object) API
	// listFilter narrows a list by the wire fields that the server can filter on.
	listFilter(wanted rancher.Object) url.Values
	patch(ctx context.Context, client *rancher.Client, tree *shape.Field, live, desired rancher.Object) (rancher.Object, error)
	createdAt(object rancher.Object) time.Time
	// remains reports whether the reply to a DELETE shows an object that is still being removed.
	remains(reply rancher.Object) bool
}

func parseTime(text string) time.Time {
	parsed, _ := time.Parse(time.RFC3339, text) // an object without a time counts as old
	return parsed
}
