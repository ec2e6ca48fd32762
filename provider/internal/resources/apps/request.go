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
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// indexWait is how long a chart may take to appear in a repository that was just made or changed.
const indexWait = 15 * time.Second

// longestHelmRun leaves Helm time to give up, before Rancher deletes its pod at the age of an hour.
const longestHelmRun = 50 * time.Minute

// helmRequest builds the body of the install or upgrade action.
func helmRequest(ctx context.Context, op *appOp, wanted rancher.Object, sparing bool) (rancher.Object, error) {
	info, err := findChart(ctx, op)
	if err != nil {
		return nil, err
	}
	app, chart := op.Args, info.Map("chart")
	if op.Live == nil && !sparing {
		warnOfPlace(app, chart, func(property, advice string) { op.Warn(ctx, property+": "+advice) })
	}
	values, err := withInjected(ctx, op, wanted, info.Map("values"), sparing)
	if err != nil {
		return nil, err
	}
	charts, err := crdCharts(ctx, op, chart, values)
	if err != nil {
		return nil, err
	}
	annotations := sourceOf(app)
	maps.Copy(annotations, app.Annotations)
	if sparing {
		annotations[sparingKey] = "true"
	}
	charts = append(charts, chartAction(chart, op.State.Name, values, annotations))

	request := operationRequest(ctx, app.HelmOptions)
	maps.Copy(request, rancher.Object{
		"namespace": op.State.Namespace, "charts": charts, "wait": app.Wait || len(charts) > 1,
		"disableOpenAPIValidation": app.DisableOpenAPIValidation, "skipSchemaValidation": app.SkipSchemaValidation,
	})
	if app.ServerSide != nil {
		request["serverSide"] = *app.ServerSide
	} else if app.ForceUpgrade {
		request["serverSide"] = false // Helm 4 refuses the two together, and a Rancher with Helm 3 ignores the field
	}
	if op.Live == nil {
		request["projectId"] = app.ProjectID
	} else {
		maps.Copy(request, rancher.Object{"install": true, "force": app.ForceUpgrade, "takeOwnership": app.TakeOwnership, "cleanupOnFail": app.CleanupOnFail})
	}
	return request, nil
}

func sourceOf(app AppArgs) map[string]string {
	return map[string]string{sourceRepo: app.RepoName, sourceRepoType: "cluster"}
}

// chartAction resets the values, since Helm would take none to mean those of the last revision.
func chartAction(chart rancher.Object, release string, values rancher.Object, annotations map[string]string) rancher.Object {
	return rancher.Object{
		"chartName": chart.String("name"), "version": chart.String("version"), "releaseName": release,
		"values": values, "resetValues": true, "annotations": annotations,
	}
}

// operationRequest is what every action takes.
func operationRequest(ctx context.Context, options HelmOptions) rancher.Object {
	tolerations := []rancher.Object{}
	for _, taint := range options.OperationTolerations {
		toleration := rancher.Object{"key": taint.Key, "effect": taint.Effect, "operator": "Exists"}
		if taint.Value != "" {
			toleration["operator"], toleration["value"] = "Equal", taint.Value
		}
		tolerations = append(tolerations, toleration)
	}
	return rancher.Object{"noHooks": options.DisableHooks, "timeout": helmTimeout(ctx), "operationTolerations": tolerations}
}

// helmTimeout is a little short of our own, so that Helm gives up first and says why.
func helmTimeout(ctx context.Context) string {
	deadline, _ := ctx.Deadline()
	return min(max(time.Until(deadline)*9/10, time.Second), longestHelmRun).Round(time.Second).String()
}

func infoPath(app AppArgs, chart, version string) string {
	return repoPath(app.ClusterID, app.RepoName, url.Values{"link": {"info"}, "chartName": {chart}, "version": {version}})
}

// findChart returns the version to deploy: its Chart.yaml under "chart", and its own values under "values".
func findChart(ctx context.Context, op *appOp) (info rancher.Object, err error) {
	app, version := op.Args, strings.TrimSpace(op.Args.ChartVersion)
	installed := op.Live.String("release", "installedVersion")
	if op.Live.String("release", "chartName") == app.ChartName && (version == "" || fits(installed, version)) {
		version = installed
	}
	var giveUp time.Time
	err = op.Wait(ctx, await.Success(func(ctx context.Context) (err error) {
		giveUp = cmp.Or(giveUp, time.Now().Add(indexWait))
		info, err = op.Client.Get(ctx, infoPath(app, app.ChartName, version))
		if isNotIndexed(err) && time.Now().After(giveUp) && awaitsFirstIndex(ctx, op) {
			giveUp = time.Now().Add(indexWait)
		}
		return err
	}, func(err error) bool { return isNotIndexed(err) && !time.Now().After(giveUp) }))
	if !isNotIndexed(err) {
		return info, err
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

func getRepo(ctx context.Context, op *appOp) (rancher.Object, error) {
	return op.Client.Get(ctx, catalogAPI(op.Args.ClusterID, "ClusterRepo", "", op.Args.RepoName).ObjectPath())
}

// awaitsFirstIndex reports whether Rancher is still at its first download, which takes minutes for the built-in
// repositories of a new cluster.
func awaitsFirstIndex(ctx context.Context, op *appOp) bool {
	repo, err := getRepo(ctx, op)
	return err == nil && repo.Get("spec", "enabled") != false && repo.String("status", "indexConfigMapName") == "" &&
		download(repo).String("status") != "False"
}

func getCluster(ctx context.Context, v *appView) (rancher.Object, error) {
	cluster, err := v.Client.Get(ctx, rancher.ClusterPath(v.State.ClusterID))
	v.State.ClusterName = cmp.Or(cluster.String("name"), v.State.ClusterName)
	return cluster, err
}
