package machines

// DigitaloceanConfig describes a DigitalOcean droplet.
type DigitaloceanConfig struct {
	Region            string `pulumi:"region,optional" default:"nyc3"`      // The region.
	Size              string `pulumi:"size,optional" default:"s-1vcpu-1gb"` // The slug of the droplet size.
	Image             string `pulumi:"image,optional"`                      // The slug of the image. Set it: the one that Rancher picks may have been withdrawn.
	Backups           bool   `pulumi:"backups,optional"`                    // Whether the droplet is backed up.
	Monitoring        bool   `pulumi:"monitoring,optional"`                 // Whether the droplet reports metrics.
	IPv6              bool   `pulumi:"ipv6,optional"`                       // Whether the droplet gets an IPv6 address.
	PrivateNetworking bool   `pulumi:"privateNetworking,optional"`          // Whether the droplet joins the private network.
	Tags              string `pulumi:"tags,optional"`                       // Tags, separated by commas.
	Userdata          string `pulumi:"userdata,optional"`                   // The cloud-init user data itself, not a file name.

	SSHUser           string `pulumi:"sshUser,optional" default:"root"`              // The user that Rancher logs in as.
	SSHPort           string `pulumi:"sshPort,optional" default:"22"`                // The SSH port.
	SSHKeyFingerprint string `pulumi:"sshKeyFingerprint,optional" provider:"secret"` // The fingerprint of an SSH key in the account. One is generated when unset.
	SSHKeyContents    string `pulumi:"sshKeyContents,optional" provider:"secret"`    // The private half of the key that `sshKeyFingerprint` names.
	AccessToken       string `pulumi:"accessToken,optional" provider:"secret"`       // The API token. Prefer a CloudCredential, which can change without replacing machines.
}
