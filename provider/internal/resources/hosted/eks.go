package hosted

// EKS is a cluster in Amazon's Elastic Kubernetes Service. The stated defaults are for a cluster
// that Rancher builds.
type EKS struct {
	// CloudCredentialID is the ID of a CloudCredential with `amazonec2CredentialConfig`.
	CloudCredentialID string `pulumi:"cloudCredentialId" wire:"amazonCredentialSecret,nonempty"`
	// Imported registers a cluster that EKS runs already. Rancher then manages only the properties that are given.
	Imported bool `pulumi:"imported,optional" provider:"replaceOnChanges" default:"false"`
	// Name is the cluster's name in EKS. Defaults to its first name in Rancher.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"displayName,computed"`
	// Region is the AWS region.
	Region string `pulumi:"region,optional" provider:"replaceOnChanges" default:"us-west-2"`
	// KubernetesVersion is the control plane's minor version, such as `1.34`. Required unless the cluster is imported.
	KubernetesVersion string `pulumi:"kubernetesVersion,optional" wire:",computed"`
	// NodeGroups are all the cluster's managed node groups, matched by name. Once any are given, Rancher deletes the others.
	NodeGroups []EKSNodeGroup `pulumi:"nodeGroups,optional" wire:",computed,key=name"`

	// PublicAccess opens the API server to the internet. Defaults to `true`.
	PublicAccess bool `pulumi:"publicAccess,optional" wire:",computed"`
	// PublicAccessSources are the CIDR blocks that public access is limited to.
	PublicAccessSources []string `pulumi:"publicAccessSources,optional" wire:",computed,unordered"`
	// PrivateAccess opens the API server to the cluster's VPC. Defaults to `false`.
	PrivateAccess bool `pulumi:"privateAccess,optional" wire:",computed"`
	// IPFamily is `ipv4` or `ipv6`, for the addresses of pods and services.
	IPFamily string `pulumi:"ipFamily,optional" provider:"replaceOnChanges" wire:",computed" since:"2.14"`
	// Subnets are the IDs of the cluster's subnets. Without them Rancher makes a VPC.
	Subnets []string `pulumi:"subnets,optional" provider:"replaceOnChanges" wire:",unordered"`
	// SecurityGroups are the IDs of further security groups for the control plane. They need `subnets`.
	SecurityGroups []string `pulumi:"securityGroups,optional" provider:"replaceOnChanges" wire:",unordered"`
	// ServiceRole is the name of the IAM role that EKS acts in. Without it Rancher makes one.
	ServiceRole string `pulumi:"serviceRole,optional" provider:"replaceOnChanges"`
	// SecretsEncryption encrypts Kubernetes secrets with `kmsKey`.
	SecretsEncryption bool `pulumi:"secretsEncryption,optional" provider:"replaceOnChanges" wire:",computed"`
	// KMSKey is the ARN of the key for `secretsEncryption`.
	KMSKey string `pulumi:"kmsKey,optional" provider:"replaceOnChanges"`
	// LoggingTypes are the control plane's logs that go to CloudWatch: `api`, `audit`, `authenticator`, `controllerManager`, `scheduler`.
	LoggingTypes []string `pulumi:"loggingTypes,optional" wire:",unordered"`
	// EBSCSIDriver installs the add-on for EBS volumes. Rancher can only turn it on.
	EBSCSIDriver bool `pulumi:"ebsCsiDriver,optional" wire:"ebsCSIDriver"`
	// Tags are the cluster's AWS tags.
	Tags map[string]string `pulumi:"tags,optional"`
}

// EKSNodeGroup is a managed node group.
type EKSNodeGroup struct {
	// Name is the group's name.
	Name string `pulumi:"name" wire:"nodegroupName"`
	// Version is the Kubernetes version of its nodes. Without it a group on Rancher's launch template follows the cluster's `kubernetesVersion`.
	Version string `pulumi:"version,optional" wire:",computed"`

	DesiredSize int `pulumi:"desiredSize,optional"` // How many nodes it has. Defaults to `2`.
	MinSize     int `pulumi:"minSize,optional"`     // The fewest nodes that it may have. Defaults to `2`.
	MaxSize     int `pulumi:"maxSize,optional"`     // The most nodes that it may have. Defaults to `2`.

	// InstanceType is the EC2 type of on-demand nodes. Defaults to `t3.medium` in a group without a launch template.
	InstanceType string `pulumi:"instanceType,optional"`
	// RequestSpotInstances runs the nodes on `spotInstanceTypes` in place of `instanceType`.
	RequestSpotInstances bool `pulumi:"requestSpotInstances,optional"`
	// SpotInstanceTypes are the EC2 types that spot nodes may have.
	SpotInstanceTypes []string `pulumi:"spotInstanceTypes,optional" wire:",unordered"`
	// LaunchTemplates is your own launch template, in place of the one that Rancher makes.
	LaunchTemplates []LaunchTemplate `pulumi:"launchTemplates,optional" wire:"launchTemplate,single"`

	DiskSize  int      `pulumi:"diskSize,optional"`                           // The size of a node's disk in GiB. Defaults to `20`.
	GPU       bool     `pulumi:"gpu,optional"`                                // Whether the nodes use Amazon's image for GPUs.
	ARM       bool     `pulumi:"arm,optional"`                                // Whether they use its image for ARM, on `t4g.medium` unless `instanceType` is given.
	ImageID   string   `pulumi:"imageId,optional"`                            // The ID of an image of your own.
	UserData  string   `pulumi:"userData,optional" wire:",computed"`          // What a node runs on its first boot, as MIME multipart text.
	EC2SSHKey string   `pulumi:"ec2SshKey,optional"`                          // The name of the key pair that may log in to the nodes.
	NodeRole  string   `pulumi:"nodeRole,optional"`                           // The ARN of the nodes' IAM role. Without it Rancher makes one.
	Subnets   []string `pulumi:"subnets,optional" wire:",computed,unordered"` // The IDs of the nodes' subnets. Defaults to the cluster's.

	Labels       map[string]string `pulumi:"labels,optional"`       // The nodes' Kubernetes labels.
	Tags         map[string]string `pulumi:"tags,optional"`         // The group's AWS tags.
	ResourceTags map[string]string `pulumi:"resourceTags,optional"` // The AWS tags of its instances and volumes.
}

// LaunchTemplate is one version of an EC2 launch template.
type LaunchTemplate struct {
	ID      string `pulumi:"id"`      // The template's ID.
	Name    string `pulumi:"name"`    // The template's name.
	Version int    `pulumi:"version"` // The number of the version.
}
