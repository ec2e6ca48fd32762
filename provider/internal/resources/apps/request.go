package apps

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
)

// indexWait is how long a chart may take to appear in a repository that was just made or changed.
const indexWait = 15 * time.Second

// helmRequest builds what the install and upgrade actions have in common.
func helmRequest(ctx context.Context, op *appOp) (rancher.Object, error) {
	app := op.Args
	chart, err := findChart(ctx, op)
	if err != nil {
		return nil, err
	}
	warnOfFixedPlace(ctx, op, chart)
	cluster, err := getCluster(ctx, op.View)
	if err != nil {
		return nil, err
	}
	registry, err := chooseRegistry(ctx, op, cluster)
	if err != nil {
		return nil, err
	}

	values, source := withInjected(wantedValues(op), cluster, registry), map[string]string{sourceRepo: app.RepoName, sourceRepoType: "cluster"}
	var charts []rancher.Object
	if name, version, _ := strings.Cut(chart.String("annotations", "catalog.cattle.io/auto-install"), "="); name != "" {
		if version == "" || version == "match" {
			version = chart.String("version")
		}
		charts = append(charts, rancher.Object{
			"chartName": name, "version": version, "releaseName": name, "values": rancher.Object{"global": values["global"]}, "annotations": source,
		})
	}
	annotations := maps.Clone(source)
	maps.Copy(annotations, app.Annotations)
	charts = append(charts, rancher.Object{
		"chartName": app.ChartName, "version": chart.String("version"), "releaseName": op.State.Name, "values": values, "annotations": annotations,
	})
	return rancher.Object{
		"namespace": op.State.Namespace, "charts": charts, "timeout": helmTimeout(ctx), "wait": app.Wait || len(charts) > 1,
		"noHooks": app.DisableHooks, "disableOpenAPIValidation": app.DisableOpenAPIValidation, "skipSchemaValidation": app.SkipSchemaValidation,
	}, nil
}

// helmTimeout is a little short of our own, so that Helm gives up first and says why.
func helmTimeout(ctx context.Context) string {
	deadline, _ := ctx.Deadline()
	return max(time.Until(deadline)*9/10, time.Second).Round(time.Second).String()
}

// findChart returns the Chart.yaml of the version to deploy.
func findChart(ctx context.Context, op *appOp) (chart rancher.Object, err error) {
	app, version := op.Args, strings.TrimSpace(op.Args.ChartVersion)
	installed := op.Live.String("release", "installedVersion")
	if op.Live.String("release", "chartName") == app.ChartName && (version == "" || fits(installed, version)) {
		version = installed
	}
	var giveUp time.Time
	err = op.Wait(ctx, await.Success(func(ctx context.Context) error {
		giveUp = cmp.Or(giveUp, time.Now().Add(indexWait))
		info, err := op.Client.Get(ctx, repoPath(app.ClusterID, app.RepoName, url.Values{"link": {"info"}, "chartName": {app.ChartName}, "version": {version}}))
		chart = info.Map("chart")
		return err
	}, func(err error) bool { return isNotIndexed(err) && time.Now().Before(giveUp) }))
	if !isNotIndexed(err) {
		return chart, err
	}
	if index, indexErr := op.Client.Get(rancher.WithoutRetry(ctx), wholeIndexPath(app.ClusterID, app.RepoName)); indexErr == nil {
		return nil, cmp.Or(findInIndex(index, app.ChartName, version), err)
	}
	// A missing repository is not a missing app, so the cause is not wrapped.
	return nil, fmt.Errorf("repoName: the repository %q is missing, or has no index yet: %s", app.RepoName, err.Error())
}

func isNotIndexed(err error) bool {
	return rancher.IsNotFound(err) || rancher.StatusOf(err) == http.StatusInternalServerError && strings.Contains(err.Error(), "no chart ")
}

// warnOfFixedPlace tells of a chart of Rancher's own that expects another name or namespace.
func warnOfFixedPlace(ctx context.Context, op *appOp, chart rancher.Object) {
	annotations := chart.Map("annotations")
	if annotations.String("catalog.cattle.io/certified") != "rancher" {
		return
	}
	namespace := cmp.Or(annotations.String("catalog.cattle.io/namespace"), op.State.Namespace)
	name := cmp.Or(annotations.String("catalog.cattle.io/release-name"), op.State.Name)
	if namespace != op.State.Namespace || name != op.State.Name {
		op.Warn(ctx, fmt.Sprintf("Rancher expects the chart %s to have the name %q and the namespace %q", op.Args.ChartName, name, namespace))
	}
}

func getCluster(ctx context.Context, v *appView) (rancher.Object, error) {
	cluster, err := v.Client.Get(ctx, rancher.ClusterPath(v.State.ClusterID))
	v.State.ClusterName = cmp.Or(cluster.String("name"), v.State.ClusterName)
	return cluster, err
}

// placeNamespace sees to a namespace that exists already, which Rancher leaves where it is.
func placeNamespace(ctx context.Context, op *appOp) error {
	project := op.Args.ProjectID
	if project == "" || project == op.OldArgs.ProjectID {
		return nil
	}
	path := projects.NamespaceAPI(op.State.ClusterID, op.State.Namespace).ObjectPath()
	err := op.Wait(ctx, await.Success(func(ctx context.Context) error {
		namespace, err := op.Client.Get(ctx, path)
		switch {
		case rancher.IsNotFound(err) || rancher.IsForbidden(err) && op.Live == nil || projects.ProjectOf(namespace) == project:
			return nil
		case err == nil && op.Phase == engine.Creating:
			op.Warn(ctx, fmt.Sprintf("projectId: the namespace %s exists already, outside that project, and stays where it is", op.State.Namespace))
		case err == nil:
			move := rancher.Object{}
			projects.Assign(move, project)
			_, err = op.Client.Patch(ctx, path, move)
		}
		return err
	}))
	if err != nil {
		return fmt.Errorf("projectId: %s", err.Error())
	}
	return nil
}
