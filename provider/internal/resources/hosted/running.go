package hosted

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// running is what Rancher knows of a cluster in its cloud.
type running struct {
	cloud
	live rancher.Object
	// spec is the block as it was last written, applied as the operator last finished it, and upstream as
	// the last sync read it from the cloud, up to five minutes ago.
	spec, applied, upstream part
	// isAssumed is set where Rancher could not be asked, so that all that was declared counts as built.
	isAssumed bool
}

func (c cloud) upstreamOf(live rancher.Object) rancher.Object {
	return live.Map(c.service()+"Status", "upstreamSpec")
}

func (c cloud) runningIn(live rancher.Object) running {
	applied := live.Map("appliedSpec", c.wire)
	if c.wire == okeWire && applied == nil {
		applied = live.Map("appliedSpec", okeApplied)
	}
	return running{cloud: c, live: live, spec: c.decode(live.Map(c.wire)), applied: c.decode(applied), upstream: c.decode(c.upstreamOf(live))}
}

func (c cloud) assumed(block part) running {
	return running{cloud: c, spec: block, applied: block, isAssumed: true}
}

// findCluster serves a check, which is not given the ID. No two clusters share a name.
func findCluster(ctx context.Context, client rancher.Reader, name string) (rancher.Object, error) {
	if client == nil {
		return nil, fmt.Errorf("there is no server to ask about the cluster %q yet", name)
	}
	found, err := client.List(ctx, rancher.Query("/v3/clusters", url.Values{"name": {name}}))
	if cluster := rancher.Find(found, name, "name"); cluster != nil || err != nil {
		return cluster, err
	}
	return nil, fmt.Errorf("no cluster is called %q", name)
}

// exists reports whether the cloud has the cluster. Until it does, any edit takes effect.
func (r running) exists() bool { return !r.upstream.IsNull() || !r.applied.IsNull() }

// was is a property of the block as it was last written, or else as the cloud has it.
func (r running) was(path string) part { return r.spec.at(path).or(r.upstream.at(path)) }

// actual is a property of the cluster in the cloud, or null if Rancher has not seen it.
func (r running) actual(path string) part { return r.upstream.at(path).or(r.applied.at(path)) }

// actualPool is a pool in the cloud, or null if there is none of that name.
func (r running) actualPool(name string) part {
	if pools := r.spec.at(r.pools); !pools.IsNull() && pools.named(name).IsNull() && r.applied.at(r.pools).named(name).IsNull() {
		return part{} // deleted since the last sync
	}
	return r.upstream.at(r.pools).named(name).or(r.applied.at(r.pools).named(name))
}

// isOnRanchersTemplate reports whether an EKS node group uses the launch template that Rancher keeps.
func (r running) isOnRanchersTemplate(name string) bool {
	group := r.actualPool(name).or(r.spec.at(r.pools).named(name))
	if r.wire != eksWire || len(group.at("launchTemplates").items()) > 0 {
		return false
	}
	return r.isAssumed || !r.spec.at("imported").isOn() || r.live.Get("eksStatus", "managedLaunchTemplateVersions", name) != nil
}

// fixedIn lists the properties of a pool that the operator no longer acts on.
func (r running) fixedIn(name string) []string {
	fixed := slices.Clip(r.fixedInPool)
	switch {
	case r.wire != eksWire:
	case !r.isOnRanchersTemplate(name):
		fixed = append(append(fixed, "version"), templateProperties...)
	case r.actualPool(name).at("requestSpotInstances").isOn():
		fixed = append(fixed, "instanceType")
	}
	return fixed
}
