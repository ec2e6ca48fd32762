package machines

// NutanixConfig describes a virtual machine in Nutanix AHV.
type NutanixConfig struct {
	Cluster          string   `pulumi:"cluster"`                                               // The Nutanix cluster to create the machine in.
	Project          string   `pulumi:"project,optional"`                                      // The project that the machine belongs to.
	VMImage          string   `pulumi:"vmImage"`                                               // The name of the disk image to clone.
	VMImageSize      string   `pulumi:"vmImageSize,optional" default:"0"`                      // The size to grow the disk of `vmImage` to, in GiB; `0` keeps the image's.
	DiskSize         string   `pulumi:"diskSize,optional" default:"0"`                         // The size of a second disk, in GiB; `0` for none.
	StorageContainer string   `pulumi:"storageContainer,optional"`                             // The UUID of the storage container for the second disk.
	BootType         string   `pulumi:"bootType,optional" default:"legacy" enum:"legacy,uefi"` // The firmware.
	VMCPUs           string   `pulumi:"vmCpus,optional" default:"2"`                           // The number of virtual CPUs.
	VMCores          string   `pulumi:"vmCores,optional" default:"1"`                          // The number of cores in each CPU.
	VMCPUPassthrough bool     `pulumi:"vmCpuPassthrough,optional"`                             // Whether the machine sees the features of the host's CPU.
	VMMem            string   `pulumi:"vmMem,optional" default:"2048"`                         // The memory, in MB.
	VMGPUs           []string `pulumi:"vmGpus,optional" wire:"vmGpu"`                          // The names of the GPUs to attach.
	VMNetworks       []string `pulumi:"vmNetworks" wire:"vmNetwork"`                           // The names or UUIDs of the networks to attach.
	VMSerialPort     bool     `pulumi:"vmSerialPort,optional"`                                 // Whether the machine has a serial port.
	VMCategories     []string `pulumi:"vmCategories,optional"`                                 // Categories, each as `key=value`.
	CloudInit        string   `pulumi:"cloudInit,optional"`                                    // The cloud-init user data.

	Endpoint string `pulumi:"endpoint,optional"`                   // The host of Prism Central. Prefer a CloudCredential, which can change without replacing machines.
	Port     string `pulumi:"port,optional" default:"9440"`        // The port of Prism Central.
	Username string `pulumi:"username,optional"`                   // The Prism Central user.
	Password string `pulumi:"password,optional" provider:"secret"` // The password or API key of `username`.
	Insecure bool   `pulumi:"insecure,optional"`                   // Whether to accept any certificate from Prism Central.
	Timeout  string `pulumi:"timeout,optional" default:"300"`      // How long a Nutanix task may take, in seconds.
}
