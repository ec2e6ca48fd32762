package apps

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

const (
	deployed = "deployed"
	// The UI, and an uninstall that needs the repository's service account, find the repository by these.
	sourceRepo     = "catalog.cattle.io/ui-source-repo"
	sourceRepoType = "catalog.cattle.io/ui-source-repo-type"
	// maxReleaseBytes bounds a record that Kubernetes holds to 1 MiB while it is compressed.
	maxReleaseBytes = 64 << 20
)

// getApp reads the App and, since that holds no values, Helm's record of the same revision.
func getApp(ctx context.Context, v *appView) error {
	followID(v)
	app, err := v.Client.Get(ctx, v.State.api().ObjectPath())
	if err != nil {
		return err
	}
	secret, err := v.Client.Get(ctx, engine.Kube{
		Cluster: v.State.ClusterID, APIVersion: "v1", Kind: "Secret", Namespace: v.State.Namespace,
		Name: fmt.Sprintf("sh.helm.release.v1.%s.v%d", v.State.Name, app.Int("spec", "version")),
	}.ObjectPath())
	if err != nil {
		return err
	}
	release, err := decodeRelease(secret)
	if err != nil {
		return fmt.Errorf("the secret %s does not hold a Helm release: %w", secret.String("metadata", "name"), err)
	}
	app.Set(summarize(v, app, release), "release")
	v.SetLive(app)
	return nil
}

// readApp keeps in state an app whose install has begun, although Helm has yet to record it.
func readApp(ctx context.Context, v *appView) error {
	err := getApp(ctx, v)
	if v.State.OperationName != "" && rancher.IsNotFound(err) {
		err = showInstall(ctx, v)
	}
	if err != nil {
		return err
	}
	return nameCluster(ctx, v)
}

func showInstall(ctx context.Context, v *appView) error {
	operation, err := v.Client.Get(ctx, operationAPI(v.State, v.State.OperationName).ObjectPath())
	if rancher.IsNotFound(err) || err == nil && !isRunning(operation) {
		return engine.ErrGone
	} else if err != nil {
		return err
	}
	declared, err := v.Encode()
	declared.Set("pending-install", "release", "status")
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
	if hasSecretValues(v) {
		v.MarkSecret("deploymentValues")
	}
}

// decodeRelease undoes Kubernetes' base64, and then Helm's base64 and gzip.
func decodeRelease(secret rancher.Object) (rancher.Object, error) {
	inner, err := shape.FromBase64(secret.String("data", "release"))
	if err != nil {
		return nil, err
	}
	compressed, err := shape.FromBase64(string(inner))
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.LimitReader(reader, maxReleaseBytes))
	if err != nil {
		return nil, err
	}
	var release map[string]any
	err = json.Unmarshal(text, &release)
	return release, err
}

// summarize says what a release is in the program's terms.
func summarize(v *appView, app, release rancher.Object) rancher.Object {
	chart, config, declared := release.Map("chart", "metadata"), release.Map("config"), v.Args.values()
	repo := cmp.Or(app.String("metadata", "labels", "catalog.cattle.io/cluster-repo-name"), chart.String("annotations", sourceRepo), v.OldArgs.RepoName)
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
