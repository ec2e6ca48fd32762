package apps

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// repoPath is a link or action of a repository. Only Steve serves those.
func repoPath(cluster, repo string, query url.Values) string {
	return rancher.Query(rancher.Path("/k8s/clusters/%s/v1/catalog.cattle.io.clusterrepos/%s", cluster, repo), query)
}

// wholeIndexPath lists every chart that can be installed, also those that Rancher does not offer for the cluster.
func wholeIndexPath(cluster, repo string) string {
	return repoPath(cluster, repo, url.Values{"link": {"index"}, "skipFilter": {"true"}})
}

// versionsIn lists a chart's versions in an index, which has the newest first.
func versionsIn(index rancher.Object, chart string) ([]string, error) {
	versions := rancher.Pluck(index.List("entries", chart), "version")
	if len(versions) == 0 {
		hint := shape.DidYouMean(chart, slices.Sorted(maps.Keys(index.Map("entries"))))
		return nil, shape.Problem{Path: "chartName", Reason: fmt.Sprintf("the repository has no chart %q%s", chart, hint)}
	}
	return versions, nil
}

// findInIndex returns the problem with a chart or version that an index lacks.
func findInIndex(index rancher.Object, chart, wanted string) error {
	versions, err := versionsIn(index, chart)
	if err != nil || wanted == "" || slices.ContainsFunc(versions, func(version string) bool { return fits(version, wanted) }) {
		return err
	}
	return shape.Problem{Path: "chartVersion", Reason: fmt.Sprintf("the chart %s has no version %q (the newest is %s)%s",
		chart, wanted, versions[0], shape.DidYouMean(wanted, versions))}
}

// fits reports whether a version is the wanted one, or lies in the wanted range.
func fits(version, wanted string) bool {
	if wanted = strings.TrimSpace(wanted); version == wanted || strings.Contains(wanted, "+") {
		return version == wanted // a range would overlook what follows the plus
	}
	constraint, err := semver.NewConstraint(wanted)
	return err == nil && allows(constraint, version)
}

func allows(constraint *semver.Constraints, version string) bool {
	parsed, err := semver.NewVersion(version)
	return err == nil && constraint.Check(parsed)
}

// changingRepos holds the repositories that this run changes, whose present index therefore proves nothing.
var changingRepos sync.Map

type repoKey struct {
	session       *engine.Session
	cluster, name string
}

// validateChart holds a changed chart against the repository's index, and returns its entry if that was read.
func validateChart(ctx context.Context, check *engine.Check[AppArgs]) rancher.Object {
	client, ask := check.Server("clusterId", "repoName", "chartName", "chartVersion")
	if !ask {
		return nil
	}
	app := check.Args
	index, indexErr := client.CachedGet(ctx, wholeIndexPath(app.ClusterID, app.RepoName))
	problem, found := errors.AsType[shape.Problem](findInIndex(index, app.ChartName, app.ChartVersion))
	if !found {
		entries := index.List("entries", app.ChartName)
		return entries[max(0, slices.IndexFunc(entries, func(entry rancher.Object) bool { return fits(entry.String("version"), app.ChartVersion) }))]
	}
	_, changing := changingRepos.Load(repoKey{check.Session, app.ClusterID, app.RepoName})
	repos, listErr := client.CachedList(ctx, catalogAPI(app.ClusterID, "ClusterRepo", "", "").CollectionPath())
	names := rancher.Pluck(repos, "metadata", "name")
	switch i := slices.Index(names, app.RepoName); {
	case indexErr != nil && listErr == nil && i < 0 && !changing:
		check.Note("repoName", "the cluster has no repository %q yet%s", app.RepoName, shape.DidYouMean(app.RepoName, names))
	case indexErr != nil:
	case changing || i >= 0 && !repos[i].IsReconciled():
		check.Note(problem.Path, "%s", problem.Reason)
	default:
		check.Fail(problem.Path, "%s\nIf it was published just now, refresh the repository in Rancher.", problem.Reason)
	}
	return nil
}
