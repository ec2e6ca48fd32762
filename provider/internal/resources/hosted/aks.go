package hosted

// AKS is a cluster in Azure Kubernetes Service.
type AKS struct {
	// CloudCredentialID is the ID of a CloudCredential with `azureCredentialConfig`.
	CloudCredentialID string `pulumi:"cloudCredentialId" wire:"azureCredentialSecret,nonempty"`
	// Imported registers a cluster that AKS runs already. Rancher then manages only the properties that are given.
	Imported bool `pulumi:"imported,optional" provider:"replaceOnChanges" default:"false"`
	// Name is the cluster's name in Azure. Defaults to its first name in Rancher.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"clusterName,computed"`
	// ResourceGroup is the resource group that holds the cluster.
	ResourceGroup string `pulumi:"resourceGroup" provider:"replaceOnChanges"`
	// ResourceLocation is the Azure region, such as `westeurope`.
	ResourceLocation string `pulumi:"resourceLocation" provider:"replaceOnChanges"`
	// DNSPrefix starts the host name of the API server. Required unless the cluster is imported.
	DNSPrefix string `pulumi:"dnsPrefix,optional" provider:"replaceOnChanges"`
	// KubernetesVersion is the control plane's version, such as `1.34.1`. Required unless the cluster is imported.
	KubernetesVersion string `pulumi:"kubernetesVersion,optional"`
	// NodePools are all the cluster's node pools, matched by name. Required unless the cluster is imported.
	NodePools []AKSNodePool `pulumi:"nodePools,optional" wire:",key=name"`

	AuthBaseURL        string            `pulumi:"authBaseUrl,optional"`                                    // The login endpoint of a sovereign cloud.
	BaseURL            string            `pulumi:"baseUrl,optional"`                                        // The management endpoint of a sovereign cloud.
	NodeResourceGroup  string            `pulumi:"nodeResourceGroup,optional" wire:",computed"`             // The resource group that Azure makes for the nodes.
	LinuxAdminUsername string            `pulumi:"linuxAdminUsername,optional" wire:",computed"`            // The administrator's account on the nodes.
	LinuxSSHPublicKey  string            `pulumi:"linuxSshPublicKey,optional" wire:"sshPublicKey,computed"` // The key that may log in as `linuxAdminUsername`.
	Tags               map[string]string `pulumi:"tags,optional" wire:",computed"`                          // The cluster's Azure tags.

	Monitoring                 bool   `pulumi:"monitoring,optional" wire:",computed"`                 // Whether Azure Monitor watches the containers.
	LogAnalyticsWorkspaceGroup string `pulumi:"logAnalyticsWorkspaceGroup,optional" wire:",computed"` // The resource group of the workspace for `monitoring`.
	LogAnalyticsWorkspaceName  string `pulumi:"logAnalyticsWorkspaceName,optional" wire:",computed"`  // The name of the workspace for `monitoring`.

	ManagedIdentity      bool   `pulumi:"managedIdentity,optional"`      // Whether the cluster acts as a managed identity, and not as the credential's principal.
	UserAssignedIdentity string `pulumi:"userAssignedIdentity,optional"` // The resource ID of an identity of your own for `managedIdentity`.

	AKSNetwork
}

