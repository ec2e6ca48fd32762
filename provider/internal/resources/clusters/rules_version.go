package clusters

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
)

const versionPath = "kubernetesVersion"

func checkVersion(ctx context.Context, check *clusterCheck) {
	if !edited(check, versionPath) {
		return
	}
	version := check.Args.KubernetesVersion
	next, parses := releases.Parse(version)
	offered := releases.OfferFor(ctx, check.Session.Client, version)
	_, isOffered := offered.Find(version)
	// A snapshot takes a cluster back to the version that it ran then.
	restores := check.Args.RKE().EtcdSnapshotRestore != nil && check.Changed("rkeConfig.etcdSnapshotRestore")
	hint := ""
	if len(offered) > 0 && !isOffered {
		hint = fmt.Sprintf("; did you mean %q? getKubernetesVersions lists what Rancher offers", offered.Nearest(version).Original())
	}
	if !parses || next.Distribution == "" || version != "v"+next.String() {
		check.Fail(versionPath, "%q is not a release of RKE2 or K3s, such as v1.34.3+rke2r1 or v1.34.3+k3s1%s", version, hint)
		return
	}
	if restores {
		return
	}
	if hint != "" {
		check.Warn(versionPath, "Rancher does not list %q, and its nodes can install it only if it has been released%s", version, hint)
	}
	checkUpgrade(ctx, check, next, offered)
}

func checkUpgrade(ctx context.Context, check *clusterCheck, next releases.Release, offered releases.Offer) {
	old, parses := releases.Parse(check.OldArgs.KubernetesVersion)
	if !parses || old.Distribution == "" {
		return
	}
	if _, wasOffered := offered.Find(old.Original()); len(offered) > 0 && !wasOffered && old.Distribution == next.Distribution && next.Compare(old) < 0 {
		// No node has run a version that does not exist, so this may be the way out of a slip.
		check.Warn(versionPath, "%s is a downgrade if any node has installed %s, which Rancher does not list", next.Original(), old.Original())
		return
	}
	switch {
	case old.Distribution != next.Distribution:
		nearest := old
		if same := releases.OfferFor(ctx, check.Session.Client, old.Original()); len(same) > 0 {
			nearest = same.Nearest(next.Original())
		}
		check.Fail(versionPath, "a cluster cannot change from %s to %s; did you mean %q?", old.Distribution, next.Distribution, nearest.Original())
	case next.Compare(old) < 0 && !next.SameMinor(old):
		check.Fail(versionPath, "Kubernetes cannot be downgraded to %s; did you mean %q, which the cluster runs? "+
			"To go back, restore a snapshot with rkeConfig.etcdSnapshotRestore", next.Original(), old.Original())
	case next.Compare(old) < 0:
		check.Warn(versionPath, "%s is a downgrade from %s, which the cluster runs", next.Original(), old.Original())
	case next.Minor() > old.Minor()+1:
		advice := "upgrade one minor version at a time"
		if i := slices.IndexFunc(offered, func(r releases.Release) bool { return r.Minor() == old.Minor()+1 }); i >= 0 {
			advice = "upgrade to " + offered[i].Original() + " first"
		}
		check.Warn(versionPath, "Kubernetes does not support skipping from %s to %s: %s", old.Original(), next.Original(), advice)
	}
}

// refuseUnseenDowngrade stops an update from taking back an upgrade that no refresh has shown to checkUpgrade.
func refuseUnseenDowngrade(v *clusterView, desired rancher.Object) error {
	live, next := v.Live.Map("spec"), desired.Map("spec")
	runs, runsParses := releases.Parse(live.String(versionPath))
	wanted, wantedParses := releases.Parse(next.String(versionPath))
	restores := next.Get("rkeConfig", restore) != nil && !reflect.DeepEqual(live.Get("rkeConfig", restore), next.Get("rkeConfig", restore))
	if !runsParses || !wantedParses || restores || runs.Original() == v.OldArgs.KubernetesVersion || wanted.Compare(runs) >= 0 || wanted.SameMinor(runs) {
		return nil
	}
	return fmt.Errorf("%s: the cluster has since been upgraded to %s, and Kubernetes cannot be downgraded to %s: declare %[2]q",
		versionPath, runs.Original(), wanted.Original())
}
