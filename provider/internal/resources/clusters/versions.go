package clusters

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// KubernetesVersionsArgs narrows the releases that Rancher offers.
type KubernetesVersionsArgs struct {
	// Distribution is `rke2` or `k3s`.
	Distribution string `pulumi:"distribution,optional" enum:"rke2,k3s" default:"rke2"`
	// Range limits the versions, such as `1.34`, `~1.34.2` or `>=1.33 <1.35`.
	Range string `pulumi:"range,optional"`
}

// KubernetesVersions are releases that a ClusterV2 takes as its `kubernetesVersion`.
type KubernetesVersions struct {
	// Versions are those in the range, newest first.
	Versions []string `pulumi:"versions"`
	// Latest is the newest of them. A cluster that takes it is upgraded whenever Rancher offers a newer one.
	Latest string `pulumi:"latest"`
}

// GetKubernetesVersions lists the RKE2 or K3s releases that Rancher can provision. It fails if none lies in the range.
var GetKubernetesVersions = engine.Function[KubernetesVersionsArgs, KubernetesVersions]{
	Name: "getKubernetesVersions",
	Call: kubernetesVersions,
}

func kubernetesVersions(ctx context.Context, client *rancher.Client, args KubernetesVersionsArgs) (KubernetesVersions, error) {
	constraint, err := semver.NewConstraint(cmp.Or(strings.TrimSpace(args.Range), "*"))
	if err != nil {
		return KubernetesVersions{}, fmt.Errorf("range: %q is not a range such as 1.34 or >=1.33 <1.35", args.Range)
	}
	distribution := cmp.Or(args.Distribution, "rke2")
	objects, err := client.List(ctx, releasesPath(distribution))
	if err != nil {
		return KubernetesVersions{}, err
	}
	offered := releasesIn(objects)
	if len(offered) == 0 {
		return KubernetesVersions{}, fmt.Errorf("the server offers no release of %s: look at its setting rke-metadata-config", distribution)
	}
	var versions []string
	for _, r := range offered {
		if constraint.Check(r.Version) {
			versions = append(versions, r.Original())
		}
	}
	if len(versions) == 0 {
		return KubernetesVersions{}, fmt.Errorf("range: no release lies in %s; they run from %s to %s",
			constraint, offered[len(offered)-1].Original(), offered[0].Original())
	}
	return KubernetesVersions{Versions: versions, Latest: versions[0]}, nil
}

// release is a version of RKE2 or K3s.
type release struct {
	*semver.Version
	distribution string
	// build counts the distribution's releases of one Kubernetes version.
	build int
	// agentOptions are the configuration keys of every node, and serverOptions those that only etcd and
	// control-plane nodes have. They are nil if Rancher has not listed them.
	agentOptions, serverOptions rancher.Object
}

var buildSuffix = regexp.MustCompile(`^(?:(rke2)r|(k3s))(\d+)$`)

// parseRelease also reads what people mean by one, such as `1.34`, whose distribution is then empty.
func parseRelease(text string) (release, bool) {
	version, err := semver.NewVersion(strings.TrimSpace(text))
	if err != nil {
		return release{}, false
	}
	parsed := release{Version: version}
	if match := buildSuffix.FindStringSubmatch(version.Metadata()); match != nil {
		parsed.distribution = match[1] + match[2]
		parsed.build, _ = strconv.Atoi(match[3]) // digits, and the most there can be if too many
	}
	return parsed, true
}

func (r release) compare(other release) int {
	return cmp.Or(r.Compare(other.Version), cmp.Compare(r.build, other.build))
}

func (r release) sameMinor(other release) bool {
	return r.Major() == other.Major() && r.Minor() == other.Minor()
}

// knows reports whether Rancher passes a configuration key on to a server, or to a worker. It acts on the
// registry itself, since every node's installer comes from there.
func (r release) knows(key string, server bool) bool {
	return r.agentOptions == nil || key == "system-default-registry" || r.agentOptions[key] != nil || server && r.serverOptions[key] != nil
}

func releasesPath(distribution string) string {
	return rancher.Path("/v1-%s-release/releases", distribution)
}

// releasesIn reads Rancher's list, newest first.
func releasesIn(objects []rancher.Object) []release {
	var releases []release
	for _, object := range objects {
		if r, ok := parseRelease(object.String("version")); ok {
			r.agentOptions, r.serverOptions = object.Map("agentArgs"), object.Map("serverArgs")
			releases = append(releases, r)
		}
	}
	slices.SortFunc(releases, func(a, b release) int { return b.compare(a) })
	return releases
}

// offer is what the server has of a distribution, newest first. It is empty if the server cannot be asked.
type offer []release

// offerFor asks, once in a run, about the distribution that a version names or hints at.
func offerFor(ctx context.Context, client *rancher.Client, version string) offer {
	if client == nil {
		return nil
	}
	distribution := "rke2"
	if strings.Contains(strings.ToLower(version), "k3s") {
		distribution = "k3s"
	}
	objects, _ := client.CachedList(ctx, releasesPath(distribution)) // it only serves advice
	return releasesIn(objects)
}

func (o offer) find(version string) (release, bool) {
	if i := slices.IndexFunc(o, func(r release) bool { return r.Original() == version }); i >= 0 {
		return o[i], true
	}
	return release{}, false
}

// nearest prefers the same Kubernetes version, then the newest patch of the closest minor version.
func (o offer) nearest(version string) release {
	wanted, ok := parseRelease(version)
	if !ok {
		return o[0]
	}
	namesPatch := strings.Count(version, ".") > 1
	distance := func(r release) float64 {
		if namesPatch && r.Equal(wanted.Version) {
			return -1
		}
		gap := 1000*(float64(r.Major())-float64(wanted.Major())) + float64(r.Minor()) - float64(wanted.Minor())
		return gap * gap
	}
	return slices.MinFunc(o, func(a, b release) int { return cmp.Compare(distance(a), distance(b)) })
}
