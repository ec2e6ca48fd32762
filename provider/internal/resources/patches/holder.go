package patches

import (
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Holder is a resource in one run. Pulumi deletes the old resource last in a rename, and that must not undo
// what the new one has written.
type Holder struct {
	Session *engine.Session
	ID      string
}

type heldField struct {
	session      *engine.Session
	uid, pointer string
}

// holders maps each heldField to the ID of the resource that has set it last.
var holders sync.Map

func (h Holder) hold(object rancher.Object, pointer string) {
	holders.Store(heldField{h.Session, object.UID(), pointer}, h.ID)
}

// release reports whether the field is the holder's to give back.
func (h Holder) release(object rancher.Object, pointer string) bool {
	field := heldField{h.Session, object.UID(), pointer}
	holders.CompareAndDelete(field, h.ID)
	_, isAnothers := holders.Load(field)
	return !isAnothers
}
