package machines

// OpenstackConfig describes an OpenStack server.
type OpenstackConfig struct {
	AuthURL                     string `pulumi:"authUrl"`                                                // The address of the identity service, Keystone.
	Region                      string `pulumi:"region"`                                                 // The region.
	EndpointType                string `pulumi:"endpointType,optional"`                                  // Which of the catalog's addresses to use: `publicURL`, `internalURL` or `adminURL`.
	Cacert                      string `pulumi:"cacert,optional" wire:",pem"`                            // PEM certificates to trust for the OpenStack APIs.
	Insecure                    bool   `pulumi:"insecure,optional"`                                      // Whether to accept any certificate from the OpenStack APIs.
	Username                    string `pulumi:"username,optional"`                                      // The name of the user to log in as. Give this or `userId`.
	UserID                      string `pulumi:"userId,optional"`                                        // The ID of the user to log in as, in place of `username`.
	Password                    string `pulumi:"password,optional" provider:"secret"`                    // The password of the user. Prefer a CloudCredential, which can change without replacing machines.
	DomainID                    string `pulumi:"domainId,optional"`                                      // The ID of the domain of both the user and the project.
	DomainName                  string `pulumi:"domainName,optional"`                                    // The name of the domain of both the user and the project.
	UserDomainID                string `pulumi:"userDomainId,optional"`                                  // The ID of the user's domain.
	UserDomainName              string `pulumi:"userDomainName,optional"`                                // The name of the user's domain.
	TenantID                    string `pulumi:"tenantId,optional"`                                      // The ID of the project.
	TenantName                  string `pulumi:"tenantName,optional"`                                    // The project by its name, in place of `tenantId`.
	TenantDomainID              string `pulumi:"tenantDomainId,optional"`                                // The ID of the project's domain.
	TenantDomainName            string `pulumi:"tenantDomainName,optional"`                              // The name of the project's domain.
	ApplicationCredentialID     string `pulumi:"applicationCredentialId,optional"`                       // The ID of an application credential, to log in without a password.
	ApplicationCredentialName   string `pulumi:"applicationCredentialName,optional"`                     // The name of an application credential, which needs a user too.
	ApplicationCredentialSecret string `pulumi:"applicationCredentialSecret,optional" provider:"secret"` // The secret of the application credential.

	AvailabilityZone string `pulumi:"availabilityZone"`                        // The availability zone.
	FlavorID         string `pulumi:"flavorId,optional"`                       // The ID of the flavor. Give this or `flavorName`.
	FlavorName       string `pulumi:"flavorName,optional"`                     // The name of the flavor.
	ImageID          string `pulumi:"imageId,optional"`                        // The ID of the image. Give this or `imageName`.
	ImageName        string `pulumi:"imageName,optional"`                      // The name of the image.
	ServerGroupID    string `pulumi:"serverGroupId,optional" since:"2.12.3"`   // The ID of a server group to join.
	ServerGroupName  string `pulumi:"serverGroupName,optional" since:"2.12.3"` // The name of a server group to join.
	UserDataFile     string `pulumi:"userDataFile,optional"`                   // The cloud-init user data itself, not a file name.
	ConfigDrive      bool   `pulumi:"configDrive,optional"`                    // Whether the server gets its metadata from a config drive.
	ActiveTimeout    string `pulumi:"activeTimeout,optional" default:"200"`    // How long the server may take to become active, in seconds.

	BootFromVolume   bool   `pulumi:"bootFromVolume,optional"`         // Whether the server boots from a volume made from the image.
	VolumeID         string `pulumi:"volumeId,optional"`               // The ID of an existing volume to attach.
	VolumeName       string `pulumi:"volumeName,optional"`             // The name of the volume to create.
	VolumeSize       string `pulumi:"volumeSize,optional" default:"0"` // The size of the new volume, in GiB.
	VolumeType       string `pulumi:"volumeType,optional"`             // The type of the new volume.
	VolumeDevicePath string `pulumi:"volumeDevicePath,optional"`       // The device that the volume is attached as, such as `/dev/vdb`.

	NetID          string `pulumi:"netId,optional"`                                // The IDs of the networks to join, separated by commas.
	NetName        string `pulumi:"netName,optional"`                              // The names of the networks to join, separated by commas.
	SecGroups      string `pulumi:"secGroups,optional"`                            // Security groups, separated by commas.
	FloatingIPPool string `pulumi:"floatingIpPool,optional" wire:"floatingipPool"` // The pool to take a floating address from.
	IPVersion      string `pulumi:"ipVersion,optional" default:"4"`                // Whether Rancher reaches the server over IP version `4` or `6`.
	NovaNetwork    bool   `pulumi:"novaNetwork,optional"`                          // Whether the cloud uses Nova networking, not Neutron.

	SSHUser        string `pulumi:"sshUser,optional" default:"root"`                       // The user that Rancher logs in as.
	SSHPort        string `pulumi:"sshPort,optional" default:"22"`                         // The SSH port.
	KeypairName    string `pulumi:"keypairName,optional"`                                  // The name of an existing key pair. One is generated when unset.
	PrivateKeyFile string `pulumi:"privateKeyFile,optional" provider:"secret" wire:",pem"` // The private key of `keypairName` itself, not a file name.
}
