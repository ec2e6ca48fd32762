package nodes

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/rollout"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Machine is one machine of a cluster, and the node that runs on it.
type Machine struct {
	// Name is what a MachineReplacement's `machineName` takes.
	Name string `pulumi:"name"`
	// Pool is empty for a machine that joined by command.
	Pool string `pulumi:"pool"`
	// Roles holds some of `etcd`, `controlPlane` and `worker`.
	Roles []string `pulumi:"roles"`
	// NodeName is what a NodeMaintenance's `nodeName` takes. It is empty until the machine has joined.
	NodeName string `pulumi:"nodeName"`
	// IPAddress is the node's internal address.
	IPAddress string `pulumi:"ipAddress"`
	// ExternalIPAddress is the node's public address, if it has one.
	ExternalIPAddress string `pulumi:"externalIpAddress"`
	// KubernetesVersion is what the node's kubelet runs.
	KubernetesVersion string `pulumi:"kubernetesVersion"`
	// Phase is Cluster API's word, such as `Provisioning`, `Running` or `Deleting`.
	Phase string `pulumi:"phase"`
	// Healthy is true of a machine that runs, and whose node Rancher last saw ready.
	Healthy bool `pulumi:"healthy"`
	// Message says why the machine is not healthy.
	Message string `pulumi:"message"`
	// Cordoned is true of a node that takes no new pods.
	Cordoned bool `pulumi:"cordoned"`
	// CreatedAt is when the machine was made, in RFC 3339.
	CreatedAt string `pulumi:"createdAt"`
}

// MachinesArgs chooses machines.
type MachinesArgs struct {
	// ClusterID is the cluster: a ClusterV2's `clusterV1Id`, or its own ID.
	ClusterID string `pulumi:"clusterId"`
	// Pool limits the list to one pool.
	Pool string `pulumi:"pool,optional"`
	// Role limits the list to the machines that have it.
	Role string `pulumi:"role,optional" enum:"etcd,controlPlane,worker"`
}

// MachineList is the machines of a cluster.
type MachineList struct {
	// Machines are in the order of their names.
	Machines []Machine `pulumi:"machines"`
}

// GetMachines lists the machines of a ClusterV2, with their nodes and their health.
var GetMachines = engine.Function[MachinesArgs, MachineList]{
	Name: "getMachines",
	Call: func(ctx context.Context, client *rancher.Client, args MachinesArgs) (MachineList, error) {
		seen, err := takeRoster(ctx, client, args.ClusterID)
		if err != nil {
			return MachineList{}, err
		}
		pools := rancher.Pluck(rollout.Pools(seen.cluster), "name")
		chosen := slices.DeleteFunc(seen.machines, func(m Machine) bool { return args.Pool != "" && m.Pool != args.Pool })
		if args.Pool != "" && len(chosen) == 0 && !slices.Contains(pools, args.Pool) {
			return MachineList{}, fmt.Errorf("pool: the cluster has no pool %q%s", args.Pool, shape.DidYouMean(args.Pool, pools))
		}
		return MachineList{slices.DeleteFunc(chosen, func(m Machine) bool { return args.Role != "" && !slices.Contains(m.Roles, args.Role) })}, nil
	},
}

const (
	etcdRole         = "etcd"
	controlPlaneRole = "controlPlane"
	deleting         = "Deleting"
)

// A roster is a cluster and its machines at one moment.
type roster struct {
	cluster  rancher.Object
	objects  []rancher.Object
	machines []Machine
}

func takeRoster(ctx context.Context, client rancher.Reader, clusterID string) (roster, error) {
	cluster, err := clusterref.GetProvisionedCluster(ctx, client, clusterID)
	if err != nil {
		return roster{}, fmt.Errorf("clusterId: %w", err)
	}
	seen := roster{cluster: cluster, machines: []Machine{}}
	if seen.objects, err = rollout.Machines(ctx, client, cluster); err != nil || len(seen.objects) == 0 {
		return seen, err
	}
	nodes, err := listNodes(ctx, client, cluster.String("status", "clusterName"))
	for _, object := range seen.objects {
		seen.machines = append(seen.machines, describe(object, nodes))
	}
	slices.SortFunc(seen.machines, func(a, b Machine) int { return strings.Compare(a.Name, b.Name) })
	return seen, err
}

func (r roster) find(name string) (Machine, bool) {
	if i := slices.IndexFunc(r.machines, func(m Machine) bool { return m.Name == name }); i >= 0 {
		return r.machines[i], true
	}
	return Machine{}, false
}

func describe(object rancher.Object, nodes []rancher.Object) Machine {
	labels := object.Map("metadata", "labels")
	m := Machine{
		Name: object.String("metadata", "name"), Pool: labels.String(clusterspec.PoolNameLabel), Roles: []string{},
		NodeName: object.String("status", "nodeRef", "name"), Phase: cmp.Or(object.String("status", "phase"), "Pending"),
		CreatedAt: object.String("metadata", "creationTimestamp"),
	}
	if object.String("metadata", "deletionTimestamp") != "" {
		m.Phase = deleting // the status follows later
	}
	for _, role := range [][2]string{{"etcd", etcdRole}, {"control-plane", controlPlaneRole}, {"worker", "worker"}} {
		if labels.String("rke.cattle.io/"+role[0]+"-role") == "true" {
			m.Roles = append(m.Roles, role[1])
		}
	}
	var node rancher.Object
	if m.NodeName != "" {
		node = rancher.Find(nodes, m.NodeName, "nodeName")
	}
	m.IPAddress, m.ExternalIPAddress, m.Cordoned = node.String("ipAddress"), node.String("externalIpAddress"), node.Bool("unschedulable")
	m.KubernetesVersion = node.String("info", "kubernetes", "kubeletVersion")
	m.Message = trouble(m.Phase, object, node)
	m.Healthy = m.Message == ""
	return m
}

// trouble also asks the Machine, since Rancher's copy of a node stays as it was while the cluster is out of reach.
func trouble(phase string, machine, node rancher.Object) string {
	if phase != "Running" {
		return cmp.Or(machine.Condition("InfrastructureReady").String("message"), "the machine is "+strings.ToLower(phase))
	}
	if node == nil {
		return "Rancher lists no node for it"
	}
	mirrored := machine.Condition("NodeReady")
	if mirrored == nil {
		mirrored = machine.Condition("NodeHealthy") // all that v1beta1 has
	}
	ready := rancher.Find(node.List("conditions"), "Ready", "type")
	if ready.String("status") != "True" || mirrored != nil && mirrored.String("status") != "True" {
		return strings.TrimSuffix("the node is not ready: "+cmp.Or(mirrored.String("message"), ready.String("message")), ": ")
	}
	return ""
}
