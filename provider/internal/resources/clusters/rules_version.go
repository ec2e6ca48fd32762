package clusters

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const versionPath = "kubernetesVersion"

func checkVersion(ctx context.Context, check *clusterCheck) {
	if !edited(check, versionPath) {
		return
	}
	version := check.Args.KubernetesVersion
	next, parses := parseRelease(version)
	offered := offerFor(ctx, check.Session.Client, version)
	_, isOffered := offered.find(version)
	// A snapshot takes a cluster back to the version that it ran then.
	restores := check.Args.rke().EtcdSnapshotRestore != nil && check.Changed("rkeConfig.etcdSnapshotRestore")
	switch {
	case len(offered) > 0 && !isOffered && !restores:
		check.Fail(versionPath, "Rancher does not offer %q; did you mean %q? getKubernetesVersions lists what it offers",
			version, offered.nearest(version).Original())
	case !parses || next.distribution == "" || !strings.HasPrefix(version, "v"):
		check.Fail(versionPath, "%q is not a release of RKE2 or K3s, such as v1.34.3+rke2r1 or v1.34.3+k3s1", version)
	case !restores:
		checkUpgrade(ctx, check, next, offered)
	}
}

func checkUpgrade(ctx context.Context, check *clusterCheck, next release, offered offer) {
	old, parses := parseRelease(check.Old.KubernetesVersion)
	if !parses || old.distribution == "" {
		return
	}
	if _, wasOffered := offered.find(old.Original()); len(offered) > 0 && !wasOffered && old.distribution == next.distribution && next.compare(old) < 0 {
		return // no node has run a version that does not exist
	}
	switch {
	case old.distribution != next.distribution:
		nearest := old
		if same := offerFor(ctx, check.Session.Client, old.Original()); len(same) > 0 {
			nearest = same.nearest(next.Original())
		}
		check.Fail(versionPath, "a cluster cannot change from %s to %s; did you mean %q?", old.distribution, next.distribution, nearest.Original())
	case next.compare(old) < 0 && !next.sameMinor(old):
		check.Fail(versionPath, "Kubernetes cannot be downgraded to %s; did you mean %q, which the cluster runs? "+
			"To go back, restore a snapshot with rkeConfig.etcdSnapshotRestore", next.Original(), old.Original())
	case next.compare(old) < 0:
		check.Warn(versionPath, "%s is a downgrade from %s, which the cluster runs", next.Original(), old.Original())
	case next.Minor() > old.Minor()+1:
		advice := "upgrade one minor version at a time"
		if i := slices.IndexFunc(offered, func(r release) bool { return r.Minor() == old.Minor()+1 }); i >= 0 {
			advice = "upgrade to " + offered[i].Original() + " first"
		}
		check.Warn(versionPath, "Kubernetes does not support skipping from %s to %s: %s", old.Original(), next.Original(), advice)
	}
}

// refuseUnseenDowngrade stops an update from taking back an upgrade that no refresh has shown to checkUpgrade.
func refuseUnseenDowngrade(op *clusterOp, desired rancher.Object) error {
	const restore = "etcdSnapshotRestore"
	live, next := op.Live.Map("spec"), desired.Map("spec")
	runs, runsParses := parseRelease(live.String(versionPath))
	wanted, wantedParses := parseRelease(next.String(versionPath))
	restores := next.Get("rkeConfig", restore) != nil && !reflect.DeepEqual(live.Get("rkeConfig", restore), next.Get("rkeConfig", restore))
	if !runsParses || !wantedParses || restores || runs.Original() == op.Old.KubernetesVersion || wanted.compare(runs) >= 0 || wanted.sameMinor(runs) {
		return nil
	}
	return fmt.Errorf("%s: the cluster has since been upgraded to %s, and Kubernetes cannot be downgraded to %s: declare %[2]q",
		versionPath, runs.Original(), wanted.Original())
}
