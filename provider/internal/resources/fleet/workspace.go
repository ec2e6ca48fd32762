package fleet

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// WorkspaceArgs declares a Fleet workspace.
type WorkspaceArgs struct {
	// Name is the name of the workspace, and of the namespace that Rancher makes for it.
	Name            string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	engine.Metadata `wire:"metadata"`
}

type workspaceOp = engine.Op[WorkspaceArgs, WorkspaceArgs]

// FleetWorkspace is a home for clusters, and for the Git repositories that Fleet deploys to them. Deleting it deletes
// what it holds.
var FleetWorkspace = engine.Resource[WorkspaceArgs, WorkspaceArgs]{
	Name: "FleetWorkspace",
	ID:   "{name}",
	API: func(_ string, workspace WorkspaceArgs) engine.API {
		return *engine.Management("FleetWorkspace", workspace.Name)
	},
	Lookup: engine.By("name"),
	Finish: awaitNamespace,
	Delete: deleteWorkspace,
}

func (w WorkspaceArgs) namespace() engine.Kube {
	return engine.Kube{APIVersion: "v1", Kind: "Namespace", Name: w.Name}
}

// ownsNamespace is false for a workspace that Rancher made round a namespace that was there before.
func (w WorkspaceArgs) ownsNamespace() bool {
	return w.Annotations["provisioning.cattle.io/managed"] != "false"
}

func awaitNamespace(ctx context.Context, op *workspaceOp) error {
	if op.Phase != engine.Creating || !op.State.ownsNamespace() {
		return nil
	}
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		_, err := op.Client.Get(ctx, op.State.namespace().ObjectPath())
		switch {
		case rancher.IsNotFound(err):
			return await.Pending("waiting for the workspace's namespace"), nil
		case rancher.IsForbidden(err):
			return await.Done, nil // a workspace's owner need not be allowed to read namespaces
		}
		return await.Done, err
	})
}

// deleteWorkspace waits for the namespace too, since Rancher refuses a workspace whose name a namespace has.
func deleteWorkspace(ctx context.Context, op *workspaceOp) error {
	if err := op.Remove(ctx); err != nil || !op.Stored().ownsNamespace() {
		return err
	}
	return op.AwaitGone(ctx, op.State.namespace())
}
