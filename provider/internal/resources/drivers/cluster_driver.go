package drivers

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ClusterDriverArgs declares a cluster driver.
type ClusterDriverArgs struct {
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

// ClusterDriverState is a cluster driver.
type ClusterDriverState struct {
	ClusterDriverArgs
	// ActualURL is where the installed program came from.
	ActualURL string `pulumi:"actualUrl,optional" wire:",volatile"`
}

type (
	clusterDriverView = engine.View[ClusterDriverArgs, ClusterDriverState]
	clusterDriverOp   = engine.Op[ClusterDriverArgs, ClusterDriverState]
)

// ClusterDriver teaches Rancher to create hosted clusters in another cloud. EKS, AKS and GKE need none.
//
// A driver that Rancher ships with is never deleted. Destroying it makes it inactive, as on a new server.
//
// Its ID looks like `kd-abcde`, or is the name of a driver that Rancher ships with.
var ClusterDriver = engine.Resource[ClusterDriverArgs, ClusterDriverState]{
	Name:      "ClusterDriver",
	API:       func(id string, _ ClusterDriverState) engine.API { return clusterDriverAPI(id) },
	Unique:    []string{"url"},
	TakesOver: engine.IfPresent,
	Needs:     []engine.Need[ClusterDriverArgs, ClusterDriverState]{{Met: findShipped}},
	Lookup:    &engine.Lookup{By: []string{"name"}, Optional: []string{"url"}},
	FromWire: func(v *clusterDriverView, driver rancher.Object) {
		if v.Phase != engine.LookingUp && v.Args.Name != "" && driver.String("actualUrl") != "" {
			driver["name"] = v.Args.Name // Rancher has renamed it, and would again
		}
	},
	ToWire: resetShipped[ClusterDriverArgs, ClusterDriverState],
	Finish: engine.Until(func(_ context.Context, v *clusterDriverView) (await.Status, error) {
		if v.Args.Active && v.Args.Builtin {
			return await.Done, nil // there is nothing to download
		}
		return statusOf(v.Live, v.Client.Now())
	}),
	Delete: deleteDriver[ClusterDriverArgs, ClusterDriverState],
}

func clusterDriverAPI(id string) engine.Norman {
	// Rancher checks each update's URL against the other drivers', and takes a missing one for "".
	return engine.Norman{Collection: "/v3/kontainerdrivers", ID: id, Kube: engine.Management("KontainerDriver", id), Required: []string{"url"}}
}

// findShipped points a create at the driver of its name, if Rancher ships with one.
func findShipped(ctx context.Context, op *clusterDriverOp) (await.Status, error) {
	namesake, err := op.Client.Get(ctx, clusterDriverAPI(op.Args.Name).ObjectPath())
	if err == nil && isShipped(namesake) {
		op.SetLive(namesake)
	} else if rancher.IsNotFound(err) {
		err = nil
	}
	return await.Done, err
}
