package drivers

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// NodeDriverActivationArgs turns a node driver on or off.
type NodeDriverActivationArgs struct {
	// Driver is the ID of the node driver. For one that Rancher ships with, that is its name, such as `openstack`.
	Driver string `pulumi:"driver" provider:"replaceOnChanges" wire:"id"`
	// Active is false to turn the driver off. Rancher refuses that while machines use it.
	Active bool `pulumi:"active,optional" default:"true"`
}

type (
	activationView = engine.View[NodeDriverActivationArgs, NodeDriverActivationArgs]
	activationOp   = engine.Op[NodeDriverActivationArgs, NodeDriverActivationArgs]
)

// NodeDriverActivation turns on a node driver that Rancher ships with, and waits until it is installed.
// Destroying it makes the driver active or inactive as on a new server.
var NodeDriverActivation = engine.Resource[NodeDriverActivationArgs, NodeDriverActivationArgs]{
	Name: "NodeDriverActivation",
	API:  func(_ string, state NodeDriverActivationArgs) engine.API { return nodeDriverAPI(state.Driver) },
	ID:   "{driver}",
	Validate: func(ctx context.Context, check *engine.Check[NodeDriverActivationArgs]) {
		client, ask := check.Server("driver")
		if !ask {
			return
		}
		drivers, _ := client.CachedList(ctx, nodeDriversPath) // a check that cannot be made is skipped
		if len(drivers) > 0 && rancher.Find(drivers, check.Args.Driver, "id") == nil {
			check.Warn("driver", "%s", noSuchDriver(drivers, "id", check.Args.Driver))
		}
	},
	FromWire: func(_ *activationView, driver rancher.Object) { driver["active"] = driver.Bool("active") },
	ToWire: func(v *activationView, driver rancher.Object) error {
		driver["active"] = v.Args.Active
		if v.Phase == engine.Deleting {
			driver["active"] = slices.Contains(activeWhenShipped, v.Args.Driver)
		}
		return nil
	},
	Finish:    engine.Until(isInstalled[NodeDriverActivationArgs, NodeDriverActivationArgs]),
	TakesOver: engine.Always,
	Delete:    func(ctx context.Context, op *activationOp) error { return op.Clear(ctx) },
}
