package machines

// GoogleConfig describes a Google Compute Engine instance.
type GoogleConfig struct {
	Project      string `pulumi:"project"`                                 // The ID of the project.
	Zone         string `pulumi:"zone"`                                    // The zone, such as `europe-west1-b`.
	MachineType  string `pulumi:"machineType"`                             // The machine type, such as `n2-standard-2`.
	MachineImage string `pulumi:"machineImage"`                            // The image, as `<project>/global/images/<name>`.
	DiskSize     string `pulumi:"diskSize"`                                // The size of the boot disk, in GB.
	DiskType     string `pulumi:"diskType"`                                // The type of the boot disk, such as `pd-ssd`.
	Preemptable  bool   `pulumi:"preemptable,optional" wire:"preemptible"` // Whether Google may stop the instance at any time, for a lower price.
	UseExisting  bool   `pulumi:"useExisting,optional"`                    // Whether to use an existing instance of the machine's name, and create none.
	Scopes       string `pulumi:"scopes,optional"`                         // The OAuth scopes of the instance's service account, separated by commas.
	VMLabels     string `pulumi:"vmLabels,optional"`                       // Labels, as `key1,value1,key2,value2`.
	UserData     string `pulumi:"userData,optional" wire:"userdata"`       // The cloud-init user data itself, not a file name.

	Network                    string   `pulumi:"network"`                               // The VPC network.
	SubNetwork                 string   `pulumi:"subNetwork,optional" wire:"subnetwork"` // The machine's subnet.
	Address                    string   `pulumi:"address,optional"`                      // A reserved external address, or its name.
	UseInternalIP              bool     `pulumi:"useInternalIp,optional"`                // Whether Rancher reaches the instance at its internal address.
	UseInternalIPOnly          bool     `pulumi:"useInternalIpOnly,optional"`            // Whether the instance goes without an external address.
	Tags                       string   `pulumi:"tags,optional"`                         // Network tags, separated by commas.
	OpenPorts                  []string `pulumi:"openPorts,optional" wire:"openPort"`    // The ports that the external firewall rule opens, such as `6443` or `53/udp`.
	ExternalFirewallRulePrefix string   `pulumi:"externalFirewallRulePrefix,optional"`   // How the name of the firewall rule for `openPorts` starts.
	InternalFirewallRulePrefix string   `pulumi:"internalFirewallRulePrefix,optional"`   // How the name of the firewall rule for traffic between nodes starts.

	Username        string `pulumi:"username,optional" default:"docker-user"`    // The user that Rancher logs in as.
	AuthEncodedJSON string `pulumi:"authEncodedJson,optional" provider:"secret"` // The JSON key of a service account. Prefer a CloudCredential, which can change without replacing machines.
}
