package core

import (
	"strconv"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

// Stored is an object as the sandbox keeps it, whichever API shows it.
type Stored struct {
	// Resource is the Kubernetes resource, such as "projects.management.cattle.io".
	Resource, Name string
	// Revision is the server's [Controls.Revision] after the object's last change.
	Revision int64
	// Object must not be changed.
	Object map[string]any

	at kinds.Ref
}

// Revision counts the changes to stored objects.
func (c Controls) Revision() (revision int64) {
	c.server.Locked(func() { revision = c.server.revision })
	return revision
}

// Stored returns every object, in no order.
func (c Controls) Stored() (all []Stored) {
	c.server.Locked(func() {
		all = make([]Stored, 0, c.server.revision) // Each object took a revision.
		for key, t := range c.server.tables {
			resource := key.kind.Resource()
			for namespace, objects := range t.objects {
				for name, o := range objects {
					revision, _ := strconv.ParseInt(tree.Str(o, "metadata.resourceVersion"), 10, 64) // publish wrote it
					all = append(all, Stored{resource, name, revision, o, key.kind.At(namespace, name).In(key.cluster)})
				}
			}
		}
	})
	return all
}

// Current returns an object as it is now, or nil if it is gone.
func (c Controls) Current(target Stored) (o map[string]any) {
	c.server.Locked(func() { o = c.server.Get(target.at) })
	return o
}

// Edit applies a JSON merge patch to an object, past the webhook. Its controller follows.
func (c Controls) Edit(target Stored, patch string) {
	c.server.Locked(func() {
		if old := c.server.Get(target.at); old != nil {
			c.server.Commit(&Write{Ref: target.at, Old: old, Obj: tree.MergePatch(tree.Clone(old), tree.FromJSON(patch))})
		}
	})
}
