package clusters

import (
	"context"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// provisioningTimeout is long enough for machines to be made, or replaced one by one.
const provisioningTimeout = 30 * time.Minute

// ClusterV2Args declares a cluster that Rancher provisions.
type ClusterV2Args struct {
	// Name is the cluster's name.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	// FleetNamespace is the Fleet workspace that holds the cluster and its machine configs.
	FleetNamespace string `pulumi:"fleetNamespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace" default:"fleet-default"`

	ClusterV2Spec   `wire:"spec"`
	engine.Metadata `wire:"metadata"`

	// WaitFor is how far a create or update waits: until Rancher has `created` the cluster and its
	// registration commands, or until it is `ready`. A cluster with pools waits until it is ready unless told
	// otherwise, and a custom cluster until it is created.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" enum:"created,ready"`
	engine.Disruptive
}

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
	FleetAgentDeploymentCustomizations []AgentCustomization `pulumi:"fleetAgentDeploymentCustomizations,optional" wire:"fleetAgentDeploymentCustomization,single"`
	// WebhookDeploymentCustomization holds adjustments to Rancher's webhook in the cluster.
	WebhookDeploymentCustomization *WebhookCustomization `pulumi:"webhookDeploymentCustomization,optional" since:"2.15"`
}

// rke is the cluster's rkeConfig, empty if it has none.
func (spec ClusterV2Spec) rke() RKEConfig { return orZero(spec.RKEConfig) }

// ClusterV2State is a cluster that Rancher provisions.
type ClusterV2State struct {
	ClusterV2Args
	engine.Versioned
	Access
	// ClusterV1ID is the cluster's ID in the rest of Rancher, which other resources take as `clusterId`.
	ClusterV1ID string `pulumi:"clusterV1Id" wire:"status.clusterName"`
	// ClusterRegistrationToken holds the commands that join machines to a custom cluster.
	ClusterRegistrationToken RegistrationToken `pulumi:"clusterRegistrationToken" provider:"secret" wire:"-"`
}

type clusterOp = engine.Op[ClusterV2Args, ClusterV2State]

// ClusterV2 is an RKE2 or K3s cluster that Rancher provisions: on machines that it makes from pools, or on
// your own, which join with a registration command.
//
// A preview warns of a change that replaces, restarts or removes machines. Deleting a cluster deletes its
// machines, and the machine configs that its pools have used.
var ClusterV2 = engine.Resource[ClusterV2Args, ClusterV2State]{
	Name: "ClusterV2",
	ID:   "{fleetNamespace}/{name}",
	API: func(_ string, cluster ClusterV2State) engine.API {
		return Provisioned(cluster.FleetNamespace, cluster.Name)
	},
	Timeout: provisioningTimeout,
	Lookup: &engine.Lookup{
		By: []string{"name"}, Optional: []string{"fleetNamespace", "generateKubeConfig"}, Extra: KubeconfigChoice{},
	},
	Validate: validateCluster,
	Disrupts: clusterDisruptions,
	Plan:     planCluster,
	Observe:  observeCluster,
	Write:    writeCluster,
	Create: func(ctx context.Context, op *clusterOp) error {
		op.State.OweKubeconfig()
		return op.Retry(ctx, op.Post, webhookLags)
	},
	Update:   func(ctx context.Context, op *clusterOp) error { return op.Retry(ctx, op.Patch, webhookLags) },
	Complete: completeCluster,
	Delete:   deleteCluster,
}

// Provisioned locates a ClusterV2.
func Provisioned(namespace, name string) engine.Kube {
	return engine.Kube{APIVersion: "provisioning.cattle.io/v1", Kind: "Cluster", Namespace: namespace, Name: name}
}

// planCluster marks the outputs that an update is going to change.
func planCluster(plan *engine.Plan[ClusterV2Args, ClusterV2State]) {
	endpoint := plan.State.LocalAuthEndpoint
	listsNodes := endpoint != nil && endpoint.Enabled && endpoint.FQDN == ""
	PlanKubeconfig(plan, plan.State.Access, plan.Changed("localAuthEndpoint", "rkeConfig.localAuthEndpoint") ||
		listsNodes && plan.Changed("rkeConfig.machinePools"))
	if plan.State.ClusterV1ID == "" && plan.State.Unfinished() {
		plan.Renew("clusterV1Id")
	}
	if plan.State.Unfinished() || plan.Changed("agentEnvVars", "rkeConfig.dataDirectories") {
		plan.Renew("clusterRegistrationToken")
	}
}

func completeCluster(ctx context.Context, op *clusterOp) error {
	if op.Writes() {
		if err := awaitCluster(ctx, op); err != nil {
			return err
		}
	}
	id := op.State.ClusterV1ID
	if id == "" {
		return nil
	}
	if err := awaitEnvironment(ctx, op); err != nil {
		return err
	}
	if err := ReadRegistration(ctx, op, id, &op.State.ClusterRegistrationToken); err != nil {
		return err
	}
	target := Target{ID: id, Name: op.State.Name}
	if op.State.LocalAuthEndpoint != nil {
		target.Direct = *op.State.LocalAuthEndpoint
	}
	return KeepKubeconfig(ctx, op, target, &op.State.Access)
}

func deleteCluster(ctx context.Context, op *clusterOp) error {
	if op.State.ClusterV1ID == "" {
		// The create was cut short before Rancher had named the management cluster.
		if err := op.Retry(ctx, op.Fetch); err != nil && !rancher.IsNotFound(err) {
			return err
		}
	}
	if err := op.Remove(ctx, webhookLags); err != nil {
		return err
	}
	if id := op.State.ClusterV1ID; id != "" {
		if err := op.AwaitGone(ctx, *engine.Management("Cluster", id)); err != nil {
			return err
		}
	}
	return RevokeKubeconfig(ctx, op, op.Prior.Access)
}
