package projects

// Limits caps what the workloads of a namespace or project may use in all.
type Limits struct {
	ConfigMaps             string `pulumi:"configMaps,optional" wire:",quantity"`             // The most config maps.
	LimitsCPU              string `pulumi:"limitsCpu,optional" wire:",quantity"`              // The sum of CPU limits, such as `2000m`.
	LimitsMemory           string `pulumi:"limitsMemory,optional" wire:",quantity"`           // The sum of memory limits, such as `4Gi`.
	PersistentVolumeClaims string `pulumi:"persistentVolumeClaims,optional" wire:",quantity"` // The most persistent volume claims.
	Pods                   string `pulumi:"pods,optional" wire:",quantity"`                   // The most pods that have not finished.
	ReplicationControllers string `pulumi:"replicationControllers,optional" wire:",quantity"` // The most replication controllers.
	RequestsCPU            string `pulumi:"requestsCpu,optional" wire:",quantity"`            // The sum of CPU requests.
	RequestsMemory         string `pulumi:"requestsMemory,optional" wire:",quantity"`         // The sum of memory requests.
	RequestsStorage        string `pulumi:"requestsStorage,optional" wire:",quantity"`        // The sum of storage that claims request.
	Secrets                string `pulumi:"secrets,optional" wire:",quantity"`                // The most secrets.
	Services               string `pulumi:"services,optional" wire:",quantity"`               // The most services.
	ServicesLoadBalancers  string `pulumi:"servicesLoadBalancers,optional" wire:",quantity"`  // The most load balancer services.
	ServicesNodePorts      string `pulumi:"servicesNodePorts,optional" wire:",quantity"`      // The most node ports.

	// Extended holds limits by their name in a Kubernetes ResourceQuota, such as `requests.nvidia.com/gpu`.
	Extended map[string]string `pulumi:"extended,optional" wire:",quantity" since:"2.14"`
}

// ContainerLimits are the requests and limits of a container that states none.
type ContainerLimits struct {
	LimitsCPU      string `pulumi:"limitsCpu,optional" wire:",quantity"`      // The CPU limit, such as `200m`.
	LimitsMemory   string `pulumi:"limitsMemory,optional" wire:",quantity"`   // The memory limit, such as `256Mi`.
	RequestsCPU    string `pulumi:"requestsCpu,optional" wire:",quantity"`    // The CPU request.
	RequestsMemory string `pulumi:"requestsMemory,optional" wire:",quantity"` // The memory request.
}
