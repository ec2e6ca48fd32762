// Package machines plays node drivers, machine configs and cloud credentials.
package machines

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/domains/projects"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds:       map[*kinds.Kind]core.Controller{kinds.NodeDrivers: nodeDriverController()},
		Types:       []*core.NormanType{nodeDriverType(), credentialType()},
		Collections: map[string]func(*core.Call, []string) (core.Answer, error){"schemas": schema},
		Seed: func(s *core.Server) {
			s.Install(kinds.Namespaces.Named(kinds.GlobalData), projects.ActiveNamespace(kinds.GlobalData))
			seedDrivers(s)
		},
	}
}
