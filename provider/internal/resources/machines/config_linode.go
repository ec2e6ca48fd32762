package machines

// LinodeConfig describes a Linode instance.
type LinodeConfig struct {
	Region          string `pulumi:"region,optional" default:"us-east"`             // The region.
	InstanceType    string `pulumi:"instanceType,optional" default:"g6-standard-4"` // The plan.
	Image           string `pulumi:"image,optional"`                                // The image, such as `linode/ubuntu24.04`. Set it: the one that Rancher picks may have been withdrawn.
	Label           string `pulumi:"label,optional"`                                // The name shown in Linode.
	Tags            string `pulumi:"tags,optional"`                                 // Tags, separated by commas.
	SwapSize        string `pulumi:"swapSize,optional" default:"512"`               // The size of the swap disk, in MB.
	CreatePrivateIP bool   `pulumi:"createPrivateIp,optional"`                      // Whether the instance gets a private address too.
	DockerPort      string `pulumi:"dockerPort,optional" default:"2376"`            // The port of the Docker engine.
	Stackscript     string `pulumi:"stackscript,optional"`                          // A StackScript to run at first boot, as its ID or `user/label`.
	StackscriptData string `pulumi:"stackscriptData,optional"`                      // The StackScript's variables, as a JSON object.

	SSHUser         string `pulumi:"sshUser,optional"`                    // The user that Rancher logs in as. It depends on the image when unset.
	SSHPort         string `pulumi:"sshPort,optional" default:"22"`       // The SSH port.
	RootPass        string `pulumi:"rootPass,optional" provider:"secret"` // The root password. One is generated when unset.
	AuthorizedUsers string `pulumi:"authorizedUsers,optional"`            // The Linode users whose SSH keys may log in as root, separated by commas.
	Token           string `pulumi:"token,optional" provider:"secret"`    // The API token. Prefer a CloudCredential, which can change without replacing machines.
	UAPrefix        string `pulumi:"uaPrefix,optional"`                   // Text to put before the user agent in calls to Linode.
}
