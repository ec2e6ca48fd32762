package machines

// Amazonec2Config describes an Amazon EC2 instance.
type Amazonec2Config struct {
	Region               string `pulumi:"region"`                                     // The AWS region, such as `eu-west-1`.
	Zone                 string `pulumi:"zone"`                                       // The letter of the availability zone within the region, such as `a`.
	AMI                  string `pulumi:"ami" wire:",keepempty"`                      // The ID of the image to boot.
	InstanceType         string `pulumi:"instanceType,optional" default:"t3a.medium"` // The instance type.
	IAMInstanceProfile   string `pulumi:"iamInstanceProfile,optional"`                // The name of the IAM instance profile to attach.
	RequestSpotInstance  bool   `pulumi:"requestSpotInstance,optional"`               // Whether to ask for a spot instance.
	SpotPrice            string `pulumi:"spotPrice,optional" default:"0.50"`          // The highest spot price, in US dollars an hour.
	BlockDurationMinutes string `pulumi:"blockDurationMinutes,optional" default:"0"`  // How long a spot instance is reserved, in minutes: a multiple of 60, up to 360.
	Monitoring           bool   `pulumi:"monitoring,optional"`                        // Whether CloudWatch monitors the instance in detail.
	Tags                 string `pulumi:"tags,optional"`                              // Tags, as `key1,value1,key2,value2`.
	Userdata             string `pulumi:"userdata,optional"`                          // The cloud-init user data itself, not a file name.

	RootSize                string `pulumi:"rootSize,optional" default:"16"`    // The size of the root volume, in GB.
	VolumeType              string `pulumi:"volumeType,optional" default:"gp2"` // The EBS type of the root volume.
	DeviceName              string `pulumi:"deviceName,optional"`               // The device name of the root volume. The image's own is used when unset.
	EncryptEBSVolume        bool   `pulumi:"encryptEbsVolume,optional"`         // Whether the root volume is encrypted.
	KMSKey                  string `pulumi:"kmsKey,optional"`                   // The ID or ARN of the KMS key that encrypts the root volume.
	UseEBSOptimizedInstance bool   `pulumi:"useEbsOptimizedInstance,optional"`  // Whether the instance is EBS-optimized.

	VPCID                 string   `pulumi:"vpcId"`                                                     // The ID of the VPC.
	SubnetID              string   `pulumi:"subnetId"`                                                  // The ID of a subnet in `vpcId` and `zone`.
	SecurityGroups        []string `pulumi:"securityGroups" wire:"securityGroup"`                       // The names of the security groups to attach.
	SecurityGroupReadonly bool     `pulumi:"securityGroupReadonly,optional"`                            // Whether to leave the security groups' rules as they are.
	OpenPorts             []string `pulumi:"openPorts,optional" wire:"openPort"`                        // More ports to open to the internet, such as `8080` or `53/udp`.
	PrivateAddressOnly    bool     `pulumi:"privateAddressOnly,optional"`                               // Whether the instance goes without a public address.
	UsePrivateAddress     bool     `pulumi:"usePrivateAddress,optional"`                                // Whether Rancher reaches the instance at its private address.
	IPv6AddressCount      string   `pulumi:"ipv6AddressCount,optional" default:"0" since:"2.13"`        // How many IPv6 addresses the instance gets.
	IPv6AddressOnly       bool     `pulumi:"ipv6AddressOnly,optional" since:"2.13"`                     // Whether the instance goes without an IPv4 address.
	EnablePrimaryIPv6     bool     `pulumi:"enablePrimaryIpv6,optional" since:"2.13"`                   // Whether the first IPv6 address is the primary one, which never changes.
	HTTPEndpoint          string   `pulumi:"httpEndpoint,optional"`                                     // Whether the instance metadata service is `enabled` or `disabled`.
	HTTPProtocolIPv6      string   `pulumi:"httpProtocolIpv6,optional" default:"disabled" since:"2.13"` // Whether the metadata service is `enabled` or `disabled` over IPv6.
	HTTPTokens            string   `pulumi:"httpTokens,optional"`                                       // Whether metadata session tokens (IMDSv2) are `required` or `optional`.

	SSHUser           string `pulumi:"sshUser,optional" default:"ubuntu"`         // The user that Rancher logs in as.
	KeypairName       string `pulumi:"keypairName,optional"`                      // The name of an existing key pair, which needs `sshKeyContents`. One is generated when unset.
	SSHKeyContents    string `pulumi:"sshKeyContents,optional" provider:"secret"` // The private key of `keypairName` itself, not a file name.
	AccessKey         string `pulumi:"accessKey,optional" provider:"secret"`      // The AWS access key ID. Prefer a CloudCredential, which can change without replacing machines.
	SecretKey         string `pulumi:"secretKey,optional" provider:"secret"`      // The AWS secret access key.
	SessionToken      string `pulumi:"sessionToken,optional" provider:"secret"`   // The session token of temporary keys. A new one here replaces the pool's machines; one in the CloudCredential does not.
	Endpoint          string `pulumi:"endpoint,optional"`                         // The address of the EC2 API, in place of the region's.
	InsecureTransport bool   `pulumi:"insecureTransport,optional"`                // Whether to call `endpoint` without TLS.
	Retries           string `pulumi:"retries,optional" default:"5"`              // How often a failed call to AWS is repeated; `-1` for never.
}
