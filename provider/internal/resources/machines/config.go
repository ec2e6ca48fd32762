package machines

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/disruption"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/rollout"
	"github.com/pulumi/pulumi-rancher2/provider/internal/shape"
)

// MachineConfigV2Args declares a machine config. It takes exactly one driver's block.
type MachineConfigV2Args struct {
	// GenerateName is the middle of the config's name, which is `nc-<generateName>-<5 random characters>`.
	GenerateName string `pulumi:"generateName" provider:"replaceOnChanges" wire:"-"`
	// FleetNamespace is the Fleet workspace of the clusters that use the config.
	FleetNamespace string `pulumi:"fleetNamespace,optional" provider:"replaceOnChanges" wire:"metadata.namespace,dnslabel" default:"fleet-default"`

	Amazonec2       *Amazonec2Config    `pulumi:"amazonec2Config,optional" wire:".,oneof" kind:"Amazonec2Config"`       // An Amazon EC2 instance.
	Azure           *AzureConfig        `pulumi:"azureConfig,optional" wire:".,oneof" kind:"AzureConfig"`               // An Azure virtual machine.
	Digitalocean    *DigitaloceanConfig `pulumi:"digitaloceanConfig,optional" wire:".,oneof" kind:"DigitaloceanConfig"` // A DigitalOcean droplet.
	Google          *GoogleConfig       `pulumi:"googleConfig,optional" wire:".,oneof" kind:"GoogleConfig"`             // A Google Compute Engine instance.
	Harvester       *HarvesterConfig    `pulumi:"harvesterConfig,optional" wire:".,oneof" kind:"HarvesterConfig"`       // A Harvester virtual machine.
	Linode          *LinodeConfig       `pulumi:"linodeConfig,optional" wire:".,oneof" kind:"LinodeConfig"`             // A Linode instance.
	Nutanix         *NutanixConfig      `pulumi:"nutanixConfig,optional" wire:".,oneof" kind:"NutanixConfig"`           // A Nutanix virtual machine.
	Openstack       *OpenstackConfig    `pulumi:"openstackConfig,optional" wire:".,oneof" kind:"OpenstackConfig"`       // An OpenStack server.
	Vsphere         *VsphereConfig      `pulumi:"vsphereConfig,optional" wire:".,oneof" kind:"VmwarevsphereConfig"`     // A vSphere virtual machine.
	Any             *DriverConfig       `pulumi:"driverConfig,optional" wire:",oneof"`                                  // A machine of any node driver.
	engine.Metadata `wire:"metadata"`

	// WaitFor is how far an update waits: until Rancher has `saved` the config, which it does unless told
	// otherwise, or until the pools that use it have replaced their machines and are `ready`.
	WaitFor string `pulumi:"waitFor,optional" wire:"-" enum:"saved,ready"`
	engine.Disruptive
}

// MachineConfigV2State is a machine config.
type MachineConfigV2State struct {
	MachineConfigV2Args
	// Kind is the Kubernetes kind, such as `Amazonec2Config`, for a pool's `machineConfig.kind`.
	Kind string `pulumi:"kind"`
	// Name is the generated name, for a pool's `machineConfig.name`.
	Name string `pulumi:"name" wire:"metadata.name"`
	engine.Versioned
}

type (
	configView = engine.View[MachineConfigV2Args, MachineConfigV2State]
	configOp   = engine.Op[MachineConfigV2Args, MachineConfigV2State]
)

// MachineConfigV2 describes the machines of a ClusterV2's pool. Its node driver must be active.
//
// Editing a config that a pool uses replaces that pool's machines, and a preview says so.
// Rancher deletes a config together with any cluster that has used it.
var MachineConfigV2 = engine.Resource[MachineConfigV2Args, MachineConfigV2State]{
	Name: "MachineConfigV2",
	API: func(_ string, state MachineConfigV2State) engine.API {
		return state.locate(cmp.Or(state.Kind, state.kind()))
	},
	ID:       "{fleetNamespace}/{name}",
	Import:   engine.ImportAs("{fleetNamespace}/{name}", "{fleetNamespace}/{kind}/{name}"),
	Validate: validateConfig,
	Needs:    []engine.Need[MachineConfigV2Args, MachineConfigV2State]{{Refused: awaitKind}},
	Disrupts: func(ctx context.Context, plan *engine.Plan[MachineConfigV2Args, MachineConfigV2State]) ([]engine.Disruption, error) {
		return disruption.OfMachineConfig(ctx, plan.Edits, plan.State.locate(plan.State.Kind), shape.Chosen(plan.OldArgs).Name)
	},
	ToWire: func(v *configView, config rancher.Object) error {
		if v.Phase == engine.Creating {
			config.Set(v.Args.namePrefix(), "metadata", "generateName")
		}
		writeDriverConfig(v, config)
		return nil
	},
	Read: readConfig,
	Update: func(ctx context.Context, op *configOp) error {
		if op.Args.WaitFor == "ready" {
			return rollout.EditConfig(ctx, op)
		}
		return op.Patch(ctx)
	},
	Finish: func(ctx context.Context, op *configOp) error {
		readDriverConfig(op.View)
		if op.Phase == engine.Updating && op.Args.WaitFor == "ready" && (op.Resumes || op.Changed(shape.Chosen(op.Args).Name, "waitFor")) {
			return rollout.AwaitConfig(ctx, op.Task, op.Client, op.Live)
		}
		return nil
	},
	Timeout: 30 * time.Minute,
	Delete:  deleteConfig,
}

func (state MachineConfigV2State) locate(kind string) engine.Kube {
	return engine.Kube{
		APIVersion: "rke-machine-config.cattle.io/v1", Kind: kind,
		Namespace: state.FleetNamespace, Name: state.Name, NamePrefix: state.namePrefix(),
	}
}

func (args MachineConfigV2Args) namePrefix() string { return "nc-" + args.GenerateName + "-" }

// kind is the Kubernetes kind of the declared block, and is empty while that is unknown.
func (args MachineConfigV2Args) kind() string {
	if args.Any != nil {
		return kindOfDriver(args.Any.Driver)
	}
	return shape.Chosen(args).ForKind
}

func kindOfDriver(driver string) string {
	if driver == "" {
		return ""
	}
	return strings.ToUpper(driver[:1]) + driver[1:] + "Config"
}

func driverOfKind(kind string) string { return strings.TrimSuffix(strings.ToLower(kind), "config") }
