// Package clusterspec holds the spec of a cluster that Rancher provisions, and the parts of it that other kinds share.
package clusterspec

// ClusterV2Spec is the part of a cluster's inputs that lies in its spec.
type ClusterV2Spec struct {
	// KubernetesVersion is an RKE2 or K3s release, such as `v1.34.3+rke2r1`. `getKubernetesVersions` lists them.
	KubernetesVersion string `pulumi:"kubernetesVersion"`
	// RKEConfig holds the machine pools and the distribution's configuration.
	RKEConfig *RKEConfig `pulumi:"rkeConfig,optional" wire:",computed"`
	// CloudCredentialSecretName is the ID of the CloudCredential for pools that name none.
	CloudCredentialSecretName string `pulumi:"cloudCredentialSecretName,optional"`
	// LocalAuthEndpoint lets kubectl reach the cluster without passing through Rancher.
	LocalAuthEndpoint *AuthEndpoint `pulumi:"localAuthEndpoint,optional" wire:"localClusterAuthEndpoint"`
	// DefaultPodSecurityAdmissionConfigurationTemplateName names the pod security template that the cluster enforces.
	DefaultPodSecurityAdmissionConfigurationTemplateName string `pulumi:"defaultPodSecurityAdmissionConfigurationTemplateName,optional"`
	// DefaultClusterRoleForProjectMembers is the role in the cluster that members of its projects get.
	DefaultClusterRoleForProjectMembers string `pulumi:"defaultClusterRoleForProjectMembers,optional"`
	// EnableNetworkPolicy isolates the cluster's projects from each other.
	EnableNetworkPolicy bool `pulumi:"enableNetworkPolicy,optional" wire:",computed"`
	// AgentEnvVars are environment variables for Rancher's agents, and in the registration commands.
	AgentEnvVars []EnvVar `pulumi:"agentEnvVars,optional"`
	// ClusterAgentDeploymentCustomizations holds, in one element, adjustments to Rancher's cluster agent.
	ClusterAgentDeploymentCustomizations []AgentCustomization `pulumi:"clusterAgentDeploymentCustomizations,optional" wire:"clusterAgentDeploymentCustomization,single"`
	// FleetAgentDeploymentCustomizations holds, in one element, adjustments to Fleet's agent.
	FleetAgentDeploymentCustomizations []FleetAgentCustomization `pulumi:"fleetAgentDeploymentCustomizations,optional" wire:"fleetAgentDeploymentCustomization,single"`
	// WebhookDeploymentCustomization holds adjustments to Rancher's webhook in the cluster.
	WebhookDeploymentCustomization *WebhookCustomization `pulumi:"webhookDeploymentCustomization,optional" since:"2.15"`
}

// RKE is the cluster's rkeConfig, empty if it has none.
func (spec ClusterV2Spec) RKE() RKEConfig { return OrZero(spec.RKEConfig) }

// OrZero reads a block that is not given as an empty one.
func OrZero[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}