// AKSNetwork is how an AKS cluster is connected.
type AKSNetwork struct {
	AuthorizedIPRanges     []string `pulumi:"authorizedIpRanges,optional" wire:",unordered"`    // The CIDR blocks that may reach the API server.
	PrivateCluster         bool     `pulumi:"privateCluster,optional" wire:",computed"`         // Whether the API server has only a private address.
	PrivateDNSZone         string   `pulumi:"privateDnsZone,optional"`                          // The resource ID of the DNS zone for `privateCluster`.
	HTTPApplicationRouting bool     `pulumi:"httpApplicationRouting,optional" wire:",computed"` // Whether Azure's ingress add-on is on.
	LoadBalancerSKU        string   `pulumi:"loadBalancerSku,optional" wire:",computed"`        // The load balancer's tier: `standard` or `basic`.
	OutboundType           string   `pulumi:"outboundType,optional"`                            // How traffic leaves. Defaults to `loadBalancer` unless the cluster is imported.

	NetworkPlugin           string `pulumi:"networkPlugin,optional"`                                            // The network plugin: `kubenet` or `azure`.
	NetworkPolicy           string `pulumi:"networkPolicy,optional" wire:",computed"`                           // What enforces network policies: `calico` or `azure`.
	NetworkPodCIDR          string `pulumi:"networkPodCidr,optional" wire:"podCidr,computed"`                   // The range of pod addresses, with `kubenet`.
	NetworkServiceCIDR      string `pulumi:"networkServiceCidr,optional" wire:"serviceCidr,computed"`           // The range of service addresses.
	NetworkDNSServiceIP     string `pulumi:"networkDnsServiceIp,optional" wire:"dnsServiceIp,computed"`         // The address of cluster DNS, within `networkServiceCidr`.
	NetworkDockerBridgeCIDR string `pulumi:"networkDockerBridgeCidr,optional" wire:"dockerBridgeCidr,computed"` // The bridge's range, which Rancher asks for with the `azure` plugin.

	VirtualNetwork              string `pulumi:"virtualNetwork,optional" wire:",computed"`              // Puts the nodes in this virtual network, which must exist.
	VirtualNetworkResourceGroup string `pulumi:"virtualNetworkResourceGroup,optional" wire:",computed"` // The resource group of `virtualNetwork`.
	Subnet                      string `pulumi:"subnet,optional" wire:",computed"`                      // The name of the nodes' subnet in `virtualNetwork`.
}

// AKSNodePool is a pool of nodes.
type AKSNodePool struct {
	Name                string `pulumi:"name"`                                      // The pool's name.
	Mode                string `pulumi:"mode,optional"`                             // `System` for a pool that runs AKS's own pods, or `User`. Defaults to `System`.
	OrchestratorVersion string `pulumi:"orchestratorVersion,optional"`              // The Kubernetes version of its nodes.
	VMSize              string `pulumi:"vmSize,optional" wire:",computed"`          // The size of its machines, such as `Standard_D2s_v5`. Required unless the cluster is imported.
	VNetSubnetID        string `pulumi:"vnetSubnetId,optional" wire:"vnetSubnetID"` // The resource ID of its subnet. A pool that is added later defaults to the one that the others share.

	Count             int    `pulumi:"count,optional"`             // How many nodes it has. Defaults to `1`.
	EnableAutoScaling bool   `pulumi:"enableAutoScaling,optional"` // Whether Azure scales it between `minCount` and `maxCount`.
	MinCount          int    `pulumi:"minCount,optional"`          // The fewest nodes under autoscaling.
	MaxCount          int    `pulumi:"maxCount,optional"`          // The most nodes under autoscaling.
	MaxSurge          string `pulumi:"maxSurge,optional"`          // How many nodes an upgrade may add: a number or a percentage.
	MaxPods           int    `pulumi:"maxPods,optional"`           // The most pods on a node. Defaults to `110`.

	OSType       string `pulumi:"osType,optional"`                           // The operating system. Rancher takes only `Linux`, the default.
	OSDiskType   string `pulumi:"osDiskType,optional"`                       // `Managed`, the default, or `Ephemeral`.
	OSDiskSizeGB int    `pulumi:"osDiskSizeGb,optional" wire:"osDiskSizeGB"` // The size of a node's disk in GiB. Defaults to `128`.

	AvailabilityZones []string          `pulumi:"availabilityZones,optional" wire:",unordered"`         // The zones that the nodes are spread over, such as `1`.
	Labels            map[string]string `pulumi:"labels,optional" wire:"nodeLabels,computed"`           // The Kubernetes labels of its nodes.
	Taints            []string          `pulumi:"taints,optional" wire:"nodeTaints,computed,unordered"` // The taints of its nodes, each as `key=value:Effect`.
}
