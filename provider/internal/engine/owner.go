package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ownerAnnotation marks an object that a resource has taken over. Pulumi deletes the old resource last in a rename
// or a forced replacement, perhaps in a later run or another stack, and that must leave the object to the new one.
const ownerAnnotation = "rancher2.pulumi.com/owner"

func ownerOf(object rancher.Object) string {
	return cmp.Or(object.String("metadata", "annotations", ownerAnnotation), object.String("annotations", ownerAnnotation))
}

// withoutOwner keeps the mark out of outputs, and so out of diffs and imported programs.
func withoutOwner(observed property.Map) property.Map {
	if annotations := observed.Get("annotations"); annotations.IsMap() {
		return observed.Set("annotations", property.New(annotations.AsMap().Delete(ownerAnnotation)))
	}
	return observed
}

// becomeOwner marks an object that has just been taken over.
func (op *operation) becomeOwner(ctx context.Context) error {
	op.identity.Owner = rand.Text()
	op.Session.owners.Store(op.API().ObjectPath()+op.Live.UID(), op.identity.Owner)
	return op.writeOwner(ctx, op.identity.Owner)
}

// remark finishes a takeover that was cut short before its mark.
func (op *operation) remark(ctx context.Context) error {
	if !op.Resumes || op.identity.Owner == "" || ownerOf(op.Live) == op.identity.Owner {
		return nil
	}
	return op.writeOwner(ctx, op.identity.Owner)
}

// writeOwner sets the mark, or with nil removes it. Where Rancher refuses that, only this run knows of the takeover.
func (op *operation) writeOwner(ctx context.Context, owner any) error {
	patch := rancher.Object{}
	patch.Set(owner, "metadata", "annotations", ownerAnnotation)
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Patch(ctx, op.API().watchable().ObjectPath(), patch)
		if status := rancher.StatusOf(err); status/100 == 4 && status != http.StatusTooManyRequests && !rancher.IsConflict(err) {
			return nil
		}
		return err
	}))
}

// isPassedOn reports whether another resource has taken the object over.
func (v *Subject) isPassedOn(object rancher.Object) bool {
	inThisRun, taken := v.Session.owners.Load(v.API().ObjectPath() + object.UID())
	return taken && inThisRun != v.identity.Owner || ownerOf(object) != "" && ownerOf(object) != v.identity.Owner
}
