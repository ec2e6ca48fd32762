package clusters

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/property"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// A request is what one of the blocks asks for, without its spelling.
type request struct {
	generation int
	contents   string
}

// requestsIn leaves out a restore without a name, which asks for nothing.
func requestsIn(rke clusterspec.RKEConfig) map[string]request {
	found := map[string]request{}
	if asked := rke.EtcdSnapshotCreate; asked != nil {
		found[snapshot] = request{generation: asked.Generation}
	}
	if asked := rke.EtcdSnapshotRestore; asked != nil && asked.Name != "" {
		found[restore] = request{asked.Generation, asked.Name + " " + cmp.Or(asked.RestoreRKEConfig, "none")}
	}
	if asked := rke.RotateCertificates; asked != nil {
		found[certificates] = request{asked.Generation, fmt.Sprint(slices.Sorted(slices.Values(asked.Services)))}
	}
	if asked := rke.RotateEncryptionKeys; asked != nil {
		found[encryptionKeys] = request{generation: asked.Generation}
	}
	return found
}

func requestsOf(cluster rancher.Object) map[string]request {
	blocks := rancher.Object{}
	for _, name := range requests {
		if block := cluster.Get("spec", "rkeConfig", name); block != nil {
			blocks[name] = block
		}
	}
	return requestsIn(shape.FromWire[clusterspec.RKEConfig](blocks))
}

// staleBeside says why a request must not be written over the cluster's last one, if that is so. Rancher would
// carry it out, since it starts on any difference (pkg/capr/planner).
func (r request) staleBeside(last request) string {
	relation := "is below"
	switch {
	case r == last || r.generation > last.generation:
		return ""
	case r.generation == last.generation:
		relation = "has other contents than"
	}
	return fmt.Sprintf("generation %d %s the cluster's last request, of generation %d: use generation %d to run it now, or drop the block",
		r.generation, relation, last.generation, last.generation+1)
}

func changesOnlyServices(name string, old map[string]request, next request) bool {
	was, had := old[name]
	return name == certificates && had && was.generation == next.generation && was != next
}

// checkRequestOrder holds each changed request against the cluster's. A block can look changed and be old: an earlier
// release's refresh put a request from the UI into the old inputs.
func checkRequestOrder(ctx context.Context, check *clusterCheck) {
	old, next := requestsIn(check.OldArgs.RKE()), requestsIn(check.Args.RKE())
	live := sync.OnceValue(func() map[string]request {
		namespace := cmp.Or(check.OldArgs.FleetNamespace, "fleet-default")
		cluster, _ := check.Session.Client.Get(ctx, clusterref.Provisioned(namespace, check.OldArgs.Name).ObjectPath()) // left to the write
		return requestsOf(cluster)
	})
	for _, name := range requests {
		path := "rkeConfig." + name
		asked, asks := next[name]
		if _, canAsk := check.Server(path); !asks || !canAsk || check.IsNew() {
			continue
		}
		was, had := old[name]
		last, made := live()[name]
		switch reason := asked.staleBeside(last); {
		case changesOnlyServices(name, old, asked):
			check.Warn(path, "other services alone start nothing: use generation %d to rotate", max(last.generation, asked.generation)+1)
		case !made:
		case asked == last:
			check.Note(path, "equals the cluster's last request, so nothing starts: use generation %d to run it again", last.generation+1)
		case reason == "":
		case had && asked.generation <= was.generation:
			check.Fail(path, "%s", reason)
		case check.Session.DisruptionPolicy == "allow" || property.New(check.Inputs).HasComputed():
			// An update that timed out may have made it already, which only orderRequests can tell, and this preview does not reach that.
			check.Note(path, "%s", reason)
		}
	}
}

// orderRequests lets only a newer request into a write.
func orderRequests(v *clusterView, desired rancher.Object) error {
	old, live, next := requestsIn(v.OldArgs.RKE()), requestsOf(v.Live), requestsOf(desired)
	for _, name := range requests {
		last, made := live[name]
		asked, asks := next[name]
		switch reason, isEdit := asked.staleBeside(last), changesOnlyServices(name, old, asked); {
		case !made || !asks || isEdit && asked.generation == last.generation:
		case asked == last || isEdit: // to Rancher, even another spelling is another request
			desired.Set(v.Live.Get("spec", "rkeConfig", name), "spec", "rkeConfig", name)
		case reason != "":
			return fmt.Errorf("rkeConfig.%s: %s", name, reason)
		}
	}
	return nil
}

// dropMadeRequests takes the requests that will not be written out of a plan, since they disturb nothing.
func dropMadeRequests(plan *engine.Edits) {
	for _, name := range requests {
		at := []string{"spec", "rkeConfig", name}
		if plan.Live != nil && (plan.Desired == nil || reflect.DeepEqual(plan.Live.Get(at...), plan.Desired.Get(at...))) {
			plan.Changes = slices.DeleteFunc(plan.Changes, func(change shape.Change) bool {
				return strings.HasPrefix(shape.PathText(change.Path), "rkeConfig."+name)
			})
		}
	}
}
