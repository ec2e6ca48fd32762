package clusters

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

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
