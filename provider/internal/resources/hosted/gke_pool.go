package hosted

// GKENodePool is a pool of nodes.
type GKENodePool struct {
	Name              string          `pulumi:"name"`                                        // The pool's name.
	Version           string          `pulumi:"version"`                                     // The Kubernetes version of its nodes.
	InitialNodeCount  int             `pulumi:"initialNodeCount"`                            // How many nodes it has in each zone.
	MaxPodsConstraint int             `pulumi:"maxPodsConstraint,optional" wire:",computed"` // The most pods on a node, with `useIpAliases`. Defaults to `110`.
	Autoscaling       *GKEAutoscaling `pulumi:"autoscaling,optional" wire:",computed"`       // The limits within which GKE resizes it.
	Management        *GKEManagement  `pulumi:"management,optional" wire:",computed"`        // What GKE does to its nodes unasked.
	Config            *GKENodeConfig  `pulumi:"config,optional" wire:",computed"`            // What its machines are like.
}

// GKEAutoscaling holds the limits within which GKE resizes a pool.
type GKEAutoscaling struct {
	Enabled      bool `pulumi:"enabled,optional" default:"false"`       // Whether GKE resizes the pool.
	MinNodeCount int  `pulumi:"minNodeCount,optional" wire:",computed"` // The fewest nodes in each zone, at least 1.
	MaxNodeCount int  `pulumi:"maxNodeCount,optional" wire:",computed"` // The most nodes in each zone.
}

// GKEManagement is what GKE does to a pool's nodes unasked.
type GKEManagement struct {
	AutoRepair  bool `pulumi:"autoRepair,optional" wire:",computed"`  // Whether it replaces unhealthy nodes. Defaults to `true`.
	AutoUpgrade bool `pulumi:"autoUpgrade,optional" wire:",computed"` // Whether it upgrades them with the control plane. Defaults to `true`.
}

// GKENodeConfig is what a pool's machines are like.
type GKENodeConfig struct {
	MachineType   string `pulumi:"machineType,optional"`                 // The type of machine, such as `n2-standard-2`.
	ImageType     string `pulumi:"imageType,optional"`                   // The node image, such as `COS_CONTAINERD`.
	DiskType      string `pulumi:"diskType,optional"`                    // The type of boot disk, such as `pd-ssd`.
	DiskSizeGB    int    `pulumi:"diskSizeGb,optional"`                  // The size of the boot disk in GB.
	LocalSSDCount int    `pulumi:"localSsdCount,optional"`               // How many local SSDs a node has.
	Preemptible   bool   `pulumi:"preemptible,optional" default:"false"` // Whether Google may take the machines back.

	ServiceAccount string            `pulumi:"serviceAccount,optional"`                         // The email of the account that the nodes act as.
	OAuthScopes    []string          `pulumi:"oauthScopes,optional" wire:",computed,unordered"` // The Google APIs that they may call.
	Tags           []string          `pulumi:"tags,optional" wire:",computed,unordered"`        // Their network tags, for firewall rules.
	Labels         map[string]string `pulumi:"labels,optional" wire:",computed"`                // Their Kubernetes labels.
	Taints         []GKETaint        `pulumi:"taints,optional"`                                 // Their Kubernetes taints.
}

// GKETaint keeps the pods that do not tolerate it off a node.
type GKETaint struct {
	Key    string `pulumi:"key"`                     // What a toleration must name.
	Value  string `pulumi:"value" wire:",keepempty"` // What a toleration must match.
	Effect string `pulumi:"effect"`                  // `NO_SCHEDULE`, `PREFER_NO_SCHEDULE` or `NO_EXECUTE`.
}
