package hosted

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
)

// DriverArgs declares a cluster driver.
type DriverArgs struct {
	// Name is the driver's name until it is installed, when Rancher names it after its program. The ID of a
	// driver that Rancher ships with, such as `oraclecontainerengine`, takes that driver over.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Active makes Rancher install the driver and accept clusters that use it.
	Active bool `pulumi:"active"`
	// Builtin is true for a driver whose program is part of Rancher.
	Builtin bool `pulumi:"builtin" provider:"replaceOnChanges" wire:"builtIn"`
	// URL is where Rancher downloads `kontainer-engine-driver-<name>`. No two drivers can share one.
	URL string `pulumi:"url"`
	// ActualURL is where the installed program came from.
	ActualURL string `pulumi:"actualUrl,optional" wire:"-" deprecated:"Rancher sets it to the url that it has downloaded"`
	// Checksum is the hash of the program at `url`, in hex.
	Checksum string `pulumi:"checksum,optional"`
	// UIURL is the script with which Rancher's UI shows the driver's clusters.
	UIURL string `pulumi:"uiUrl,optional"`
	// WhitelistDomains are the hosts that the script at `uiUrl` may reach through Rancher.
	WhitelistDomains []string `pulumi:"whitelistDomains,optional"`
	engine.Metadata
}

// DriverState is a cluster driver.
type DriverState struct {
	DriverArgs
	// ActualURL is where the installed program came from.
	ActualURL string `pulumi:"actualUrl,optional" wire:",volatile"`
}

type driverOp = engine.Op[DriverArgs, DriverState]

// ClusterDriver teaches Rancher to create hosted clusters in another cloud. EKS, AKS and GKE need none.
//
// A driver that Rancher ships with is never deleted. Destroying it makes it inactive, as on a new server.
//
// Its ID looks like `kd-abcde`, or is the name of a driver that Rancher ships with.
var ClusterDriver = engine.Resource[DriverArgs, DriverState]{
	Name:   "ClusterDriver",
	API:    func(id string, _ DriverState) engine.API { return driverAPI(id) },
	Unique: []string{"url"},
	Lookup: &engine.Lookup{By: []string{"name"}, Optional: []string{"url"}},
	Observe: func(op *driverOp, driver rancher.Object) {
		if op.Phase != engine.LookingUp && op.Args.Name != "" && driver.String("actualUrl") != "" {
			driver["name"] = op.Args.Name // Rancher has renamed it, and would again
		}
	},
	Write:  machines.ResetShipped[DriverArgs, DriverState],
	Create: createDriver,
	Ready: func(_ context.Context, op *driverOp) (await.Status, error) {
		if op.Args.Active && op.Args.Builtin {
			return await.Done, nil // there is nothing to download
		}
		return machines.DriverStatus(op.Live, op.Client.Now())
	},
	Delete: machines.DeleteDriver[DriverArgs, DriverState],
}

func driverAPI(id string) engine.Norman {
	// Rancher checks each update's URL against the other drivers', and takes a missing one for "".
	return engine.Norman{Collection: "/v3/kontainerdrivers", ID: id, Twin: engine.Management("KontainerDriver", id), Required: []string{"url"}}
}

func createDriver(ctx context.Context, op *driverOp) error {
	namesake, err := op.Client.Get(ctx, driverAPI(op.Args.Name).ObjectPath())
	switch {
	case err == nil && machines.IsShipped(namesake):
		op.Saw(namesake)
		return op.TakeOver(ctx)
	case err == nil || rancher.IsNotFound(err):
		return op.Post(ctx)
	}
	return err
}
