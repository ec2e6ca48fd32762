package rancher

import "regexp"

// mostNamespaces is how many streams one kind may have before the next is for all namespaces. Each takes a
// connection, and each project's bindings are in a namespace of their own.
const mostNamespaces = 4

// topic is what a stream watches.
type topic struct {
	path  string
	only  string // one object's name, for a user who may not watch the collection
	whole bool   // objects rather than their metadata
	wide  bool   // every namespace, so that names alone do not tell objects apart
}

var namespacedCollection = regexp.MustCompile(`^(.*)/namespaces/([^/]+)(/[^/]+)$`)

// widened returns the topic for all namespaces, and the namespace that this one is for. It has none for whole
// objects, since those of others may be large or secret.
func (t topic) widened() (wide topic, namespace string) {
	parts := namespacedCollection.FindStringSubmatch(t.path)
	if parts == nil || t.whole || t.only != "" {
		return topic{}, ""
	}
	return topic{path: parts[1] + parts[3], wide: true}, parts[2]
}

// key is what a stream knows an object by.
func (t topic) key(namespace, name string) string {
	if t.wide {
		return namespace + "/" + name
	}
	return name
}

// topicFor picks the stream that serves a subscription, and the object's key there.
func (w *watches) topicFor(subscription *Subscription) (t topic, key string) {
	t = subscription.wanted
	own := w.streams[t]
	if wide, namespace := t.widened(); own == nil && namespace != "" && w.prefers(wide) {
		return wide, wide.key(namespace, subscription.name)
	}
	if own != nil && own.forbidden {
		t.only = subscription.name
	}
	return t, subscription.name
}

// prefers reports whether a stream for all namespaces should take the place of one more for a single one.
func (w *watches) prefers(wide topic) bool {
	if shared := w.streams[wide]; shared != nil {
		return !shared.forbidden
	}
	within := 0
	for t := range w.streams {
		if other, _ := t.widened(); other == wide {
			within++
		}
	}
	return within >= mostNamespaces
}
