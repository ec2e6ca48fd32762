package apps

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	deployed = "deployed"
	// The UI, and an uninstall that needs the repository's service account, find the repository by these.
	sourceRepo     = "catalog.cattle.io/ui-source-repo"
	sourceRepoType = "catalog.cattle.io/ui-source-repo-type"
	repoLabel      = "catalog.cattle.io/cluster-repo-name"
)

// getApp reads the App and, since that holds no values, Helm's record of the same revision.
func getApp(ctx context.Context, v *appView) error {
	followID(v)
	app, err := v.Client.Get(ctx, v.State.api().ObjectPath())
	if err == nil {
		err = readRelease(ctx, v, app)
	}
	if !rancher.IsNotFound(err) {
		return err
	}
	// An App goes with the record of its revision, and the release is then at the revision before.
	record, listErr := newestRecord(ctx, v)
	switch {
	case record != nil:
		return setRelease(v, standIn(v.State, record), record)
	case app == nil:
		return cmp.Or(rancher.UnlessHidden(listErr), err)
	case listErr != nil:
		return listErr
	case rancher.Find(app.List("metadata", "ownerReferences"), "ConfigMap", "kind") != nil:
		return errors.New("the release is recorded in config maps, where Rancher's Helm does not look")
	}
	return engine.ErrGone
}

func readRelease(ctx context.Context, v *appView, app rancher.Object) error {
	record, err := v.Client.Get(ctx, recordAPI(v.State, v.State.Name, app.Int("spec", "version")).ObjectPath())
	if err != nil {
		return err
	}
	return setRelease(v, app, record)
}

func setRelease(v *appView, app, record rancher.Object) error {
	release, err := decodeRelease(record)
	if err != nil {
		return err
	}
	v.Live = nil // lets the earlier values go before these are written out
	app.Set(summarize(v, app, release), "release")
	v.SetLive(app)
	return nil
}

// standIn is the App that Rancher will make of a record when it next looks at it.
func standIn(app AppState, record rancher.Object) rancher.Object {
	shown := rancher.Object{"standIn": true}
	shown.Set(rancher.Object{"name": app.Name, "namespace": app.Namespace}, "metadata")
	shown.Set(revisionOf(record), "spec", "version")
	if repo := record.String("metadata", "labels", repoLabel); repo != "" {
		shown.Set(repo, "metadata", "labels", repoLabel)
	}
	return shown
}

// restoreApp has Rancher make the App again, which it does when the newest record changes. It is needed to
// uninstall the release, and to hold labels.
func restoreApp(ctx context.Context, op *appOp) error {
	if !op.Live.Bool("standIn") {
		return nil
	}
	revision, touch := op.Live.Int("spec", "version"), rancher.Object{}
	touch.Set(op.Client.Now().UTC().Format(time.RFC3339Nano), "metadata", "annotations", "pulumi.com/touched")
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		_, err := op.Client.Patch(ctx, recordAPI(op.State, op.State.Name, revision).ObjectPath(), touch)
		return err
	}))
	if err != nil {
		return err
	}
	return op.Wait(ctx, func(ctx context.Context) (await.Status, error) {
		if err := getApp(ctx, op.View); err != nil || !op.Live.Bool("standIn") {
			return await.Done, err
		}
		return await.Pending("waiting for Rancher to show revision %d", revision), nil
	})
}

func isAbsent(err error) bool { return rancher.IsNotFound(err) || errors.Is(err, engine.ErrGone) }

// readApp keeps in state an app whose install has begun, although Helm has yet to record it.
func readApp(ctx context.Context, v *appView) error {
	err := getApp(ctx, v)
	if v.State.OperationName != "" && isAbsent(err) {
		err = showInstall(ctx, v)
	}
	if err != nil {
		return err
	}
	return nameCluster(ctx, v)
}

func showInstall(ctx context.Context, v *appView) error {
	operation, err := v.Client.Get(ctx, operationAPI(v.State, v.State.OperationName).ObjectPath())
	if rancher.IsNotFound(err) || err == nil && !progressOf(ctx, v, operation).active {
		return engine.ErrGone
	} else if err != nil {
		return err
	}
	declared, err := v.Encode()
	declared.Set("pending-install", "release", "status")
	declared.Set(v.State.Namespace, "metadata", "namespace")
	declared.Set(v.State.Name, "metadata", "name")
	v.SetLive(declared)
	return err
}

func nameCluster(ctx context.Context, v *appView) (err error) {
	if v.State.ClusterName == "" {
		_, err = getCluster(ctx, v)
	}
	return err
}

// followID trusts the ID over the inputs: the bridged provider installed some charts under a name of their own.
func followID(v *appView) {
	if _, key, known := strings.Cut(v.ID, "."); known {
		v.State.Namespace, v.State.Name, _ = strings.Cut(key, "/")
	}
}

func observeApp(v *appView, app rancher.Object) {
	if app["release"] == nil {
		app["release"] = v.Live["release"] // the reply to a patch is the App alone
	}
	// The bridged provider gave annotations to the chart alone.
	for key := range v.Args.Annotations {
		if value := app.Get("release", "annotations", key); value != nil && app.Get("metadata", "annotations", key) == nil {
			app.Set(value, "metadata", "annotations", key)
		}
	}
	// Nobody has said of values that the program does not declare that they hold no password.
	undeclared := v.Phase == engine.Importing || !v.Args.declaresValues() && len(app.Map("release", "values")) > 0
	if undeclared {
		v.MarkSecret("values")
	}
	if undeclared || hasSecretValues(v) {
		v.MarkSecret("deploymentValues")
	}
}

// summarize says what a release is in the program's terms.
func summarize(v *appView, app, release rancher.Object) rancher.Object {
	chart, config, declared := release.Map("chart", "metadata"), release.Map("config"), v.Args.values()
	repo := cmp.Or(app.String("metadata", "labels", repoLabel), chart.String("annotations", sourceRepo), v.OldArgs.RepoName)
	version := chart.String("version")
	if fits(version, v.Args.ChartVersion) {
		version = v.Args.ChartVersion
	}
	return rancher.Object{
		"repoName": repo, "chartName": chart.String("name"), "chartVersion": version, "installedVersion": chart.String("version"),
		"annotations": chart["annotations"],
		"config":      map[string]any(config), "values": map[string]any(withoutInjected(config, declared, repo)),
		"registry": registryIn(config, declared, v.Args.SystemDefaultRegistry),
		"status":   release.String("info", "status"), "description": release.String("info", "description"),
	}
}
