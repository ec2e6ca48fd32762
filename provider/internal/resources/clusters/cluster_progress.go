package clusters

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"reflect"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// isHidden reports whether the user may not see an object, or the server has none. Progress does without it.
func isHidden(err error) bool {
	return rancher.IsForbidden(err) || rancher.StatusOf(err) == http.StatusNotFound
}

// poolProgress says, for each pool that is not complete, how far it is.
func poolProgress(ctx context.Context, client *rancher.Client, cluster rancher.Object) ([]string, error) {
	deployments, err := machineDeployments(ctx, client, cluster)
	if len(deployments) == 0 {
		return nil, err
	}
	var behind []string
	for _, pool := range poolsOf(cluster) {
		name := pool.String("name")
		deployment := findBy(deployments, name, "spec", "template", "metadata", "labels", poolNameLabel)
		if text := machinesAwaited(pool, deployment); text != "" && !pool.Bool("paused") {
			behind = append(behind, name+": "+text)
		}
	}
	return behind, nil
}

func machinesAwaited(pool, deployment rancher.Object) string {
	wanted, status := pool.Int("quantity"), deployment.Map("status")
	if deployment != nil && (isAutoscaled(pool) || pool["quantity"] == nil) {
		wanted = deployment.Int("spec", "replicas")
	}
	// Cluster API renamed updatedReplicas in v1beta2.
	ready := min(status.Int("readyReplicas"), max(status.Int("upToDateReplicas"), status.Int("updatedReplicas")))
	switch {
	case ready < wanted:
		return fmt.Sprintf("%d of %d machines ready", ready, wanted)
	case status.Int("replicas") > wanted:
		return fmt.Sprintf("%d of %d machines still to be removed", status.Int("replicas")-wanted, status.Int("replicas"))
	case !isCurrent(deployment):
		return "waiting for Rancher to take up the change"
	}
	return ""
}

func machineDeployments(ctx context.Context, client *rancher.Client, cluster rancher.Object) ([]rancher.Object, error) {
	if len(poolsOf(cluster)) == 0 {
		return nil, nil
	}
	selector := url.Values{"labelSelector": {"cluster.x-k8s.io/cluster-name=" + cluster.String("metadata", "name")}}
	for _, version := range []string{"v1beta2", "v1beta1"} { // Rancher 2.14 brought v1beta2
		api := engine.Kube{APIVersion: "cluster.x-k8s.io/" + version, Kind: "MachineDeployment", Namespace: cluster.String("metadata", "namespace")}
		deployments, err := client.List(ctx, rancher.Query(api.CollectionPath(), selector))
		if rancher.IsForbidden(err) {
			break
		}
		if !isHidden(err) {
			return deployments, err
		}
	}
	return nil, nil
}

// ControlPlane locates the object that reports on the nodes of a ClusterV2.
func ControlPlane(namespace, cluster string) engine.Kube {
	return engine.Kube{APIVersion: "rke.cattle.io/v1", Kind: "RKEControlPlane", Namespace: namespace, Name: cluster}
}

// operations are the requests in rkeConfig whose phase the control plane reports.
var operations = []string{"etcdSnapshotCreate", "etcdSnapshotRestore", "rotateEncryptionKeys"}

// rolledOut are the parts of rkeConfig that the control plane takes to the nodes.
var rolledOut = append([]string{
	"machineGlobalConfig", "machineSelectorConfig", "machineSelectorFiles", "chartValues", "additionalManifest",
	"registries", "etcd", "rotateCertificates",
}, operations...)

// controlPlaneProgress says what an update has yet to bring to the nodes, and fails if an operation that it
// asked for has. A new cluster has no earlier status to be misled by.
func controlPlaneProgress(ctx context.Context, op *clusterOp) (string, error) {
	if op.Phase == engine.Creating {
		return "", nil
	}
	plane, err := op.Client.Get(ctx, ControlPlane(op.State.FleetNamespace, op.State.Name).ObjectPath())
	if isHidden(err) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	rke, status := op.Live.Map("spec", "rkeConfig"), plane.Map("status")
	for _, name := range operations {
		asked := !op.Inputs.Get("rkeConfig").IsMap() || !op.OldInputs.Get("rkeConfig").IsMap() ||
			!op.Inputs.Get("rkeConfig").AsMap().Get(name).Equals(op.OldInputs.Get("rkeConfig").AsMap().Get(name))
		if asked && hasFailed(plane, name, rke.Int(name, "generation")) {
			return "", fmt.Errorf("rkeConfig.%s failed: %s", name, cmp.Or(firstComplaint(plane, "Ready"), "Rancher gives no reason"))
		}
	}
	applied := status.Map("appliedSpec")
	if applied == nil {
		applied = plane.Map("spec")
	}
	hideWebhookEdits(applied, op.State.Name, op.Args.rke())
	if applied.String("kubernetesVersion") != op.State.KubernetesVersion {
		return "waiting for the nodes to run " + op.State.KubernetesVersion, nil
	}
	for _, name := range rolledOut {
		if !reflect.DeepEqual(pruned(applied[name]), pruned(rke[name])) {
			return "waiting for " + name + " to reach the nodes", nil
		}
	}
	return "", nil
}

// hasFailed reports whether the control plane has given up on this generation of an operation.
func hasFailed(plane rancher.Object, operation string, generation int64) bool {
	return generation != 0 && plane.Int("status", operation, "generation") == generation &&
		plane.String("status", operation+"Phase") == "Failed"
}
