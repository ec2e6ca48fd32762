package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// StateFormat counts the changes to what the engine itself keeps in state. Each has a baseline in compat/testdata.
const StateFormat = 2

// identityKey holds, in outputs, which object on which Rancher a resource stands for. State that lacks it gains it
// in the next refresh or update. It is one JSON text, since Pulumi's protocol costs CPU time for each value.
const identityKey = "__identity"

const howToReidentify = "run `RANCHER_REIDENTIFY=true pulumi refresh` once"

// identity is the record under identityKey. Whatever is empty is not known, and is not compared.
type identity struct {
	installation
	UID string `json:"uid,omitempty"`
	// Owner is the mark that the resource put on an object which it took over.
	Owner string `json:"owner,omitempty"`
	// Filled fingerprints the values that Rancher gave a new object by itself.
	Filled map[string]string `json:"filled,omitempty"`
}

func identityIn(state property.Map) (record identity) {
	if text := state.Get(identityKey); text.IsString() {
		_ = json.Unmarshal([]byte(text.AsString()), &record) // we wrote it
	}
	return record
}

// identified adds to outputs what the operation has learnt of its object. It never forgets or overwrites.
func (v *Subject) identified(outputs property.Map) property.Map {
	record := v.identity
	if v.server.Installation != "" && record.Installation == "" {
		record.installation = v.server
	}
	if v.isRestored() && record.UID == v.seenUID {
		record.installation = v.server // the restore has left this object as it was
	}
	text, _ := json.Marshal(record) // it holds only texts
	return outputs.Set(identityKey, property.New(string(text)))
}

// noteUID records the object that has just been seen. One that Rancher makes again by itself, or that
// belongs to another resource, has no identity to keep.
func (v *Subject) noteUID(object rancher.Object) {
	uid := object.UID()
	if kube, isKube := v.API().(Kube); isKube && kube.Birth != "" {
		uid = object.String(strings.Split(kube.Birth, ".")...)
	}
	if uid != "" && v.resource.TakesOver != Always && !v.resource.sharesObject() {
		v.seenUID, v.identity.UID = uid, cmp.Or(v.identity.UID, uid)
	}
}

// errMadeAgain is an object that has the name of ours, and is not ours.
var errMadeAgain = errors.New("was deleted, and another has been made under its name")

// verifyObject fails if the object that was last seen is not the one that state records.
func (v *Subject) verifyObject() error {
	switch {
	case v.seenUID == "" || v.seenUID == v.identity.UID:
		return nil
	case v.isRestored():
		return fmt.Errorf("this Rancher has been restored from a backup, which gave the %s %s a new UID. To go on with the restored objects, %s",
			v.resource.Name, v.ID, howToReidentify)
	}
	return fmt.Errorf("the %s %s %w. To manage the new one, %s", v.resource.Name, v.ID, errMadeAgain, howToReidentify)
}

// peek reads the object without making it the operation's own. It is nil if it is gone, or cannot be seen.
func (v *Subject) peek(ctx context.Context) (object rancher.Object, gone bool, err error) {
	err = v.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		object, err = v.Client.Get(ctx, v.API().ObjectPath())
		return err
	}))
	if gone = v.isGone(err); gone || rancher.IsHidden(err) {
		return nil, gone, nil
	}
	v.noteUID(object)
	return object, false, cmp.Or(err, v.verifyObject())
}

// verifyBeforeUpdate does for a resource's own Update step what Fetch does for Patch. Names that Rancher picks
// are never used twice.
func (op *operation) verifyBeforeUpdate(ctx context.Context) error {
	if _, isNamedByUs := op.API().(Kube); op.resource.steps.Update == nil || !isNamedByUs || op.identity.UID == "" {
		return nil
	}
	_, gone, err := op.peek(ctx)
	if gone {
		op.identity.UID = "" // the step may make it anew
	}
	return err
}
