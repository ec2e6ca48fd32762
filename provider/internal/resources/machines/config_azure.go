package machines

// AzureConfig describes an Azure virtual machine.
type AzureConfig struct {
	Environment       string `pulumi:"environment,optional" default:"AzurePublicCloud"`   // The Azure cloud, such as `AzureChinaCloud`.
	Location          string `pulumi:"location,optional" default:"westus"`                // The region.
	ResourceGroup     string `pulumi:"resourceGroup,optional" default:"docker-machine"`   // The resource group, which is created if it is missing.
	AvailabilitySet   string `pulumi:"availabilitySet,optional" default:"docker-machine"` // The availability set, which is created if it is missing.
	AvailabilityZone  string `pulumi:"availabilityZone,optional"`                         // The availability zone, in place of a set. It needs managed disks and a static public address of the Standard SKU.
	FaultDomainCount  string `pulumi:"faultDomainCount,optional" default:"3"`             // How many fault domains a new availability set has.
	UpdateDomainCount string `pulumi:"updateDomainCount,optional" default:"5"`            // How many update domains a new availability set has.
	Image             string `pulumi:"image,optional"`                                    // The image, as `publisher:offer:sku:version` or a resource ID. Rancher picks one when unset.
	Plan              string `pulumi:"plan,optional"`                                     // The purchase plan of a marketplace image, as `publisher:product:plan`.
	Size              string `pulumi:"size,optional" default:"Standard_D2_v2"`            // The VM size.
	CustomData        string `pulumi:"customData,optional"`                               // The cloud-init data itself, not a file name.
	Tags              string `pulumi:"tags,optional"`                                     // Tags, as `key1,value1,key2,value2`.

	ManagedDisks bool   `pulumi:"managedDisks,optional"`                       // Whether the machine uses managed disks.
	DiskSize     string `pulumi:"diskSize,optional" default:"30"`              // The size of a managed disk, in GB.
	StorageType  string `pulumi:"storageType,optional" default:"Standard_LRS"` // The type of storage for the disk.

	Vnet                   string   `pulumi:"vnet,optional" default:"docker-machine-vnet"`                                                                                // The virtual network, as `name` or `resourceGroup:name`.
	Subnet                 string   `pulumi:"subnet,optional" default:"docker-machine"`                                                                                   // The machine's subnet.
	SubnetPrefix           string   `pulumi:"subnetPrefix,optional" default:"192.168.0.0/16"`                                                                             // The CIDR range of the subnet, if it has to be created.
	NSG                    string   `pulumi:"nsg,optional" wire:",keepempty" default:"docker-machine-nsg"`                                                                // The name or resource ID of the network security group.
	OpenPorts              []string `pulumi:"openPorts,optional" wire:"openPort"`                                                                                         // More ports to open to the internet, such as `8080` or `53/udp`.
	AcceleratedNetworking  bool     `pulumi:"acceleratedNetworking,optional"`                                                                                             // Whether the network interface is accelerated.
	PrivateIPAddress       string   `pulumi:"privateIpAddress,optional"`                                                                                                  // A fixed private address.
	UsePrivateIP           bool     `pulumi:"usePrivateIp,optional"`                                                                                                      // Whether Rancher reaches the machine at its private address.
	NoPublicIP             bool     `pulumi:"noPublicIp,optional"`                                                                                                        // Whether the machine goes without a public address.
	StaticPublicIP         bool     `pulumi:"staticPublicIp,optional"`                                                                                                    // Whether the public address is static.
	UsePublicIPStandardSKU bool     `pulumi:"usePublicIpStandardSku,optional" wire:"enablePublicIpStandardSku"`                                                           // Whether the public address is of the Standard SKU.
	DNS                    string   `pulumi:"dns,optional"`                                                                                                               // The DNS label of the public address.
	DockerPort             string   `pulumi:"dockerPort,optional" default:"2376"`                                                                                         // The port of the Docker engine.
	PrivateAddressOnly     bool     `pulumi:"privateAddressOnly,optional" wire:"-" deprecated:"the Azure driver has no such option, so it has no effect: use noPublicIp"` // An option that Rancher's Azure driver does not have.

	SSHUser        string `pulumi:"sshUser,optional" default:"docker-user"`    // The user that Rancher logs in as.
	SubscriptionID string `pulumi:"subscriptionId,optional" provider:"secret"` // The subscription. Prefer a CloudCredential, which can change without replacing machines.
	TenantID       string `pulumi:"tenantId,optional" provider:"secret"`       // The tenant of the service principal.
	ClientID       string `pulumi:"clientId,optional" provider:"secret"`       // The application ID of the service principal.
	ClientSecret   string `pulumi:"clientSecret,optional" provider:"secret"`   // The secret of the service principal.
}
