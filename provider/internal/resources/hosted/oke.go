package hosted

// OKE is a cluster in Oracle's Kubernetes Engine.
type OKE struct {
	TenancyID            string `pulumi:"tenancyId" provider:"replaceOnChanges"`                               // The OCID of the tenancy.
	CompartmentID        string `pulumi:"compartmentId" provider:"replaceOnChanges"`                           // The OCID of the compartment that holds the cluster.
	Region               string `pulumi:"region" provider:"replaceOnChanges"`                                  // The region, such as `eu-frankfurt-1`.
	UserOCID             string `pulumi:"userOcid,optional"`                                                   // The OCID of the user that Rancher acts as.
	Fingerprint          string `pulumi:"fingerprint,optional"`                                                // The fingerprint of the API key of `userOcid`.
	PrivateKeyContents   string `pulumi:"privateKeyContents,optional" provider:"secret" wire:",writeonly,pem"` // The API key of `userOcid`, in PEM.
	PrivateKeyPassphrase string `pulumi:"privateKeyPassphrase,optional" provider:"secret" wire:",writeonly"`   // The key's passphrase.

	KubernetesVersion         string `pulumi:"kubernetesVersion"`                                  // The cluster's version, such as `v1.34.1`.
	ClusterType               string `pulumi:"clusterType,optional"`                               // `basic` or `enhanced`.
	Description               string `pulumi:"description,optional" wire:"-"`                      // A note that stays in the stack, since the driver has no such option.
	EnableKubernetesDashboard bool   `pulumi:"enableKubernetesDashboard,optional" default:"false"` // Whether OKE installs the Kubernetes dashboard.
	KMSKeyID                  string `pulumi:"kmsKeyId,optional"`                                  // The OCID of the key that encrypts Kubernetes secrets.
	ImageVerificationKMSKeyID string `pulumi:"imageVerificationKmsKeyId,optional"`                 // The OCIDs of the keys that images must be signed with, with commas between.

	OKENodes
	OKENetwork
}

// OKENodes is the node pool of an OKE cluster.
type OKENodes struct {
	NodeImage             string `pulumi:"nodeImage"`                      // The nodes' operating system, such as `Oracle-Linux-8`.
	NodeShape             string `pulumi:"nodeShape"`                      // The nodes' shape, such as `VM.Standard.E4.Flex`.
	FlexOCPUs             int    `pulumi:"flexOcpus,optional"`             // The OCPUs of a flexible shape.
	FlexMemoryInGBs       int    `pulumi:"flexMemoryInGbs,optional"`       // The memory of a flexible shape in GB.
	CustomBootVolumeSize  int    `pulumi:"customBootVolumeSize,optional"`  // The size of a node's boot volume in GB.
	NodePublicKeyContents string `pulumi:"nodePublicKeyContents,optional"` // The SSH key that may log in to a node.
	NodeUserDataContents  string `pulumi:"nodeUserDataContents,optional"`  // The nodes' cloud-init data, in base64.

	QuantityPerSubnet             int    `pulumi:"quantityPerSubnet,optional" default:"1"`                 // How many nodes each availability domain gets.
	LimitNodeCount                int    `pulumi:"limitNodeCount,optional"`                                // The most nodes in all.
	EvictionGraceDuration         string `pulumi:"evictionGraceDuration,optional"`                         // How many minutes a node may take to drain.
	ForceDeleteAfterGraceDuration bool   `pulumi:"forceDeleteAfterGraceDuration,optional" default:"false"` // Whether a node that has not drained within `evictionGraceDuration` is deleted.
}

// OKENetwork is how an OKE cluster is connected.
type OKENetwork struct {
	VCNName          string `pulumi:"vcnName,optional"`                       // The name of an existing virtual cloud network. Without it the driver makes one.
	VCNCompartmentID string `pulumi:"vcnCompartmentId,optional"`              // The OCID of the compartment of `vcnName`.
	SkipVCNDelete    bool   `pulumi:"skipVcnDelete,optional" default:"false"` // Whether the network outlives the cluster.

	EnablePrivateControlPlane bool   `pulumi:"enablePrivateControlPlane,optional"`               // Whether the API server stays off the internet.
	ControlPlaneSubnetName    string `pulumi:"controlPlaneSubnetName,optional"`                  // The API server's subnet.
	EnablePrivateNodes        bool   `pulumi:"enablePrivateNodes,optional" default:"false"`      // Whether the nodes stay off the internet.
	NodePoolSubnetName        string `pulumi:"nodePoolSubnetName,optional" default:"nodedns"`    // The nodes' subnet.
	NodePoolDNSDomainName     string `pulumi:"nodePoolDnsDomainName,optional" default:"nodedns"` // The DNS label of the nodes' subnet.
	QuantityOfNodeSubnets     int    `pulumi:"quantityOfNodeSubnets,optional"`                   // How many subnets the driver makes for nodes.
	WorkerNodeIngressCIDR     string `pulumi:"workerNodeIngressCidr,optional"`                   // A further network that may reach the nodes.

	PodNetwork    string `pulumi:"podNetwork,optional"`    // `flannel`, or `native` for addresses of the cloud network.
	PodSubnetName string `pulumi:"podSubnetName,optional"` // The pods' subnet, with `native`.
	PodCIDR       string `pulumi:"podCidr,optional"`       // The pods' range, with `flannel`.
	ServiceCIDR   string `pulumi:"serviceCidr,optional"`   // The services' range.

	LoadBalancerSubnetName1 string `pulumi:"loadBalancerSubnetName1,optional"`               // The first subnet for load balancers.
	LoadBalancerSubnetName2 string `pulumi:"loadBalancerSubnetName2,optional"`               // The second subnet for load balancers.
	ServiceDNSDomainName    string `pulumi:"serviceDnsDomainName,optional" default:"svcdns"` // The DNS label of the load balancers' subnets.
}
