package releases

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// All lists the package's functions.
var All = []engine.Entry{&GetKubernetesVersions}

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
