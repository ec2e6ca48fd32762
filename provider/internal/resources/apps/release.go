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
func getApp(ctx context.Context, op *appOp) error {
	followID(op)
	app, err := op.Client.Get(ctx, op.State.api().ObjectPath())
	if err != nil {
		return err
	}
	secret, err := op.Client.Get(ctx, engine.Kube{
		Cluster: op.State.ClusterID, APIVersion: "v1", Kind: "Secret", Namespace: op.State.Namespace,
		Name: fmt.Sprintf("sh.helm.release.v1.%s.v%d", op.State.Name, app.Int("spec", "version")),
	}.ObjectPath())
	if err != nil {
		return err
	}
	release, err := decodeRelease(secret)
	if err != nil {
		return fmt.Errorf("the secret %s does not hold a Helm release: %w", secret.String("metadata", "name"), err)
	}
	app.Set(summarize(op, app, release), "release")
	// The bridged provider gave annotations to the chart alone.
	for key := range op.Args.Annotations {
		if value := release.Get("chart", "metadata", "annotations", key); value != nil && app.Get("metadata", "annotations", key) == nil {
			app.Set(value, "metadata", "annotations", key)
		}
	}
	op.Saw(app)
	return nil
}

// getAppOrInstall keeps in state an app whose install has begun, although Helm has yet to record it.
func getAppOrInstall(ctx context.Context, op *appOp) error {
	err := getApp(ctx, op)
	if op.Phase != engine.Refreshing || op.Prior.OperationName == "" || !rancher.IsNotFound(err) {
		return err
	}
	operation, err := op.Client.Get(ctx, operationAPI(op, op.Prior.OperationName).ObjectPath())
	if err != nil || !isRunning(operation) {
		return cmp.Or(err, engine.ErrGone)
	}
	declared, err := shape.Of[AppArgs]().Encode(op.Inputs)
	rancher.Object(declared).Set("pending-install", "release", "status")
	op.Saw(declared)
	return err
}

// followID trusts the ID over the inputs: the bridged provider installed some charts under a name of their own.
func followID(op *appOp) {
	if _, key, known := strings.Cut(op.ID, "."); known {
		op.State.Namespace, op.State.Name, _ = strings.Cut(key, "/")
	}
}

func observeApp(op *appOp, app rancher.Object) {
	if app["release"] == nil {
		app["release"] = op.Live["release"] // the reply to a patch is the App alone
	}
	if hasSecretValues(op) {
		op.MarkSecret("deploymentValues")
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
func summarize(op *appOp, app, release rancher.Object) rancher.Object {
	chart, config, declared := release.Map("chart", "metadata"), release.Map("config"), op.Args.values()
	repo := cmp.Or(app.String("metadata", "labels", "catalog.cattle.io/cluster-repo-name"), chart.String("annotations", sourceRepo), op.Old.RepoName)
	version := chart.String("version")
	if fits(version, op.Args.ChartVersion) {
		version = op.Args.ChartVersion
	}
	return rancher.Object{
		"repoName": repo, "chartName": chart.String("name"), "chartVersion": version, "installedVersion": chart.String("version"),
		"config": map[string]any(config), "values": map[string]any(withoutInjected(config, declared, repo)),
		"registry": registryIn(config, declared, op.Args.SystemDefaultRegistry),
		"status":   release.String("info", "status"), "description": release.String("info", "description"),
	}
}
