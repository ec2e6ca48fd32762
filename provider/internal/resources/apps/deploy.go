package apps

import (
	"context"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// installApp and upgradeApp only start Helm, and finishApp waits for it. So whatever becomes of the
// operation, state has the release and the inputs that it was given, and the next run resumes.
func installApp(ctx context.Context, op *appOp) error {
	known, err := awaitIdle(ctx, op)
	if err != nil {
		return err
	}
	// A user gets rights in a namespace only once it exists.
	if err := findRelease(ctx, op, rancher.IsForbidden); err != nil {
		return err
	}
	// Rancher would upgrade somebody else's release, if the chart has a CRD chart.
	if op.Live != nil {
		defer func() { op.ID = "" }()
		return fmt.Errorf("the release %s already exists\nTo manage the existing one, run: pulumi import %s %[1]s %[3]s",
			op.Args.Name, engine.Token("AppV2"), engine.ShellQuote(op.ID))
	}
	if err := placeNamespace(ctx, op); err != nil {
		return err
	}
	return deploy(ctx, op, known)
}

func upgradeApp(ctx context.Context, op *appOp) error {
	op.State.OperationName = ""
	known, err := awaitIdle(ctx, op)
	if err != nil {
		return err
	}
	if err := findRelease(ctx, op); err != nil {
		return err
	}
	if err := placeNamespace(ctx, op); err != nil {
		return err
	}
	return deploy(ctx, op, known)
}

// findRelease reads the release into op.Live, which stays nil if there is none.
func findRelease(ctx context.Context, op *appOp, alsoAbsent ...func(error) bool) error {
	op.State.Revision = 0
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		err := getApp(ctx, op.View)
		if slices.ContainsFunc(append(alsoAbsent, rancher.IsNotFound), func(absent func(error) bool) bool { return absent(err) }) {
			return nil
		}
		return err
	}))
}

// isCurrent reports whether the release is deployed as the program declares it.
func isCurrent(op *appOp) bool {
	release, app := op.Live.Map("release"), op.Args
	sameRegistry := release.String("registry") == app.SystemDefaultRegistry
	if op.Input("systemDefaultRegistry").IsNull() {
		// An interrupted run may have taken the dropped registry out already.
		sameRegistry = !op.Dropped("systemDefaultRegistry") || release.String("registry") != op.OldArgs.SystemDefaultRegistry
	}
	wanted, live := wantedValues(op), release.Map("values")
	return release.String("status") == deployed && release.String("repoName") == app.RepoName && release.String("chartName") == app.ChartName &&
		(app.ChartVersion == "" || release.String("chartVersion") == app.ChartVersion) &&
		sameRegistry && (len(wanted)+len(live) == 0 || reflect.DeepEqual(wanted, live))
}

// wantedValues are the program's, whole. A program that has never declared any leaves them as they are.
func wantedValues(op *appOp) rancher.Object {
	if op.Args.values() == nil && op.OldArgs.values() == nil {
		return op.Live.Map("release", "values")
	}
	return op.Args.values()
}

// deploy starts an install or an upgrade, unless there is nothing for Helm to do.
func deploy(ctx context.Context, op *appOp, known []string) error {
	if op.Live != nil && isCurrent(op) {
		return nil
	}
	request, err := helmRequest(ctx, op)
	if err != nil {
		return err
	}
	action := "install"
	if op.Live != nil {
		action = "upgrade"
		request["install"], request["force"], request["cleanupOnFail"] = true, op.Args.ForceUpgrade, op.Args.CleanupOnFail
	} else {
		request["projectId"] = op.Args.ProjectID
	}
	return start(ctx, op, repoPath(op.Args.ClusterID, op.Args.RepoName, url.Values{"action": {action}}), request, known)
}

func finishApp(ctx context.Context, op *appOp) error {
	if err := awaitDeployed(ctx, op); err != nil {
		return err
	}
	if len(op.Args.Labels)+len(op.Args.Annotations)+len(op.OldArgs.Labels)+len(op.OldArgs.Annotations) > 0 {
		if err := op.Patch(ctx); err != nil {
			return err
		}
	}
	return nameCluster(ctx, op.View)
}

// awaitDeployed waits for the operation, and then for the App, which follows Helm's record a moment later.
func awaitDeployed(ctx context.Context, op *appOp) error {
	if op.State.OperationName == "" {
		return nil
	}
	before := op.State.Revision
	if err := awaitOperation(ctx, op); err != nil {
		return err
	}
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		if err := getApp(ctx, op.View); err != nil && !rancher.IsNotFound(err) {
			return await.Status{}, err
		}
		switch status := op.State.Status; {
		case op.State.Revision <= before || strings.HasPrefix(status, "pending"):
			return await.Pending("waiting for Rancher to show the new revision"), nil
		case status != deployed:
			return await.Status{}, fmt.Errorf("the release is %s: %s", status, hideValues(op, op.Live.String("release", "description")))
		}
		return await.Done, nil
	})
}

func uninstallApp(ctx context.Context, op *appOp) error {
	followID(op.View)
	known, err := awaitIdle(ctx, op)
	if err != nil {
		return err
	}
	if err := findRelease(ctx, op); err != nil || op.Live == nil {
		return err
	}
	path := rancher.Path("/k8s/clusters/%s/v1/catalog.cattle.io.apps/%s/%s?action=uninstall", op.State.ClusterID, op.State.Namespace, op.State.Name)
	if err := start(ctx, op, path, rancher.Object{"noHooks": op.Args.DisableHooks, "timeout": helmTimeout(ctx)}, known); rancher.IsNotFound(err) {
		return nil // Rancher has looked for this release
	} else if err != nil {
		return err
	}
	if err := awaitOperation(ctx, op); err != nil {
		return err
	}
	return op.AwaitGone(ctx, op.API())
}
