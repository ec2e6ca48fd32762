// Package sandbox is a stateful stand-in for a Rancher server. It speaks Norman (/v3), Steve (/v1)
// and Kubernetes (/k8s/clusters/<id>) over TLS on loopback, and makes no machines.
//
// Package core is the server, which stores everything once, as a Kubernetes object. Each package under
// domains plays a part of Rancher on it: its domain.go lists the kinds, controllers and Norman types
// that it adds, and its controls.go has what a test may ask of it.
package sandbox

import (
	"sync"

	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/access"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/apps"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/auth"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/backups"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/clusters"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/data"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/fleet"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/hosted"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/machines"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/provisioning"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/server"
)

var rancher = sync.OnceValue(func() *core.Rancher {
	return core.Assemble(
		server.Domain(), auth.Domain(), data.Domain(), projects.Domain(), machines.Domain(), fleet.Domain(), apps.Domain(),
		clusters.Domain(hosted.Driver, provisioning.Driver), hosted.Domain(), provisioning.Domain(), access.Domain(), backups.Domain(),
	)
})

// Server is a running sandbox, with the controls of every domain.
// The holder of its Token reaches them over HTTP too, under /sandbox/.
type Server struct {
	// URL is the server's address, with no path.
	URL string
	// CACert is the PEM certificate of the authority that signed the server's.
	CACert string
	// Token is an API token of the user admin.
	Token string
	// Password is the first password of the user admin.
	Password string

	core.Controls
	accessControls
	appControls
	authControls
	clusterControls
	fleetControls
	hostedControls
	machineControls
	provisioningControls

	core *core.Server
}

// A struct cannot embed two types of one name.
type (
	accessControls       = access.Controls
	appControls          = apps.Controls
	authControls         = auth.Controls
	clusterControls      = clusters.Controls
	fleetControls        = fleet.Controls
	hostedControls       = hosted.Controls
	machineControls      = machines.Controls
	provisioningControls = provisioning.Controls
)

// Start starts a sandbox. Close it when done.
func Start(options Options) (*Server, error) {
	s, err := rancher().Start(options)
	if err != nil {
		return nil, err
	}
	return &Server{
		URL: s.URL, CACert: s.CACert, Token: s.AdminToken, Password: s.AdminPassword, core: s,

		Controls:             s.Controls(),
		accessControls:       access.Controls{Sandbox: s},
		appControls:          apps.Controls{Sandbox: s},
		authControls:         auth.Controls{Sandbox: s},
		clusterControls:      clusters.Controls{Sandbox: s},
		fleetControls:        fleet.Controls{Sandbox: s},
		hostedControls:       hosted.Controls{Sandbox: s},
		machineControls:      machines.Controls{Sandbox: s},
		provisioningControls: provisioning.Controls{Sandbox: s},
	}, nil
}
