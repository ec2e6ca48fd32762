package apps

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ChartVersionsArgs names a chart.
type ChartVersionsArgs struct {
	// ClusterID is the cluster that has the repository.
	ClusterID string `pulumi:"clusterId"`
	// RepoName is the repository, such as `rancher-charts`.
	RepoName string `pulumi:"repoName"`
	// ChartName is the chart.
	ChartName string `pulumi:"chartName"`
	// Range limits the versions as Helm does: `^1.2`, `1.x` or `>=1.2 <2`. Pre-releases count only in a
	// range that names one, such as `>=0.0.0-0`.
	Range string `pulumi:"range,optional"`
}

// ChartVersions is what a repository offers of a chart.
type ChartVersions struct {
	// Versions are those in the range, newest first.
	Versions []string `pulumi:"versions"`
	// Latest is the newest of them.
	Latest string `pulumi:"latest"`
}

// GetChartVersions lists the versions of a chart that suit a cluster's Kubernetes and Rancher. It fails
// if none lies in the range.
var GetChartVersions = engine.Function[ChartVersionsArgs, ChartVersions]{
	Name: "getChartVersions",
	Call: chartVersions,
}

func chartVersions(ctx context.Context, client *rancher.Client, args ChartVersionsArgs) (ChartVersions, error) {
	constraint, err := semver.NewConstraint(cmp.Or(strings.TrimSpace(args.Range), "*"))
	if err != nil {
		return ChartVersions{}, fmt.Errorf("range: %q is not a range such as ^1.2 or >=1.2 <2", args.Range)
	}
	index, err := client.Get(ctx, repoPath(args.ClusterID, args.RepoName, url.Values{"link": {"index"}}))
	if err != nil {
		return ChartVersions{}, fmt.Errorf("repoName: the index of %q cannot be read: %w", args.RepoName, err)
	}
	all, err := versionsIn(index, args.ChartName)
	if err != nil {
		return ChartVersions{}, err
	}
	versions := slices.DeleteFunc(slices.Clone(all), func(version string) bool { return !allows(constraint, version) })
	if len(versions) == 0 {
		return ChartVersions{}, fmt.Errorf("range: no version of %s lies in %s; they run from %s to %s",
			args.ChartName, constraint, all[len(all)-1], all[0])
	}
	return ChartVersions{Versions: versions, Latest: versions[0]}, nil
}
