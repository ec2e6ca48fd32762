// Package releases reads the versions of RKE2 and K3s that Rancher offers.
package releases

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Release is a version of RKE2 or K3s.
type Release struct {
	*semver.Version
	Distribution string
	// build counts the distribution's releases of one Kubernetes version.
	build int
	// AgentOptions are the configuration keys of every node, and ServerOptions those that only etcd and
	// control-plane nodes have. They are nil if Rancher has not listed them.
	AgentOptions, ServerOptions rancher.Object
}

var buildSuffix = regexp.MustCompile(`^(?:(rke2)r|(k3s))(\d+)$`)

// Parse also reads what people mean by one, such as `1.34`, whose distribution is then empty.
func Parse(text string) (Release, bool) {
	version, err := semver.NewVersion(strings.TrimSpace(text))
	if err != nil {
		return Release{}, false
	}
	parsed := Release{Version: version}
	if match := buildSuffix.FindStringSubmatch(version.Metadata()); match != nil {
		parsed.Distribution = match[1] + match[2]
		parsed.build, _ = strconv.Atoi(match[3]) // digits, and the most there can be if too many
	}
	return parsed, true
}

// Compare orders releases, the builds of one version too.
func (r Release) Compare(other Release) int {
	return cmp.Or(r.Version.Compare(other.Version), cmp.Compare(r.build, other.build))
}

// SameMinor reports whether two releases differ at most in their patch and build.
func (r Release) SameMinor(other Release) bool {
	return r.Major() == other.Major() && r.Minor() == other.Minor()
}

// Knows reports whether Rancher passes a configuration key on to a server, or to a worker. It acts on the
// registry itself, since every node's installer comes from there.
func (r Release) Knows(key string, server bool) bool {
	return r.AgentOptions == nil || key == "system-default-registry" || r.AgentOptions[key] != nil || server && r.ServerOptions[key] != nil
}

func releasesPath(distribution string) string {
	return rancher.Path("/v1-%s-release/releases", distribution)
}

// releasesIn reads Rancher's list, newest first.
func releasesIn(objects []rancher.Object) []Release {
	var releases []Release
	for _, object := range objects {
		if r, ok := Parse(object.String("version")); ok {
			r.AgentOptions, r.ServerOptions = object.Map("agentArgs"), object.Map("serverArgs")
			releases = append(releases, r)
		}
	}
	slices.SortFunc(releases, func(a, b Release) int { return b.Compare(a) })
	return releases
}

// Offer is what the server has of a distribution, newest first. It is empty if the server cannot be asked.
type Offer []Release

// OfferFor asks, once in a run, about the distribution that a version names or hints at.
func OfferFor(ctx context.Context, client rancher.Reader, version string) Offer {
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

// Find returns the Release that is spelt exactly so.
func (o Offer) Find(version string) (Release, bool) {
	if i := slices.IndexFunc(o, func(r Release) bool { return r.Original() == version }); i >= 0 {
		return o[i], true
	}
	return Release{}, false
}

// OptionsOf returns a Release that has the options of a version. For one that it does not list, Rancher takes
// those of all that it does (pkg/channelserver/channelserver.go).
func (o Offer) OptionsOf(version string) Release {
	release, isListed := o.Find(version)
	if isListed || len(o) == 0 || o[0].AgentOptions == nil {
		return release
	}
	release.AgentOptions, release.ServerOptions = rancher.Object{}, rancher.Object{}
	for _, listed := range o {
		maps.Copy(release.AgentOptions, listed.AgentOptions)
		maps.Copy(release.ServerOptions, listed.ServerOptions)
	}
	return release
}

// Nearest prefers the same Kubernetes version, then the newest patch of the closest minor version.
func (o Offer) Nearest(version string) Release {
	wanted, ok := Parse(version)
	if !ok {
		return o[0]
	}
	namesPatch := strings.Count(version, ".") > 1
	distance := func(r Release) float64 {
		if namesPatch && r.Equal(wanted.Version) {
			return -1
		}
		gap := 1000*(float64(r.Major())-float64(wanted.Major())) + float64(r.Minor()) - float64(wanted.Minor())
		return gap * gap
	}
	return slices.MinFunc(o, func(a, b Release) int { return cmp.Compare(distance(a), distance(b)) })
}
