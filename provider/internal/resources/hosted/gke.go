package hosted

// GKE is a cluster in Google Kubernetes Engine.
type GKE struct {
	// GoogleCredentialSecret is the ID of a CloudCredential with `googleCredentialConfig`.
	GoogleCredentialSecret string `pulumi:"googleCredentialSecret" provider:"secret" wire:",nonempty"`
	// Imported registers a cluster that GKE runs already. Rancher then manages only the properties that are given.
	Imported bool `pulumi:"imported,optional" provider:"replaceOnChanges" default:"false"`
	// Name is the cluster's name in GKE.
	Name string `pulumi:"name" provider:"replaceOnChanges" wire:"clusterName"`
	// ProjectID is the Google Cloud project that holds the cluster.
	ProjectID string `pulumi:"projectId" provider:"replaceOnChanges" wire:"projectID"`
	// Region is where a regional cluster runs. Give this or `zone`.
	Region string `pulumi:"region,optional" provider:"replaceOnChanges" wire:",computed"`
	// Zone is where a zonal cluster runs. Give this or `region`.
	Zone string `pulumi:"zone,optional" provider:"replaceOnChanges" wire:",computed"`
	// KubernetesVersion is the control plane's version, such as `1.34.1-gke.100`. Required unless the cluster is imported.
	KubernetesVersion string `pulumi:"kubernetesVersion,optional" wire:",computed"`
	// NodePools are all the cluster's node pools, matched by name.
	NodePools []GKENodePool `pulumi:"nodePools,optional" wire:",computed,key=name"`

	Description           string            `pulumi:"description,optional" wire:",computed"`           // What Google's console says of the cluster.
	Labels                map[string]string `pulumi:"labels,optional" wire:",computed"`                // The cluster's labels in Google Cloud.
	Locations             []string          `pulumi:"locations,optional" wire:",computed,unordered"`   // The zones that hold its nodes.
	MaintenanceWindow     string            `pulumi:"maintenanceWindow,optional" wire:",computed"`     // When daily maintenance may start, as `HH:MM` in UTC.
	LoggingService        string            `pulumi:"loggingService,optional" wire:",computed"`        // Where logs go, or `none`.
	MonitoringService     string            `pulumi:"monitoringService,optional" wire:",computed"`     // Where metrics go, or `none`.
	EnableKubernetesAlpha bool              `pulumi:"enableKubernetesAlpha,optional" wire:",computed"` // Whether it is an alpha cluster, which Google deletes after 30 days.
	ClusterAddons         *GKEAddons        `pulumi:"clusterAddons,optional" wire:",computed"`         // Which of GKE's add-ons are on.

	// AutopilotConfig leaves the nodes to Google. Such a cluster takes no `nodePools`.
	AutopilotConfig *GKEAutopilot `pulumi:"autopilotConfig,optional"`
	// CustomerManagedEncryptionKey is the Cloud KMS key that encrypts the nodes' boot disks.
	CustomerManagedEncryptionKey *GKEEncryptionKey `pulumi:"customerManagedEncryptionKey,optional"`

	GKENetwork
}

// GKEAutopilot says who manages a cluster's nodes.
type GKEAutopilot struct {
	Enabled bool `pulumi:"enabled"` // Whether Google does.
}

// GKEEncryptionKey is a key in Cloud KMS, in the cluster's project and location.
type GKEEncryptionKey struct {
	RingName string `pulumi:"ringName"` // The name of the key ring.
	KeyName  string `pulumi:"keyName"`  // The name of the key.
}

// GKEAddons says which of GKE's add-ons are on.
type GKEAddons struct {
	HorizontalPodAutoscaling bool `pulumi:"horizontalPodAutoscaling,optional" wire:",computed"` // Whether pods can be autoscaled. Defaults to `true`.
	HTTPLoadBalancing        bool `pulumi:"httpLoadBalancing,optional" wire:",computed"`        // Whether ingresses get Google's load balancers. Defaults to `true`.
	NetworkPolicyConfig      bool `pulumi:"networkPolicyConfig,optional" wire:",computed"`      // Whether the control plane is ready for `networkPolicyEnabled`.
}

