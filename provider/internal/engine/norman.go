package engine

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Norman locates an object in Rancher's own API, /v3.
type Norman struct {
	// Collection is an escaped path, such as "/v3/projects".
	Collection string
	// ID is empty until Rancher has picked it.
	ID string
	// Cluster is the downstream cluster that serves the collection, if one does.
	Cluster string
	// Kube is the same object in Kubernetes. It is watched during a wait, and takes the changes to
	// cattle.io labels and annotations that Norman ignores.
	Kube *Kube
	// SendWhole puts unchanged fields in an update too, for a type whose handler needs them.
	SendWhole bool
	// WholeBlocks does so only within the blocks that change, and Required only for these fields.
	WholeBlocks bool
	Required    []string
	// Maps names, at any depth, the fields that Norman replaces whole, where the tags do not tell.
	Maps []string
	// ClearWithEmpty clears a string with "", for a type that ignores or refuses null.
	ClearWithEmpty bool
}

// CollectionPath implements API.
func (n Norman) CollectionPath() string { return n.Collection }

// ObjectPath implements API.
func (n Norman) ObjectPath() string { return n.Collection + rancher.Path("/%s", n.ID) }

func (n Norman) named() bool                { return n.ID != "" }
func (n Norman) cluster() string            { return n.Cluster }
func (n Norman) watchable() *Kube           { return n.Kube }
func (n Norman) prepare(rancher.Object) API { return n }

func (n Norman) at(object rancher.Object) API {
	n.ID = object.String("id")
	return n
}

// listFilter names only plain identifying fields, so that no credential lands in a URL.
func (Norman) listFilter(wanted rancher.Object) url.Values {
	filter := url.Values{}
	for key := range wanted {
		if value := wanted.String(key); value != "" && (key == "name" || key == "username" || isReference(key)) {
			filter.Set(key, value)
		}
	}
	return filter
}

// isReference reports whether a field or property names another object.
func isReference(name string) bool { return strings.HasSuffix(name, "Id") }

func (Norman) createdAt(object rancher.Object) time.Time { return parseTime(object.String("created")) }

func (Norman) remains(reply rancher.Object) bool { return len(reply) > 0 }

func (n Norman) patch(ctx context.Context, client *rancher.Client, tree *shape.Field, live, desired rancher.Object) (rancher.Object, error) {
	body := n.changes(tree, nil, live, desired)
	for _, key := range n.Required {
		body[key] = desired[key]
	}
	delete(body, "links")
	delete(body, "actions")
	reply, err := client.Put(ctx, n.ObjectPath(), body)
	if err != nil {
		return nil, err
	}
	ignored := ignoredMetadata(live, desired, reply)
	if len(ignored) == 0 {
		return reply, nil
	}
	if n.Kube == nil {
		fields := strings.Join(slices.Sorted(maps.Keys(ignored)), " and ")
		return nil, fmt.Errorf("%s: Rancher does not let keys under cattle.io/ change on this kind of object", fields)
	}
	if _, err := client.Patch(ctx, n.Kube.ObjectPath(), map[string]any{"metadata": ignored}); err != nil {
		return nil, err
	}
	return client.Get(ctx, n.ObjectPath())
}

// changes builds the body of a PUT. Norman merges objects at every depth, and replaces maps and lists.
func (n Norman) changes(tree *shape.Field, path []string, live, desired map[string]any) map[string]any {
	body := map[string]any{}
	for key, value := range desired {
		before, wasObject := live[key].(map[string]any)
		after, isObject := value.(map[string]any)
		switch keyPath := append(slices.Clip(path), key); {
		case !n.SendWhole && reflect.DeepEqual(live[key], value):
		case wasObject && isObject && !n.mapAt(tree, keyPath):
			block := n
			block.SendWhole = n.SendWhole || n.WholeBlocks
			body[key] = block.changes(tree, keyPath, before, after)
		default:
			body[key] = value
		}
	}
	for key, was := range live {
		if _, kept := desired[key]; !kept && was != nil {
			body[key] = n.cleared(was, n.mapAt(tree, append(slices.Clip(path), key)))
		}
	}
	return body
}

func (n Norman) mapAt(tree *shape.Field, path []string) bool {
	if n.Maps != nil {
		return slices.Contains(n.Maps, path[len(path)-1])
	}
	return tree.MapAt(path)
}

// cleared is the value that removes a field. Norman ignores null on booleans and on labels.
func (n Norman) cleared(was any, isMap bool) any {
	_, isBool := was.(bool)
	_, isString := was.(string)
	switch {
	case isBool:
		return false
	case isMap:
		return map[string]any{}
	case isString && n.ClearWithEmpty:
		return ""
	}
	return nil
}

// ignoredMetadata is the merge patch for the changes to reserved keys that a PUT did not make.
func ignoredMetadata(live, desired, reply rancher.Object) rancher.Object {
	ignored := rancher.Object{}
	for _, field := range []string{"labels", "annotations"} {
		for _, keys := range []rancher.Object{live.Map(field), desired.Map(field)} {
			for key := range keys {
				wanted := desired.Get(field, key)
				differs := func(o rancher.Object) bool { return !reflect.DeepEqual(o.Get(field, key), wanted) }
				if strings.Contains(key, "cattle.io/") && differs(live) && differs(reply) {
					ignored.Set(wanted, field, key)
				}
			}
		}
	}
	return ignored
}
