package machines

// HarvesterConfig describes a virtual machine in Harvester.
type HarvesterConfig struct {
	VMNamespace        string `pulumi:"vmNamespace"`                            // The Harvester namespace to create the machine in.
	CPUCount           string `pulumi:"cpuCount,optional" default:"2"`          // The number of CPUs.
	MemorySize         string `pulumi:"memorySize,optional" default:"4"`        // The memory, in GiB.
	ReservedMemorySize string `pulumi:"reservedMemorySize,optional"`            // The part of the memory that is kept for the hypervisor, in MiB.
	VMAffinity         string `pulumi:"vmAffinity,optional"`                    // A Kubernetes affinity for the machine, as JSON in base64.
	DiskInfo           string `pulumi:"diskInfo,optional"`                      // The disks, as JSON: `{"disks": [{"imageName": "default/ubuntu", "size": 40, "bootOrder": 1}]}`.
	NetworkInfo        string `pulumi:"networkInfo,optional"`                   // The interfaces, as JSON: `{"interfaces": [{"networkName": "default/vlan1"}]}`.
	UserData           string `pulumi:"userData,optional"`                      // The cloud-init user data, plain or in base64. It must start the QEMU guest agent if the image does not.
	NetworkData        string `pulumi:"networkData,optional"`                   // The cloud-init network data, plain or in base64.
	SSHUser            string `pulumi:"sshUser"`                                // The user that Rancher logs in as.
	SSHPassword        string `pulumi:"sshPassword,optional" provider:"secret"` // The user's password.
	SSHPort            string `pulumi:"sshPort,optional" default:"22"`          // The SSH port.

	CPUModel              string `pulumi:"cpuModel,optional" since:"2.14"` // The CPU model that the machine sees, such as `host-passthrough`.
	CPUPinning            bool   `pulumi:"cpuPinning,optional"`            // Whether the machine gets CPUs of its own, on a node that runs the CPU manager.
	IsolateEmulatorThread bool   `pulumi:"isolateEmulatorThread,optional"` // Whether the emulator gets one more CPU of its own, beside `cpuPinning`.
	EnableEFI             bool   `pulumi:"enableEfi,optional"`             // Whether the machine boots with EFI, not BIOS.
	EnableSecureBoot      bool   `pulumi:"enableSecureBoot,optional"`      // Whether it boots securely, which takes `enableEfi`.
	EnableTPM             bool   `pulumi:"enableTpm,optional"`             // Whether it has a trusted platform module.
	VGPUInfo              string `pulumi:"vgpuInfo,optional"`              // The virtual GPUs, as JSON: `{"vGPURequests": [{"name": "gpu", "deviceName": "nvidia.com/NVIDIA_A2-4Q"}]}`.

	ImageName    string `pulumi:"imageName,optional" deprecated:"use diskInfo"`       // The image of the only disk, as `namespace/name`.
	DiskSize     string `pulumi:"diskSize,optional" deprecated:"use diskInfo"`        // The size of the only disk, in GiB.
	DiskBus      string `pulumi:"diskBus,optional" deprecated:"use diskInfo"`         // The bus of the only disk, such as `virtio`.
	NetworkName  string `pulumi:"networkName,optional" deprecated:"use networkInfo"`  // The network of the only interface, as `namespace/name`.
	NetworkModel string `pulumi:"networkModel,optional" deprecated:"use networkInfo"` // The model of the only interface, such as `virtio`.
}
