package clusterspec

// RKEConfig is how Rancher builds an RKE2 or K3s cluster.
type RKEConfig struct {
	// MachinePools are the machines that Rancher makes, matched by name. A cluster without any is a custom
	// one, which your own machines join with a registration command.
	MachinePools []MachinePool `pulumi:"machinePools,optional" wire:",computed,key=name"`
	// MachinePoolDefaults holds, in one element, values for pools that give none.
	MachinePoolDefaults []PoolDefaults `pulumi:"machinePoolDefaults,optional" wire:",computed,single"`
	// MachineGlobalConfig is the RKE2 or K3s configuration of every node, as YAML.
	MachineGlobalConfig string `pulumi:"machineGlobalConfig,optional" wire:",yaml"`
	// MachineGlobalConfigObject is `machineGlobalConfig` as an object, with a diff for each key.
	MachineGlobalConfigObject map[string]any `pulumi:"machineGlobalConfigObject,optional" wire:"machineGlobalConfig,alias=machineGlobalConfig"`
	// MachineSelectorConfigs adds configuration for some of the nodes. A later one wins.
	MachineSelectorConfigs []SelectorConfig `pulumi:"machineSelectorConfigs,optional" wire:"machineSelectorConfig,computed"`
	// MachineSelectorFiles puts files on some of the nodes.
	MachineSelectorFiles []SelectorFiles `pulumi:"machineSelectorFiles,optional" wire:",computed"`
	// ChartValues holds the values of the distribution's own charts, as YAML keyed by chart name.
	ChartValues string `pulumi:"chartValues,optional" wire:",yaml"`
	// ChartValuesObject is `chartValues` as an object, with a diff for each key.
	ChartValuesObject map[string]any `pulumi:"chartValuesObject,optional" wire:"chartValues,alias=chartValues"`
	// AdditionalManifest holds Kubernetes objects, as YAML documents, that the cluster applies when it starts.
	AdditionalManifest string `pulumi:"additionalManifest,optional" wire:",yamltext"`
	// DataDirectories holds, in one element, where nodes keep their data. Rancher refuses a later change.
	DataDirectories []DataDirectories `pulumi:"dataDirectories,optional" wire:",single"`
	// Registries says how nodes reach container registries.
	Registries *Registries `pulumi:"registries,optional"`
	// Networking holds the cluster's network preferences.
	Networking *Networking `pulumi:"networking,optional" wire:",computed"`
	// UpgradeStrategy says how a change is rolled out to the nodes.
	UpgradeStrategy *UpgradeStrategy `pulumi:"upgradeStrategy,optional"`
	// Etcd schedules snapshots, and says where they are kept.
	Etcd *Etcd `pulumi:"etcd,optional" wire:",computed"`
	// EtcdSnapshotCreate takes a snapshot whenever its generation changes.
	EtcdSnapshotCreate *Trigger `pulumi:"etcdSnapshotCreate,optional" wire:",request"`
	// EtcdSnapshotRestore restores a snapshot whenever it changes. A new cluster cannot have it.
	EtcdSnapshotRestore *Restore `pulumi:"etcdSnapshotRestore,optional" wire:",request"`
	// RotateCertificates renews the cluster's certificates whenever its generation changes.
	RotateCertificates *CertificateRotation `pulumi:"rotateCertificates,optional" wire:",request"`
	// RotateEncryptionKeys renews the keys that encrypt secrets whenever its generation changes, which starts at 1.
	RotateEncryptionKeys *Trigger `pulumi:"rotateEncryptionKeys,optional" wire:",request"`
	// LocalAuthEndpoint is the authorized cluster endpoint. It is written when it changes, unless the cluster has a `localAuthEndpoint` of its own.
	LocalAuthEndpoint *AuthEndpoint `pulumi:"localAuthEndpoint,optional" wire:"-" deprecated:"use the cluster's own localAuthEndpoint"`
}

// DataDirectories are absolute paths on each node.
type DataDirectories struct {
	K8sDistro    string `pulumi:"k8sDistro,optional"`    // The directory of RKE2 or K3s.
	Provisioning string `pulumi:"provisioning,optional"` // The directory of Rancher's provisioning scripts.
	SystemAgent  string `pulumi:"systemAgent,optional"`  // The directory of Rancher's system agent.
}

