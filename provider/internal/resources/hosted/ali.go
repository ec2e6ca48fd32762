package hosted

// Ali is a cluster in Alibaba Cloud's Container Service for Kubernetes (ACK).
type Ali struct {
	// CloudCredentialID is the ID of a CloudCredential for Alibaba Cloud.
	CloudCredentialID string `pulumi:"cloudCredentialId" wire:"alibabaCredentialSecret,nonempty"`
	// Imported registers the cluster of `clusterId`, which ACK runs already.
	Imported bool `pulumi:"imported,optional" provider:"replaceOnChanges" default:"false"`
	// ClusterID is the cluster's ID in ACK. Required if the cluster is imported.
	ClusterID string `pulumi:"clusterId,optional" provider:"replaceOnChanges" wire:",computed"`
	// Name is the cluster's name in ACK. Defaults to its first name in Rancher.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"clusterName,computed"`
	// RegionID is the region, such as `eu-central-1`.
	RegionID string `pulumi:"regionId" provider:"replaceOnChanges"`
	// KubernetesVersion is the cluster's version, such as `1.34.1-aliyun.1`. Required unless the cluster is imported.
	KubernetesVersion string `pulumi:"kubernetesVersion,optional" wire:",computed"`
	// NodePools are all the cluster's node pools, matched by name.
	NodePools []AliNodePool `pulumi:"nodePools,optional" wire:",computed,key=name"`

	ClusterType     string     `pulumi:"clusterType,optional" wire:",computed"`     // The kind of cluster. Rancher builds only `ManagedKubernetes`, the default.
	ClusterSpec     string     `pulumi:"clusterSpec,optional" wire:",computed"`     // The edition, such as `ack.pro.small`.
	ResourceGroupID string     `pulumi:"resourceGroupId,optional" wire:",computed"` // The resource group that holds the cluster.
	Addons          []AliAddon `pulumi:"addons,optional"`                           // The components that ACK installs, such as the network plugin.

	AliNetwork
}

// AliNetwork is how an ACK cluster is connected.
type AliNetwork struct {
	ZoneIDs       []string `pulumi:"zoneIds,optional" wire:",computed,unordered"`       // The zones in which ACK makes a VPC. Give these, or `vpcId` and `vswitchIds`.
	VPCID         string   `pulumi:"vpcId,optional" wire:",computed"`                   // The ID of an existing VPC.
	VSwitchIDs    []string `pulumi:"vswitchIds,optional" wire:",computed,unordered"`    // The nodes' vSwitches in `vpcId`.
	PodVSwitchIDs []string `pulumi:"podVswitchIds,optional" wire:",computed,unordered"` // The pods' vSwitches, with Terway.

	ContainerCIDR string `pulumi:"containerCidr,optional" wire:",computed"` // The range of pod addresses, with Flannel.
	NodeCIDRMask  int    `pulumi:"nodeCidrMask,optional" wire:",computed"`  // The prefix length of each node's share of `containerCidr`.
	ServiceCIDR   string `pulumi:"serviceCidr,optional" wire:",computed"`   // The range of service addresses.
	ProxyMode     string `pulumi:"proxyMode,optional" wire:",computed"`     // The mode of kube-proxy: `iptables` or `ipvs`.

	SNATEntry                 bool   `pulumi:"snatEntry,optional" wire:",computed"`                 // Whether the nodes get a route to the internet.
	EndpointPublicAccess      bool   `pulumi:"endpointPublicAccess,optional" wire:",computed"`      // Whether the API server is open to the internet.
	SecurityGroupID           string `pulumi:"securityGroupId,optional" wire:",computed"`           // The nodes' security group. Without it ACK makes one.
	IsEnterpriseSecurityGroup bool   `pulumi:"isEnterpriseSecurityGroup,optional" wire:",computed"` // Whether the group that ACK makes is an advanced one.
}

// AliAddon is a component that ACK installs.
type AliAddon struct {
	Name   string `pulumi:"name"`            // The component's name, such as `terway-eniip`.
	Config string `pulumi:"config,optional"` // Its settings, as JSON.
}

// AliNodePool is a pool of nodes.
type AliNodePool struct {
	Name      string `pulumi:"name"`      // The pool's name.
	ImageID   string `pulumi:"imageId"`   // The ID of the nodes' image.
	ImageType string `pulumi:"imageType"` // The kind of that image, such as `AliyunLinux3`.

	DesiredSize       int    `pulumi:"desiredSize,optional"`                  // How many nodes it has without autoscaling.
	EnableAutoScaling bool   `pulumi:"enableAutoScaling,optional"`            // Whether ACK scales it between `minInstances` and `maxInstances`.
	MinInstances      int    `pulumi:"minInstances,optional"`                 // The fewest nodes under autoscaling.
	MaxInstances      int    `pulumi:"maxInstances,optional"`                 // The most nodes under autoscaling.
	ScalingType       string `pulumi:"scalingType,optional" wire:",computed"` // The kind of instance that autoscaling adds, such as `cpu`.

	InstanceTypes      []string  `pulumi:"instanceTypes,optional" wire:",computed"`        // The types that a node may have, the preferred one first.
	KeyPair            string    `pulumi:"keyPair,optional"`                               // The name of the key pair that may log in to the nodes.
	VSwitchIDs         []string  `pulumi:"vswitchIds,optional" wire:",computed,unordered"` // The nodes' vSwitches.
	SystemDiskCategory string    `pulumi:"systemDiskCategory,optional" wire:",computed"`   // The kind of system disk, such as `cloud_essd`.
	SystemDiskSize     int       `pulumi:"systemDiskSize,optional" wire:",computed"`       // The size of the system disk in GiB.
	DataDisks          []AliDisk `pulumi:"dataDisks,optional"`                             // The further disks of each node.
	Runtime            string    `pulumi:"runtime,optional" wire:",computed"`              // The container runtime, such as `containerd`.
	RuntimeVersion     string    `pulumi:"runtimeVersion,optional" wire:",computed"`       // The version of `runtime`.

	InstanceChargeType string `pulumi:"instanceChargeType,optional" wire:",computed"` // `PostPaid`, or `PrePaid` for a subscription.
	Period             int    `pulumi:"period,optional"`                              // How many of `periodUnit` a subscription lasts.
	PeriodUnit         string `pulumi:"periodUnit,optional"`                          // The unit of `period`, such as `Month`.
	AutoRenew          bool   `pulumi:"autoRenew,optional"`                           // Whether a subscription renews itself.
	AutoRenewPeriod    int    `pulumi:"autoRenewPeriod,optional"`                     // How many months a renewal lasts.
}

// AliDisk is a data disk of a node.
type AliDisk struct {
	Category             string `pulumi:"category"`                          // The kind of disk, such as `cloud_essd`.
	Size                 int    `pulumi:"size"`                              // Its size in GiB.
	Encrypted            bool   `pulumi:"encrypted,optional" wire:",string"` // Whether it is encrypted.
	AutoSnapshotPolicyID string `pulumi:"autoSnapshotPolicyId,optional"`     // The policy by which snapshots of it are taken.
}
