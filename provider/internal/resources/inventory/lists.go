package inventory

import (
	"cmp"
	"context"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// lists holds the collections that one survey has read. Many of its listings share one: each project's namespaces
// are in the cluster's, and three kinds of secret lie side by side.
type lists struct {
	client *rancher.Client
	byPath sync.Map // to a func() ([]rancher.Object, error)
}

// of returns a whole collection, which must not be changed. A filter in the path is dropped: a search compares by itself.
func (l *lists) of(ctx context.Context, path string) ([]rancher.Object, error) {
	path, _, _ = strings.Cut(path, "?")
	list, _ := l.byPath.LoadOrStore(strings.ToLower(path), sync.OnceValues(func() ([]rancher.Object, error) { return l.client.List(ctx, path) }))
	return list.(func() ([]rancher.Object, error))()
}

// at returns a context in which searches of a place use these lists.
func (l *lists) at(ctx context.Context, where place) context.Context {
	session := &engine.Session{Secrets: engine.SessionOf(ctx).Secrets}
	session.Connect(l.client)
	session.Client = placeReader{l.client, l, where}
	return engine.WithSession(ctx, session)
}

// placeReader gives a search its own copy of a list.
type placeReader struct {
	rancher.Reader
	lists *lists
	place place
}

func (r placeReader) List(ctx context.Context, path string) (copies []rancher.Object, err error) {
	objects, err := r.lists.of(ctx, path)
	for _, object := range objects {
		if !r.place.excludes(object) {
			copies = append(copies, object.Clone())
		}
	}
	return copies, err
}

// excludes tells an object of another project or cluster at a glance, so that each is decoded once and not for every place.
func (p place) excludes(object rancher.Object) bool {
	differs := func(name, value string) bool { return p.address[name] != "" && value != "" && value != p.address[name] }
	return differs("projectId", cmp.Or(object.String("projectId"), projects.ProjectOf(object))) || differs("clusterId", object.String("clusterId"))
}