// Networking holds a cluster's network preferences.
type Networking struct {
	// StackPreference is the IP family of the loopback address that Rancher probes on each node.
	StackPreference string `pulumi:"stackPreference,optional" enum:"ipv4,ipv6,dual"`
}

// Registries says how nodes reach container registries.
type Registries struct {
	// Mirrors are the redirections of pulls, matched by host.
	Mirrors []Mirror `pulumi:"mirrors,optional" wire:",key=hostname,bykey"`
	// Configs are the registries' credentials and certificates, matched by host.
	Configs []RegistryConfig `pulumi:"configs,optional" wire:",key=hostname,bykey"`
}

// Mirror redirects the pulls from one registry.
type Mirror struct {
	// Hostname is the registry that images name, or `*` for all.
	Hostname string `pulumi:"hostname"`
	// Endpoints are the URLs to pull from, tried in order.
	Endpoints []string `pulumi:"endpoints,optional" wire:"endpoint"`
	// Rewrites maps regular expressions on an image's path to their replacements.
	Rewrites map[string]string `pulumi:"rewrites,optional" wire:"rewrite"`
}

// RegistryConfig says how to connect to one registry.
type RegistryConfig struct {
	// Hostname is the registry's host, with its port if it has one.
	Hostname string `pulumi:"hostname"`
	// AuthConfigSecretName names the secret, in the cluster's Fleet namespace, that holds the login.
	AuthConfigSecretName string `pulumi:"authConfigSecretName,optional"`
	// TLSSecretName names the secret, in the cluster's Fleet namespace, that holds a client certificate.
	TLSSecretName string `pulumi:"tlsSecretName,optional"`
	// CABundle holds the PEM certificates that sign the registry's.
	CABundle string `pulumi:"caBundle,optional" wire:",pem,base64"`
	// Insecure skips the verification of the registry's certificate.
	Insecure bool `pulumi:"insecure,optional" wire:"insecureSkipVerify"`
}

// UpgradeStrategy says how a change is rolled out to the nodes.
type UpgradeStrategy struct {
	// ControlPlaneConcurrency is how many control-plane nodes change at once: a number, a percentage, or 0 for all. Unset, it is 1.
	ControlPlaneConcurrency string `pulumi:"controlPlaneConcurrency,optional"`
	// ControlPlaneDrainOptions says how a control-plane node is drained first.
	ControlPlaneDrainOptions *DrainOptions `pulumi:"controlPlaneDrainOptions,optional"`
	// WorkerConcurrency is how many workers change at once: a number, a percentage, or 0 for all. Unset, it is 1.
	WorkerConcurrency string `pulumi:"workerConcurrency,optional"`
	// WorkerDrainOptions says how a worker is drained first.
	WorkerDrainOptions *DrainOptions `pulumi:"workerDrainOptions,optional"`
}

// DrainOptions says how a node is emptied before it changes.
type DrainOptions struct {
	// Enabled drains the node.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
	// Force removes pods that no controller would bring back.
	Force bool `pulumi:"force,optional"`
	// IgnoreDaemonSets drains a node although daemon sets have pods on it.
	IgnoreDaemonSets bool `pulumi:"ignoreDaemonSets,optional" default:"true"`
	// IgnoreErrors has no effect: Rancher only stores it.
	IgnoreErrors bool `pulumi:"ignoreErrors,optional"`
	// DeleteEmptyDirData removes pods with `emptyDir` volumes, whose data is then lost.
	DeleteEmptyDirData bool `pulumi:"deleteEmptyDirData,optional"`
	// DisableEviction deletes pods outright, whatever their disruption budgets say.
	DisableEviction bool `pulumi:"disableEviction,optional"`
	// GracePeriod is how many seconds a pod has to stop. A negative number leaves that to the pod, and 0 kills it at once.
	GracePeriod int `pulumi:"gracePeriod,optional" wire:",computed" default:"-1"`
	// Timeout is how many seconds one attempt to drain may take.
	Timeout int `pulumi:"timeout,optional" wire:",computed"`
	// SkipWaitForDeleteTimeoutSeconds is how long a deleted pod is waited for.
	SkipWaitForDeleteTimeoutSeconds int `pulumi:"skipWaitForDeleteTimeoutSeconds,optional" wire:",computed"`
}
