package machines

// VsphereConfig describes a virtual machine in VMware vSphere.
type VsphereConfig struct {
	CreationType            string   `pulumi:"creationType,optional" default:"template" enum:"vm,template,library,legacy"` // What the machine is made from; `legacy` boots `boot2dockerUrl`.
	CloneFrom               string   `pulumi:"cloneFrom,optional"`                                                         // The machine, template or library item to clone.
	ContentLibrary          string   `pulumi:"contentLibrary,optional"`                                                    // The content library that holds `cloneFrom`.
	Boot2dockerURL          string   `pulumi:"boot2dockerUrl,optional"`                                                    // The address of the ISO image that a `legacy` machine boots.
	OS                      string   `pulumi:"os,optional" default:"linux"`                                                // The operating system: `linux` or `windows`.
	CPUCount                string   `pulumi:"cpuCount,optional" default:"2"`                                              // The number of CPUs.
	MemorySize              string   `pulumi:"memorySize,optional" default:"2048"`                                         // The memory, in MB.
	DiskSize                string   `pulumi:"diskSize,optional" default:"20480"`                                          // The size of the disk, in MB.
	Networks                []string `pulumi:"networks,optional" wire:"network"`                                           // The networks to attach, in order.
	CloudConfig             string   `pulumi:"cloudConfig,optional"`                                                       // The cloud-init configuration itself, not a file name.
	Cloudinit               string   `pulumi:"cloudinit,optional"`                                                         // The address of a cloud-init configuration, for a `legacy` machine.
	Cfgparams               []string `pulumi:"cfgparams,optional" wire:"cfgparam"`                                         // Advanced parameters, each as `key=value`, such as `disk.enableUUID=TRUE`.
	CustomAttributes        []string `pulumi:"customAttributes,optional" wire:"customAttribute"`                           // Custom attributes, each as `<numeric key>=value`.
	Tags                    []string `pulumi:"tags,optional" wire:"tag"`                                                   // The IDs of the tags to attach.
	GracefulShutdownTimeout string   `pulumi:"gracefulShutdownTimeout,optional" default:"0"`                               // How long the guest may take to shut down before it is deleted, in seconds.

	Datacenter       string `pulumi:"datacenter,optional"`       // The datacenter.
	Folder           string `pulumi:"folder,optional"`           // The folder for the machine, which must exist.
	Pool             string `pulumi:"pool,optional"`             // The resource pool.
	Hostsystem       string `pulumi:"hostsystem,optional"`       // The host to run on. vSphere picks one when unset.
	Datastore        string `pulumi:"datastore,optional"`        // The datastore for the disk.
	DatastoreCluster string `pulumi:"datastoreCluster,optional"` // The datastore cluster for the disk, in place of `datastore`.

	VappTransport          string   `pulumi:"vappTransport,optional" enum:"iso,com.vmware.guestInfo"`                                                   // How the OVF environment reaches the guest.
	VappIPProtocol         string   `pulumi:"vappIpProtocol,optional" wire:"vappIpprotocol" enum:"IPv4,IPv6"`                                           // The IP version of the vApp.
	VappIPAllocationPolicy string   `pulumi:"vappIpAllocationPolicy,optional" wire:"vappIpallocationpolicy" enum:"dhcp,fixed,transient,fixedAllocated"` // How the vApp gets its address.
	VappProperties         []string `pulumi:"vappProperties,optional" wire:"vappProperty"`                                                              // Properties of the vApp, each as `key=value`.

	SSHUser      string `pulumi:"sshUser,optional" default:"docker"`      // The user that Rancher logs in as.
	SSHUserGroup string `pulumi:"sshUserGroup,optional" default:"staff"`  // The group of `sshUser`.
	SSHPassword  string `pulumi:"sshPassword,optional" provider:"secret"` // The password of `sshUser`. The boot image's stock one is used when unset.
	SSHPort      string `pulumi:"sshPort,optional" default:"22"`          // The SSH port.
	Vcenter      string `pulumi:"vcenter,optional"`                       // The host of vCenter. Prefer a CloudCredential, which can change without replacing machines.
	VcenterPort  string `pulumi:"vcenterPort,optional" default:"443"`     // The port of vCenter.
	Username     string `pulumi:"username,optional"`                      // The vCenter user.
	Password     string `pulumi:"password,optional" provider:"secret"`    // The user's password.
}
