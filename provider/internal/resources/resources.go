// Package resources gathers what the provider manages. Each folder is a domain, and each file in it a noun.
package resources

import (
	"slices"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/auth"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/data"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/hosted"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/inventory"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/server"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/snapshots"
)

// Catalog returns every resource and function.
var Catalog = sync.OnceValue(func() engine.Catalog {
	return engine.NewCatalog(slices.Concat(
		access.All,
		apps.All,
		auth.All,
		clusters.All,
		data.All,
		fleet.All,
		hosted.All,
		inventory.All,
		machines.All,
		projects.All,
		server.All,
		snapshots.All,
	)...)
})
