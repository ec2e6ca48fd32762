package hosted

import (
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/registration"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// ClusterArgs declares an imported or a hosted cluster.
type ClusterArgs struct {
	// Name is the name shown in Rancher. No two clusters can share one.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Description says what the cluster is for.
	Description string `pulumi:"description,optional"`

	Clouds
	// RKE2Config lets Rancher upgrade an imported RKE2 cluster. It can change once the cluster has connected.
	RKE2Config *RKE2Upgrade `pulumi:"rke2Config,optional" wire:",computed"`
	// K3sConfig lets Rancher upgrade an imported K3s cluster. It can change once the cluster has connected.
	K3sConfig *K3sUpgrade `pulumi:"k3sConfig,optional" wire:",computed"`
	// ImportedConfig holds settings for a cluster that Rancher did not create.
	ImportedConfig *ImportedConfig `pulumi:"importedConfig,optional"`

	// ClusterAuthEndpoint lets kubectl reach an imported RKE2 or K3s cluster without passing through Rancher.
	ClusterAuthEndpoint *AuthEndpoint `pulumi:"clusterAuthEndpoint,optional" wire:"localClusterAuthEndpoint,computed"`
	// DefaultPodSecurityAdmissionConfigurationTemplateName names the cluster's pod security template.
	DefaultPodSecurityAdmissionConfigurationTemplateName string `pulumi:"defaultPodSecurityAdmissionConfigurationTemplateName,optional" wire:",computed"`
	// EnableNetworkPolicy keeps each project's pods from the others'. The cluster's network must enforce network policies.
	EnableNetworkPolicy bool `pulumi:"enableNetworkPolicy,optional" wire:",computed"`
	// FleetWorkspaceName is the Fleet workspace that the cluster belongs to. Rancher picks its default one if none is given.
	FleetWorkspaceName string `pulumi:"fleetWorkspaceName,optional" wire:",computed" implied:"fleet-default"`

	// AgentEnvVars are environment variables for Rancher's agent in the cluster.
	AgentEnvVars []clusterspec.EnvVar `pulumi:"agentEnvVars,optional"`
	// ClusterAgentDeploymentCustomizations adjusts the deployment of Rancher's agent.
	ClusterAgentDeploymentCustomizations []clusterspec.AgentCustomization `pulumi:"clusterAgentDeploymentCustomizations,optional" wire:"clusterAgentDeploymentCustomization,single"`
	// FleetAgentDeploymentCustomizations adjusts the deployment of Fleet's agent.
	FleetAgentDeploymentCustomizations []clusterspec.FleetAgentCustomization `pulumi:"fleetAgentDeploymentCustomizations,optional" wire:"fleetAgentDeploymentCustomization,single"`
	// WebhookDeploymentCustomization adjusts the deployment of Rancher's webhook.
	WebhookDeploymentCustomization *clusterspec.WebhookCustomization `pulumi:"webhookDeploymentCustomization,optional" since:"2.15"`
	// DesiredAgentImage is the image of Rancher's agent, in place of the one that comes with the server.
	DesiredAgentImage string `pulumi:"desiredAgentImage,optional" wire:",computed"`
	// DesiredAuthImage is the image that checks tokens for `clusterAuthEndpoint`, in place of the server's own.
	DesiredAuthImage string `pulumi:"desiredAuthImage,optional" wire:",computed"`
	engine.Metadata
	engine.Disruptive

	// WaitFor is how far a create or update waits: until Rancher has `created` the cluster's projects and
	// registration commands, or until the cluster is `ready` and runs as declared. Unless told otherwise, a
	// cluster that Rancher builds in a cloud waits until it is ready, and an imported one until it is created.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" enum:"created,ready"`

	// Driver is the kind of cluster.
	Driver string `pulumi:"driver,optional" wire:"-" deprecated:"Rancher tells the kind of cluster from its config block"`
	// DockerRootDir is where Docker kept its data on the nodes of an RKE1 cluster.
	DockerRootDir string `pulumi:"dockerRootDir,optional" wire:",computed" default:"/var/lib/docker" retired:"it was for RKE1; use a ClusterV2 with rkeConfig.dataDirectories"`
	// WindowsPreferedCluster prepared an RKE1 cluster for Windows workers.
	WindowsPreferedCluster bool `pulumi:"windowsPreferedCluster,optional" default:"false" retired:"it was for RKE1; Windows workers join a ClusterV2 with its windowsNodeCommand"`
}

// ImportedConfig holds settings for a cluster that Rancher did not create.
type ImportedConfig struct {
	// PrivateRegistryURL is the registry that Rancher's images are pulled from, such as `registry.example.com`.
	PrivateRegistryURL string `pulumi:"privateRegistryUrl,optional" wire:"privateRegistryURL,computed"`
	// PrivateRegistryPullSecrets names the secrets that hold the logins for `privateRegistryUrl`.
	PrivateRegistryPullSecrets []string `pulumi:"privateRegistryPullSecrets,optional" since:"2.15"`
}

// AuthEndpoint is the authorized cluster endpoint, which is on wherever the block is given.
type AuthEndpoint struct {
	clusterspec.AuthEndpoint
	// Enabled is false to turn the endpoint off.
	Enabled bool `pulumi:"enabled,optional" default:"true"`
}

// ClusterState is an imported or a hosted cluster.
type ClusterState struct {
	ClusterArgs
	tokens.Access
	// Driver is the kind of cluster, such as `imported`, `rke2` or `EKS`. It is empty until Rancher knows.
	Driver string `pulumi:"driver"`
	// CACert is the authority of the cluster's own API server, as PEM in base64. It is empty until the cluster connects.
	CACert string `pulumi:"caCert" provider:"secret"`
	// ClusterRegistrationToken holds the command that imports the cluster.
	ClusterRegistrationToken registration.Token `pulumi:"clusterRegistrationToken" provider:"secret" wire:"-"`
	// DefaultProjectID is the ID of the project that holds the namespace `default`.
	DefaultProjectID string `pulumi:"defaultProjectId" wire:"-"`
	// SystemProjectID is the ID of the project that holds the namespaces of Kubernetes and Rancher.
	SystemProjectID string `pulumi:"systemProjectId" wire:"-"`
	// IstioEnabled is true if Rancher has found Istio in the cluster.
	IstioEnabled bool `pulumi:"istioEnabled"`
	// EnableClusterIstio is the same as `istioEnabled`.
	EnableClusterIstio bool `pulumi:"enableClusterIstio" wire:"istioEnabled" deprecated:"read istioEnabled, and install Istio with an AppV2"`
}

type clusterLookup struct {
	tokens.KubeconfigChoice
	// AgentEnvVars are the variables of Rancher's agent, each as `NAME=value`.
	AgentEnvVars []string `pulumi:"agentEnvVars" wire:"agentEnvVarTexts"`
	// ImportedConfigs holds, in one element, the settings of a cluster that Rancher did not create.
	ImportedConfigs []ImportedConfig `pulumi:"importedConfigs" wire:"importedConfig,single"`
}

type (
	clusterView = engine.View[ClusterArgs, ClusterState]
	clusterOp   = engine.Op[ClusterArgs, ClusterState]
)

// Cluster is a cluster that exists already and is imported into Rancher, or one that Rancher has EKS, AKS, GKE,
// OKE or ACK run. Without a cloud's block it is imported: run `clusterRegistrationToken.command` against it. For a
// cluster on your own machines, use ClusterV2.
//
// Deleting an imported cluster only takes it out of Rancher. Deleting or replacing one that Rancher built
// deletes it in its cloud.
//
// Its ID looks like `c-abcde`.
var Cluster = engine.Resource[ClusterArgs, ClusterState]{
	Name:      "Cluster",
	API:       func(id string, _ ClusterState) engine.API { return clusterAPI(id) },
	Unique:    []string{"name"},
	TakesName: engine.IsLabel[ClusterArgs],
	Timeout:   30 * time.Minute,
	Needs:     []engine.Need[ClusterArgs, ClusterState]{{Met: okeDriverIsActive}},
	Lookup: &engine.Lookup{
		By:       []string{"name"},
		Optional: []string{"defaultPodSecurityAdmissionConfigurationTemplateName", "generateKubeConfig"},
		Omit:     []string{"importedConfig", "dockerRootDir", "windowsPreferedCluster", "enableClusterIstio"},
		Extra:    clusterLookup{},
		Then:     tokens.GenerateKubeconfig(tokens.TargetOf),
	},
	Validate: validateCluster,
	Plan:     planCluster,
	Disrupts: disruptions,
	FromWire: observeCluster,
	ToWire:   writeCluster,
	Read:     engine.ReadingAhead(accessPaths, engine.FetchAnd(readAccess)),
	Finish:   finishCluster,
	Delete:   deleteCluster,
}
