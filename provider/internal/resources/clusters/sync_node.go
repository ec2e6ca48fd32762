package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// Node is a node of a cluster.
type Node struct {
	ID                string            `pulumi:"id,optional"`                   // The node's ID in Rancher.
	Name              string            `pulumi:"name,optional" wire:"nodeName"` // The node's name in Kubernetes.
	ClusterID         string            `pulumi:"clusterId,optional"`            // The node's cluster.
	Hostname          string            `pulumi:"hostname,optional"`             // The machine's host name.
	RequestedHostname string            `pulumi:"requestedHostname,optional"`    // The host name that it registered with.
	IPAddress         string            `pulumi:"ipAddress,optional"`            // The node's internal address.
	ExternalIPAddress string            `pulumi:"externalIpAddress,optional"`    // The node's public address.
	ProviderID        string            `pulumi:"providerId,optional"`           // The machine's ID at its cloud provider.
	Capacity          map[string]string `pulumi:"capacity,optional"`             // The node's CPU, memory and other resources.
	Labels            map[string]string `pulumi:"labels,optional"`               // The node's labels.
	Annotations       map[string]string `pulumi:"annotations,optional"`          // The node's annotations.
	// Roles holds some of `control_plane`, `etcd` and `worker`.
	Roles []string `pulumi:"roles,optional"`
	// SystemInfo holds `kubelet_version`, `kube_proxy_version`, `container_runtime_version`, `kernel_version` and `operating_system`.
	SystemInfo map[string]string `pulumi:"systemInfo,optional"`
}

func describeNodes(objects []rancher.Object) []Node {
	nodes := []Node{}
	for _, object := range objects {
		node := shape.FromWire[Node](object)
		for _, role := range [][2]string{{"controlPlane", "control_plane"}, {"etcd", "etcd"}, {"worker", "worker"}} {
			if object.Bool(role[0]) {
				node.Roles = append(node.Roles, role[1])
			}
		}
		node.SystemInfo = map[string]string{
			"kubelet_version":           object.String("info", "kubernetes", "kubeletVersion"),
			"kube_proxy_version":        object.String("info", "kubernetes", "kubeProxyVersion"),
			"container_runtime_version": object.String("info", "os", "dockerVersion"),
			"kernel_version":            object.String("info", "os", "kernelVersion"),
			"operating_system":          object.String("info", "os", "operatingSystem"),
		}
		nodes = append(nodes, node)
	}
	return nodes
}
