package clusters

import (
	"context"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterref"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/registration"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// provisioningTimeout is long enough for machines to be made, or replaced one by one.
const provisioningTimeout = 30 * time.Minute

// ClusterV2Args declares a cluster that Rancher provisions.
type ClusterV2Args struct {
	// Name is the cluster's name.
	Name string `pulumi:"name,optional" provider:"replaceOnChanges" wire:"metadata.name,autoname,dnslabel"`
	// FleetNamespace is the Fleet workspace that holds the cluster and its machine configs.
	FleetNamespace string `pulumi:"fleetNamespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace" default:"fleet-default"`

	clusterspec.ClusterV2Spec `wire:"spec"`
	engine.Metadata           `wire:"metadata"`

	// WaitFor is how far a create or update waits: until Rancher has `created` the cluster and its
	// registration commands, or until it is `ready`. A cluster with pools waits until it is ready unless told
	// otherwise, and a custom cluster until it is created.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" enum:"created,ready"`
	// TrustClusterCA puts the cluster's own CA in the `<name>-fqdn` context of `kubeConfig`. It is for a
	// `localAuthEndpoint.fqdn` that leads straight to the API servers, as a DNS record or a TCP load balancer does.
	TrustClusterCA bool `pulumi:"trustClusterCa,optional" wire:"-"`
	// SnapshotBeforeUpgrade takes an etcd snapshot before each change of `kubernetesVersion`, and leaves the
	// version as it is if that fails. The snapshot's name becomes `upgradeSnapshot`.
	SnapshotBeforeUpgrade bool `pulumi:"snapshotBeforeUpgrade,optional" wire:"-"`
	engine.Disruptive
}

// ClusterV2State is a cluster that Rancher provisions.
type ClusterV2State struct {
	ClusterV2Args
	engine.Versioned
	tokens.Access
	// ClusterV1ID is the cluster's ID in the rest of Rancher, which other resources take as `clusterId`.
	ClusterV1ID string `pulumi:"clusterV1Id" wire:"status.clusterName"`
	// CACert is the authority of the cluster's own API server, as PEM in base64. It is empty until the cluster connects.
	CACert string `pulumi:"caCert" wire:"-"`
	// ClusterRegistrationToken holds the commands that join machines to a custom cluster.
	ClusterRegistrationToken registration.Token `pulumi:"clusterRegistrationToken" provider:"secret" wire:"-"`
	// UpgradeSnapshot names the last snapshot that `snapshotBeforeUpgrade` took, as `rkeConfig.etcdSnapshotRestore.name` takes it.
	UpgradeSnapshot string `pulumi:"upgradeSnapshot,optional" wire:"-"`
}

type (
	clusterView = engine.View[ClusterV2Args, ClusterV2State]
	clusterOp   = engine.Op[ClusterV2Args, ClusterV2State]
)

// ClusterV2 is an RKE2 or K3s cluster that Rancher provisions: on machines that it makes from pools, or on
// your own, which join with a registration command.
//
// A preview warns of a change that replaces, restarts or removes machines. Deleting a cluster deletes its
// machines, and the machine configs that its pools have used.
var ClusterV2 = engine.Resource[ClusterV2Args, ClusterV2State]{
	Name: "ClusterV2",
	ID:   "{fleetNamespace}/{name}",
	API: func(_ string, cluster ClusterV2State) engine.API {
		return clusterref.Provisioned(cluster.FleetNamespace, cluster.Name)
	},
	Timeout: provisioningTimeout,
	Needs:   []engine.Need[ClusterV2Args, ClusterV2State]{{Met: checkBeforeWrite, Refused: awaitWebhook, OnUpdate: true}},
	Lookup: &engine.Lookup{
		By: []string{"name"}, Optional: []string{"fleetNamespace", "generateKubeConfig"}, Extra: tokens.KubeconfigChoice{},
		Then: tokens.GenerateKubeconfig(targetOf),
	},
	Validate: validateCluster,
	Disrupts: func(ctx context.Context, plan *engine.Plan[ClusterV2Args, ClusterV2State]) ([]engine.Disruption, error) {
		dropMadeRequests(plan.Edits)
		return disruption.OfCluster(ctx, disruption.ClusterPlan{
			Edits: plan.Edits, Namespace: plan.State.FleetNamespace, Name: plan.State.Name,
			Live: plan.State.ClusterV2Spec, Old: plan.OldArgs.ClusterV2Spec, Next: plan.Args.ClusterV2Spec,
		})
	},
	Plan:     planCluster,
	FromWire: observeCluster,
	ToWire:   writeCluster,
	Read:     engine.ReadingAhead(accessPaths, engine.FetchAnd(readAccess)),
	Update:   updateCluster,
	Finish:   finishCluster,
	Delete:   deleteCluster,
}

// planCluster marks the outputs that an update is going to change.
func planCluster(plan *engine.Plan[ClusterV2Args, ClusterV2State]) {
	endpoint := plan.State.LocalAuthEndpoint
	listsNodes := endpoint != nil && endpoint.Enabled && endpoint.FQDN == ""
	mayLearnCA := plan.State.CACert == "" && (len(plan.Changes) > 0 || plan.Resumes)
	if mayLearnCA {
		plan.Renew("caCert")
	}
	plan.State.Plan(plan.Edits, plan.Changed("localAuthEndpoint", "rkeConfig.localAuthEndpoint", "trustClusterCa") ||
		mayLearnCA && plan.Args.TrustClusterCA ||
		listsNodes && plan.Changed("rkeConfig.machinePools"))
	isUnmade := plan.Resumes && plan.State.KubeConfig == ""
	if plan.State.ClusterV1ID == "" && isUnmade {
		plan.Renew("clusterV1Id")
	}
	if isUnmade || plan.Changed("agentEnvVars", "rkeConfig.dataDirectories") {
		plan.Renew("clusterRegistrationToken")
	}
	if plan.Changed(versionPath) && (plan.Args.SnapshotBeforeUpgrade || !plan.Known("snapshotBeforeUpgrade")) {
		plan.Renew("upgradeSnapshot")
	}
}

func targetOf(cluster rancher.Object) tokens.Target {
	return tokens.Target{
		ID: cluster.String("status", "clusterName"), Name: cluster.String("metadata", "name"),
		Direct: shape.FromWire[clusterspec.AuthEndpoint](cluster.Map("spec", "localClusterAuthEndpoint")),
	}
}

func accessPaths(v *clusterView) []string {
	if id := v.State.ClusterV1ID; id != "" {
		return append(v.State.ReadPaths(), registration.TokenPath(id), rancher.ClusterPath(id))
	}
	return nil
}

func readAccess(ctx context.Context, v *clusterView) error {
	if v.State.ClusterV1ID == "" {
		return nil
	}
	state, target := v.State, trustedTarget(v)
	err := engine.Together(ctx,
		func(ctx context.Context) error {
			return state.ClusterRegistrationToken.Read(ctx, v.Client, state.ClusterV1ID)
		},
		func(ctx context.Context) error { return state.readAuthority(ctx, v.Client) },
		func(ctx context.Context) error { return state.Read(ctx, v.Task, v.Client, target) })
	if v.State = state; err != nil || trustedTarget(v) == target {
		return err
	}
	return v.State.Read(ctx, v.Task, v.Client, trustedTarget(v)) // with the cluster's new CA
}

func finishCluster(ctx context.Context, op *clusterOp) error {
	state := &op.State
	if err := awaitCluster(ctx, op.View); err != nil || state.ClusterV1ID == "" {
		return err
	}
	if err := registration.AwaitEnvironment(ctx, op.Task, state.ClusterV1ID, op.OldArgs.AgentEnvVars, op.Args.AgentEnvVars); err != nil {
		return err
	}
	if err := state.ClusterRegistrationToken.Await(ctx, op.Task, op.Client, state.ClusterV1ID); err != nil {
		return err
	}
	// A CA that is known stays as the preview has promised, until a refresh.
	if state.CACert == "" {
		if err := state.readAuthority(ctx, op.Client); err != nil {
			return err
		}
	}
	return state.Renew(ctx, op.Task, op.Client, trustedTarget(op.View))
}

func deleteCluster(ctx context.Context, op *clusterOp) error {
	if op.State.ClusterV1ID == "" {
		// The create was cut short before Rancher had named the management cluster.
		if err := op.Wait(ctx, await.Success(op.Fetch)); err != nil && !rancher.IsNotFound(err) {
			return err
		}
	}
	if err := op.Remove(ctx, webhookLags); err != nil {
		return err
	}
	if id := op.State.ClusterV1ID; id != "" {
		return op.AwaitGone(ctx, *engine.Management("Cluster", id))
	}
	return nil
}
