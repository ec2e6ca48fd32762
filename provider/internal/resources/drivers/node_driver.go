package drivers

import (
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const nodeDriversPath = "/v3/nodedrivers"

// NodeDriverArgs declares a node driver.
type NodeDriverArgs struct {
	// Name is the driver's name until it is installed. Rancher then names it after its program: see `driverName`.
	Name string `pulumi:"name,optional" wire:",autoname"`
	// Active makes Rancher install the driver and accept its credentials and machine configs.
	Active bool `pulumi:"active"`
	// Builtin is true for a driver whose program is part of Rancher. The resource then takes over Rancher's own driver of that name.
	Builtin bool `pulumi:"builtin"`
	// URL is where Rancher downloads `docker-machine-driver-<name>`, or an archive of it; `local://` for a built-in driver.
	URL string `pulumi:"url"`
	// Checksum is the MD5, SHA-1, SHA-256 or SHA-512 of the download at `url`, in hex.
	Checksum string `pulumi:"checksum,optional"`
	// Description says what the driver is for.
	Description string `pulumi:"description,optional"`
	// ExternalID is an identifier of your own, which Rancher only stores.
	ExternalID string `pulumi:"externalId,optional"`
	// UIURL is the address of the script that adds the driver's forms to Rancher's UI.
	UIURL string `pulumi:"uiUrl,optional"`
	// WhitelistDomains are the hosts that the driver's forms may reach through Rancher's proxy.
	WhitelistDomains []string `pulumi:"whitelistDomains,optional"`
	engine.Metadata
}

// NodeDriverState is a node driver.
type NodeDriverState struct {
	NodeDriverArgs
	// DriverName is the name that Rancher knows the driver by, for `driverConfig.driver` and `driverCredentialConfig.driver`.
	DriverName string `pulumi:"driverName" wire:"-"`
}

type driverView = engine.View[NodeDriverArgs, NodeDriverState]

// NodeDriver teaches Rancher to create machines in another cloud. To turn on a driver that Rancher ships
// with, NodeDriverActivation is enough.
//
// A driver that Rancher ships with is never deleted. Destroying it makes it active or inactive as on a new server.
//
// Its ID looks like `nd-abcde`, or is the name of a driver that Rancher ships with.
var NodeDriver = engine.Resource[NodeDriverArgs, NodeDriverState]{
	Name: "NodeDriver",
	API: func(id string, state NodeDriverState) engine.API {
		if id == "" && state.Builtin {
			id = state.Name
		}
		return nodeDriverAPI(id)
	},
	TakesOver: engine.IfPresent,
	TakesName: func(driver NodeDriverArgs, _ string) bool { return !driver.Builtin },
	Lookup:    &engine.Lookup{By: []string{"name"}, Optional: []string{"url"}},
	Plan: func(plan *engine.Plan[NodeDriverArgs, NodeDriverState]) {
		if plan.Changed("name", "url") {
			plan.Renew("driverName")
		}
	},
	FromWire: func(v *driverView, driver rancher.Object) {
		v.State.DriverName = driver.String("name")
		if v.Phase != engine.LookingUp && v.Args.Name != "" && driver.String("status", "appliedURL") != "" {
			driver["name"] = v.Args.Name // Rancher has renamed it, and would again
		}
	},
	ToWire: func(v *driverView, driver rancher.Object) error {
		if v.Args.Builtin && v.Live == nil {
			return fmt.Errorf("builtin: Rancher does not ship with a node driver %q", v.Args.Name)
		}
		return resetShipped(v, driver)
	},
	Finish: engine.Until(isInstalled[NodeDriverArgs, NodeDriverState]),
	Delete: deleteDriver[NodeDriverArgs, NodeDriverState],
}

func nodeDriverAPI(id string) engine.API {
	return engine.Norman{Collection: nodeDriversPath, ID: id, Kube: engine.Management("NodeDriver", id)}
}
