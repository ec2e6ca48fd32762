package clusterspec

// EnvVar is an environment variable of Rancher's agents.
type EnvVar struct {
	Name  string `pulumi:"name"`                    // The variable's name.
	Value string `pulumi:"value" wire:",keepempty"` // The variable's value.
}

// Placement says where the pods of one of Rancher's deployments run, and what they may use.
type Placement struct {
	// AppendTolerations are tolerations to add to the deployment's own.
	AppendTolerations []Toleration `pulumi:"appendTolerations,optional"`
	// OverrideAffinity is a Kubernetes affinity, as JSON or YAML, in place of the deployment's own.
	OverrideAffinity string `pulumi:"overrideAffinity,optional" wire:",json"`
	// OverrideAffinityObject is `overrideAffinity` as an object.
	OverrideAffinityObject map[string]any `pulumi:"overrideAffinityObject,optional" wire:"overrideAffinity,alias=overrideAffinity"`
	// OverrideResourceRequirements holds, in one element, requests and limits in place of the deployment's own.
	OverrideResourceRequirements []Requirements `pulumi:"overrideResourceRequirements,optional" wire:",single"`
}

// AgentCustomization adjusts the deployment of an agent in a cluster.
type AgentCustomization struct {
	Placement
	// SchedulingCustomizations holds, in one element, what protects the agent from eviction. It needs the
	// feature `cluster-agent-scheduling-customization`.
	SchedulingCustomizations []Scheduling `pulumi:"schedulingCustomizations,optional" wire:"schedulingCustomization,single"`
}

// FleetAgentCustomization adjusts the deployment of Fleet's agent in a cluster.
type FleetAgentCustomization struct {
	Placement
	// SchedulingCustomizations holds, in one element, what protects the agent from eviction. It needs the
	// feature `cluster-agent-scheduling-customization`.
	SchedulingCustomizations []Scheduling `pulumi:"schedulingCustomizations,optional" wire:"schedulingCustomization,single" since:"2.14"`
}

// WebhookCustomization adjusts the deployment of Rancher's webhook in a cluster.
type WebhookCustomization struct {
	Placement
	// ReplicaCount is how many pods run the webhook, at least 1.
	ReplicaCount int `pulumi:"replicaCount,optional" wire:",omitzero"`
	// PodDisruptionBudget limits how many of the webhook's pods may be evicted at once.
	PodDisruptionBudget *DisruptionBudget `pulumi:"podDisruptionBudget,optional"`
}

// Toleration lets a pod run on nodes with a matching taint.
type Toleration struct {
	// Key is the taint's key.
	Key string `pulumi:"key" wire:",keepempty"`
	// Operator is `Equal` to match the taint's value, or `Exists` to match any.
	Operator string `pulumi:"operator,optional" default:"Equal"`
	// Value is the taint's value.
	Value string `pulumi:"value,optional"`
	// Effect is the taint's effect: `NoSchedule`, `PreferNoSchedule` or `NoExecute`.
	Effect string `pulumi:"effect,optional" wire:",keepempty" default:"NoSchedule"`
	// Seconds is how long the pod stays on a node that has gained a `NoExecute` taint.
	Seconds int `pulumi:"seconds,optional" wire:"tolerationSeconds,computed"`
}

// Requirements are a container's requests and limits.
type Requirements struct {
	CPULimit      string `pulumi:"cpuLimit,optional" wire:"limits.cpu,quantity"`           // The most CPU, such as `500m`.
	CPURequest    string `pulumi:"cpuRequest,optional" wire:"requests.cpu,quantity"`       // The CPU that is reserved.
	MemoryLimit   string `pulumi:"memoryLimit,optional" wire:"limits.memory,quantity"`     // The most memory, such as `1Gi`.
	MemoryRequest string `pulumi:"memoryRequest,optional" wire:"requests.memory,quantity"` // The memory that is reserved.
}

// Scheduling protects an agent from eviction.
type Scheduling struct {
	// PriorityClasses holds, in one element, the priority of the agent's pods.
	PriorityClasses []PriorityClass `pulumi:"priorityClasses,optional" wire:"priorityClass,single"`
	// PodDisruptionBudgets holds, in one element, how many of the agent's pods may be evicted at once.
	PodDisruptionBudgets []DisruptionBudget `pulumi:"podDisruptionBudgets,optional" wire:"podDisruptionBudget,single"`
}

// PriorityClass is the priority of an agent's pods.
type PriorityClass struct {
	// Value is the priority, within a billion of zero.
	Value int `pulumi:"value"`
	// PreemptionPolicy is `PreemptLowerPriority` or `Never`.
	PreemptionPolicy string `pulumi:"preemptionPolicy,optional"`
}

// DisruptionBudget limits evictions. Give one of its two properties.
type DisruptionBudget struct {
	MinAvailable   string `pulumi:"minAvailable,optional"`   // How many pods must stay up: a number or a percentage.
	MaxUnavailable string `pulumi:"maxUnavailable,optional"` // How many pods may be down: a number or a percentage.
}

// AuthEndpoint is the authorized cluster endpoint, which lets kubectl reach a cluster without passing through Rancher.
type AuthEndpoint struct {
	// Enabled turns the endpoint on, and adds its contexts to the cluster's kubeconfig.
	Enabled bool `pulumi:"enabled,optional"`
	// FQDN is the host, with an optional port, at which you balance the load over the control-plane nodes. Without it
	// each control-plane node gets a context.
	FQDN string `pulumi:"fqdn,optional"`
	// CACerts holds the PEM certificates that sign the certificate of `fqdn`.
	CACerts string `pulumi:"caCerts,optional" wire:",pem"`
}
