package apps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// installApp and upgradeApp only start Helm, and finishApp waits for it. So whatever becomes of the
// operation, state has the release and the inputs that it was given, and the next run resumes.
func installApp(ctx context.Context, op *appOp) error {
	if err := choosePlace(ctx, op); err != nil {
		return err
	}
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
			op.State.Name, engine.Token("AppV2"), engine.ShellQuote(op.ID))
	}
	if err := placeNamespace(ctx, op); err != nil {
		return err
	}
	return deploy(ctx, op, wantedValues(op), known, false)
}

func upgradeApp(ctx context.Context, op *appOp) error {
	followID(op.View)
	op.State.OperationName = ""
	known, err := awaitIdle(ctx, op)
	if err != nil {
		return err
	}
	if err := findRelease(ctx, op); err != nil {
		return err
	}
	if isPending(op.Live.String("release", "status")) {
		return stuck(op.State, op.State.Status, op.Live.Int("spec", "version"))
	}
	if err := placeNamespace(ctx, op); err != nil {
		return err
	}
	wanted := wantedValues(op)
	if op.Live != nil && isCurrent(op, wanted) {
		return restoreApp(ctx, op)
	}
	return deploy(ctx, op, wanted, known, wasSparing(op))
}

// findRelease reads the release into op.Live, which stays nil if there is none.
func findRelease(ctx context.Context, op *appOp, alsoAbsent ...func(error) bool) error {
	op.State.Revision = 0
	return op.Wait(ctx, await.Success(func(ctx context.Context) error {
		err := getApp(ctx, op.View)
		if slices.ContainsFunc(append(alsoAbsent, isAbsent), func(absent func(error) bool) bool { return absent(err) }) {
			return nil
		}
		return err
	}))
}

// isCurrent reports whether the release is deployed as the program declares it.
func isCurrent(op *appOp, wanted rancher.Object) bool {
	release, app := op.Live.Map("release"), op.Args
	sameRegistry := release.String("registry") == app.SystemDefaultRegistry
	if op.Input("systemDefaultRegistry").IsNull() {
		// An interrupted run may have taken the dropped registry out already.
		sameRegistry = !op.Dropped("systemDefaultRegistry") || release.String("registry") != op.OldArgs.SystemDefaultRegistry
	}
	live := release.Map("values")
	return release.String("status") == deployed && release.String("repoName") == app.RepoName && release.String("chartName") == app.ChartName &&
		(app.ChartVersion == "" || release.String("chartVersion") == app.ChartVersion) &&
		sameRegistry && (len(wanted)+len(live) == 0 || reflect.DeepEqual(wanted, live)) && len(droppedUIValues(op, wanted)) == 0
}

// deploy starts an install or an upgrade.
func deploy(ctx context.Context, op *appOp, wanted rancher.Object, known []string, sparing bool) error {
	request, err := helmRequest(ctx, op, wanted, sparing)
	if err != nil {
		return err
	}
	action := "install"
	if op.Live != nil {
		action = "upgrade"
	}
	return start(ctx, op, repoPath(op.Args.ClusterID, op.Args.RepoName, url.Values{"action": {action}}), request, known)
}

func finishApp(ctx context.Context, op *appOp) error {
	err := awaitDeployed(ctx, op)
	if errors.Is(err, errClosedSchema) && !wasSparing(op) {
		err = deploySparingly(ctx, op)
	}
	if err != nil {
		return err
	}
	if len(op.Args.Labels)+len(op.Args.Annotations)+len(op.OldArgs.Labels)+len(op.OldArgs.Annotations) > 0 {
		if err := op.Patch(ctx); rancher.IsForbidden(err) {
			op.Warn(ctx, "The release is deployed, but its labels and annotations are not set: a project's owners and members may only read an App.")
		} else if err != nil {
			return err
		}
	}
	return nameCluster(ctx, op.View)
}

// deploySparingly goes on after the chart's schema has refused the added values, which Helm checks before it
// changes anything. Rancher shows neither a chart's schema nor what its templates read, so only Helm can tell.
func deploySparingly(ctx context.Context, op *appOp) error {
	known, err := awaitIdle(ctx, op)
	if err != nil {
		return err
	}
	if err := deploy(ctx, op, wantedValues(op), known, true); err != nil {
		return err
	}
	return awaitDeployed(ctx, op)
}

// appLag is how long the App may trail an operation that has ended, before Helm's own record is asked.
const appLag = 3 * time.Second

// awaitDeployed waits for the operation, and then for the App, which follows Helm's record a moment later.
func awaitDeployed(ctx context.Context, op *appOp) error {
	if op.State.OperationName == "" {
		return nil
	}
	before := int64(op.State.Revision)
	if err := awaitOperation(ctx, op); err != nil {
		return err
	}
	ended, recorded := time.Now(), false
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		app, err := op.Client.Get(ctx, op.State.api().ObjectPath())
		if err == nil && app.Int("spec", "version") > before && !isPending(app.String("spec", "info", "status")) {
			if err = readRelease(ctx, op.View, app); err == nil {
				return await.Done, requireDeployed(op)
			}
		}
		if err != nil && !rancher.IsNotFound(err) {
			return await.Status{}, err
		}
		if !recorded && time.Since(ended) > appLag {
			if err := requireRecorded(ctx, op, before); err != nil {
				return await.Status{}, err
			}
			recorded = true
		}
		return await.Pending("waiting for Rancher to show the new revision"), nil
	})
}

func requireDeployed(op *appOp) error {
	if op.State.Status == deployed {
		return nil
	}
	return fmt.Errorf("the release is %s: %s", op.State.Status, hideValues(op, op.Live.String("release", "description")))
}

// requireRecorded finds out an operation that lost its pod, which Rancher reports as a success.
func requireRecorded(ctx context.Context, op *appOp, before int64) error {
	record, err := newestRecord(ctx, op.View)
	switch status := record.String("metadata", "labels", "status"); {
	case err != nil:
		return err
	case revisionOf(record) <= before:
		return lostPod(op.State)
	case isPending(status):
		return stuck(op.State, status, revisionOf(record))
	}
	return nil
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
	if err := restoreApp(ctx, op); err != nil {
		return err
	}
	path := rancher.Path("/k8s/clusters/%s/v1/catalog.cattle.io.apps/%s/%s?action=uninstall", op.State.ClusterID, op.State.Namespace, op.State.Name)
	// After a 404, somebody else may have uninstalled it. Helm's records tell.
	refusal := start(ctx, op, path, operationRequest(ctx, op.Args.HelmOptions), known)
	if err = refusal; err == nil {
		err = awaitOperation(ctx, op)
	}
	if err != nil && !rancher.IsNotFound(refusal) {
		return err
	}
	var record rancher.Object
	if err := op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		record, err = newestRecord(ctx, op.View)
		return rancher.UnlessHidden(err) // a chart may delete its own namespace, and the rights there with it
	})); err != nil {
		return err
	}
	if record != nil {
		return cmp.Or(refusal, lostPod(op.State))
	}
	return op.AwaitGone(ctx, op.API())
}
