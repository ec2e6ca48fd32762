package rollout

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// Watch follows a cluster's machines through one wait.
type Watch struct {
	// IsUpdate is set where machines may be left from an earlier spec.
	IsUpdate bool
	// AwaitsDropped also waits for the machines of pools that the cluster no longer has.
	AwaitsDropped bool
	// Replanned is for the pools whose labels, taints or roles have changed.
	Replanned Replanned

	failures failures
}

// Look says what is still awaited of these pools, with a failing machine's own error. It fails when machines keep failing.
func (w *Watch) Look(ctx context.Context, client rancher.Reader, cluster rancher.Object, pools []rancher.Object) (awaited []string, err error) {
	machines, err := listClusterAPI(ctx, client, cluster, "Machine")
	if err != nil {
		return nil, err
	}
	deployments, err := listDeployments(ctx, client, cluster)
	if err != nil {
		return nil, err
	}
	byPool := map[string][]rancher.Object{}
	for _, machine := range machines {
		byPool[poolOf(machine)] = append(byPool[poolOf(machine)], machine)
	}
	note := func(pool, text string) {
		if text != "" {
			awaited = append(awaited, pool+": "+text)
		}
	}
	pools = slices.DeleteFunc(slices.Clone(pools), func(pool rancher.Object) bool { return pool.Bool("paused") || len(deployments) == 0 })
	for _, pool := range pools {
		name := pool.String("name")
		if err := w.failures.count(name, byPool[name]); err != nil {
			return nil, err
		}
		note(name, w.poolProgress(pool, deploymentOf(deployments, pool), byPool[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(byPool)) {
		if w.AwaitsDropped && name != "" && rancher.Find(Pools(cluster), name, "name") == nil {
			note(name, fmt.Sprintf("%d machines of a dropped pool still to be removed", len(byPool[name])))
		}
	}
	if len(awaited) == 0 && w.IsUpdate {
		err = eachOutdated(ctx, client, cluster, pools, deployments, note)
	}
	if len(awaited) > 0 || cluster.Condition("Ready").String("status") != "True" {
		if text := w.failures.firstError(machines); text != "" {
			awaited = append(awaited, text)
		}
	}
	return awaited, err
}

func (w *Watch) poolProgress(pool, deployment rancher.Object, machines []rancher.Object) string {
	wanted, status := pool.Int("quantity"), deployment.Map("status")
	if deployment != nil && (IsAutoscaled(pool) || pool["quantity"] == nil) {
		wanted = deployment.Int("spec", "replicas")
	}
	// Cluster API renamed updatedReplicas in v1beta2.
	ready := min(status.Int("readyReplicas"), max(status.Int("upToDateReplicas"), status.Int("updatedReplicas")))
	present := max(status.Int("replicas"), int64(len(machines)))
	switch {
	case ready < wanted:
		return fmt.Sprintf("%d of %d machines ready", ready, wanted)
	case present > wanted:
		return fmt.Sprintf("%d of %d machines still to be removed", present-wanted, present)
	case !deployment.IsReconciled():
		return "waiting for Rancher to take up the change"
	case w.IsUpdate:
		return w.Replanned.progress(pool, machines)
	}
	return ""
}

// eachOutdated finds the machines that were made from an earlier template. A MachineDeployment's counts can still
// be those of that template when its observedGeneration is current.
func eachOutdated(ctx context.Context, client rancher.Reader, cluster rancher.Object, pools, deployments []rancher.Object, note func(pool, text string)) (err error) {
	instances := map[string][]rancher.Object{}
	for _, pool := range pools {
		template := templateOf(deploymentOf(deployments, pool))
		kind := strings.TrimSuffix(template.String("kind"), "Template")
		if _, listed := instances[kind]; !listed && kind != "" {
			if instances[kind], err = listParts(ctx, client, cluster, "rke-machine.cattle.io", kind, "v1"); err != nil {
				return err
			}
		}
		outdated := slices.DeleteFunc(slices.Clone(instances[kind]), func(instance rancher.Object) bool {
			source := instance.String("metadata", "annotations", "cluster.x-k8s.io/cloned-from-name")
			return poolOf(instance) != pool.String("name") || source == "" || source == template.String("name")
		})
		if len(outdated) > 0 {
			note(pool.String("name"), fmt.Sprintf("%d machines still to be replaced", len(outdated)))
		}
	}
	return nil
}