// GKENetwork is how a GKE cluster is connected.
type GKENetwork struct {
	Network              string `pulumi:"network,optional" wire:",computed"`                             // The name of the VPC network.
	Subnetwork           string `pulumi:"subnetwork,optional" wire:",computed"`                          // The name of the nodes' subnetwork.
	ClusterIPv4CIDRBlock string `pulumi:"clusterIpv4CidrBlock,optional" wire:"clusterIpv4Cidr,computed"` // The range of pod addresses.
	NetworkPolicyEnabled bool   `pulumi:"networkPolicyEnabled,optional" wire:",computed"`                // Whether the nodes enforce network policies.

	// IPAllocationPolicy says where the addresses of pods and services come from.
	IPAllocationPolicy *GKEAddresses `pulumi:"ipAllocationPolicy,optional" wire:",computed"`
	// MasterAuthorizedNetworksConfig limits who may reach the API server.
	MasterAuthorizedNetworksConfig *GKEAuthorizedNetworks `pulumi:"masterAuthorizedNetworksConfig,optional" wire:"masterAuthorizedNetworks,computed"`
	// PrivateClusterConfig takes the nodes, or the API server too, off the internet.
	PrivateClusterConfig *GKEPrivateCluster `pulumi:"privateClusterConfig,optional" wire:",computed"`
}

// GKEAddresses says where the addresses of pods and services come from.
type GKEAddresses struct {
	UseIPAliases               bool   `pulumi:"useIpAliases,optional" wire:",computed"`               // Whether pods get addresses of the VPC, which the other properties need.
	CreateSubnetwork           bool   `pulumi:"createSubnetwork,optional" wire:",computed"`           // Whether GKE makes a subnetwork for the cluster.
	SubnetworkName             string `pulumi:"subnetworkName,optional" wire:",computed"`             // The name for `createSubnetwork`.
	NodeIPv4CIDRBlock          string `pulumi:"nodeIpv4CidrBlock,optional" wire:",computed"`          // The range of node addresses in a new subnetwork.
	ClusterIPv4CIDRBlock       string `pulumi:"clusterIpv4CidrBlock,optional" wire:",computed"`       // A new range for pods.
	ClusterSecondaryRangeName  string `pulumi:"clusterSecondaryRangeName,optional" wire:",computed"`  // An existing secondary range for pods.
	ServicesIPv4CIDRBlock      string `pulumi:"servicesIpv4CidrBlock,optional" wire:",computed"`      // A new range for services.
	ServicesSecondaryRangeName string `pulumi:"servicesSecondaryRangeName,optional" wire:",computed"` // An existing secondary range for services.
}

// GKEAuthorizedNetworks limits who may reach the API server.
type GKEAuthorizedNetworks struct {
	Enabled    bool           `pulumi:"enabled,optional" default:"false"` // Whether the limit applies.
	CIDRBlocks []GKECIDRBlock `pulumi:"cidrBlocks"`                       // The networks that are let in. Rancher's must be among them.
}

// GKECIDRBlock is a network that may reach the API server.
type GKECIDRBlock struct {
	CIDRBlock   string `pulumi:"cidrBlock"`            // Its range of addresses.
	DisplayName string `pulumi:"displayName,optional"` // Its name in Google's console.
}

// GKEPrivateCluster takes a cluster off the internet.
type GKEPrivateCluster struct {
	MasterIPv4CIDRBlock   string `pulumi:"masterIpv4CidrBlock"`                            // A /28 range for the control plane.
	EnablePrivateNodes    bool   `pulumi:"enablePrivateNodes,optional" default:"false"`    // Whether the nodes have only private addresses.
	EnablePrivateEndpoint bool   `pulumi:"enablePrivateEndpoint,optional" default:"false"` // Whether the API server has only a private address. It needs private nodes.
}
