package drivers

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// activeWhenShipped lists the node drivers that a new Rancher has active.
var activeWhenShipped = []string{"amazonec2", "azure", "digitalocean", "harvester", "linode", "vmwarevsphere"}

// isShipped reports whether a node or cluster driver came with Rancher, so that it must never be deleted.
// One that a user added through Kubernetes counts too, which errs on the safe side.
func isShipped(driver rancher.Object) bool { return driver.String("creatorId") == "" }

// deleteDriver deletes a node or cluster driver, or only takes back what was declared if Rancher ships with it.
func deleteDriver[A, S any](ctx context.Context, op *engine.Op[A, S]) error {
	if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil {
		return err
	}
	if isShipped(op.Live) {
		return op.Clear(ctx)
	}
	return op.Remove(ctx)
}

// resetShipped is the ToWire step of a node or cluster driver. In a delete it puts back what Rancher itself
// gave the driver, which an import has made the program's.
func resetShipped[A, S any](v *engine.View[A, S], driver rancher.Object) error {
	if v.Phase != engine.Deleting {
		return nil
	}
	driver["active"] = slices.Contains(activeWhenShipped, v.Live.String("id")) || v.Live.Bool("builtIn")
	for _, path := range [][]string{
		{"name"}, {"builtin"}, {"builtIn"}, {"url"}, {"checksum"}, {"uiUrl"}, {"whitelistDomains"},
		{"annotations", "publicCredentialFields"}, {"annotations", "privateCredentialFields"}, {"annotations", "optionalCredentialFields"},
		{"annotations", "passwordFields"}, {"annotations", "defaults"}, {"annotations", "io.cattle.nodedriver/ui-field-hints"},
	} {
		if value := v.Live.Get(path...); value != nil {
			driver.Set(value, path...)
		}
	}
	return nil
}
