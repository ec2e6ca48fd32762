package hosted

// RKE2Upgrade is how Rancher upgrades an imported RKE2 cluster.
type RKE2Upgrade struct {
	// Version is the release to upgrade to, such as `v1.34.3+rke2r1`. It starts as the one that the cluster runs.
	Version string `pulumi:"version,optional" wire:"kubernetesVersion,computed"`
	// UpgradeStrategy sets the pace of an RKE2 upgrade.
	UpgradeStrategy *UpgradeStrategy `pulumi:"upgradeStrategy,optional" wire:"rke2upgradeStrategy,computed"`
}

// K3sUpgrade is how Rancher upgrades an imported K3s cluster.
type K3sUpgrade struct {
	// Version is the release to upgrade to, such as `v1.34.3+k3s1`. It starts as the one that the cluster runs.
	Version string `pulumi:"version,optional" wire:"kubernetesVersion,computed"`
	// UpgradeStrategy sets the pace of a K3s upgrade.
	UpgradeStrategy *UpgradeStrategy `pulumi:"upgradeStrategy,optional" wire:"k3supgradeStrategy,computed"`
}

// UpgradeStrategy is the pace of an upgrade.
type UpgradeStrategy struct {
	ServerConcurrency int  `pulumi:"serverConcurrency,optional" default:"1"`    // How many servers are upgraded at once.
	WorkerConcurrency int  `pulumi:"workerConcurrency,optional" default:"1"`    // How many workers are upgraded at once.
	DrainServerNodes  bool `pulumi:"drainServerNodes,optional" default:"false"` // Whether a server is drained first.
	DrainWorkerNodes  bool `pulumi:"drainWorkerNodes,optional" default:"false"` // Whether a worker is drained first.
}

// upgradeBlocks are named alike in a program and on the wire.
var upgradeBlocks = []string{"rke2Config", "k3sConfig"}
