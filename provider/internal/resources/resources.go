// Package resources gathers what the provider manages. Each folder is a domain, and each file in it a noun.
package resources

import (
	"slices"
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/auth"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/backups"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/data"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/drivers"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/grants"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/hosted"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/inventory"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/manifests"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/nodes"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/policies"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/registration"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/releases"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/server"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/snapshots"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// Catalog returns every resource and function.
var Catalog = sync.OnceValue(func() engine.Catalog {
	return engine.NewCatalog(slices.Concat(
		access.All,
		apps.All,
		auth.All,
		backups.All,
		clusters.All,
		data.All,
		drivers.All,
		fleet.All,
		grants.All,
		hosted.All,
		inventory.All,
		machines.All,
		manifests.All,
		nodes.All,
		policies.All,
		projects.All,
		registration.All,
		releases.All,
		server.All,
		snapshots.All,
		tokens.All,
	)...)
})
