// Package clusters plays what every cluster has: its /v3 object, nodes, agent, join commands and kubeconfigs.
// How it gets its machines is left to a [Driver].
package clusters

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var extKubeconfigs = kinds.New("ext.cattle.io/v1", "Kubeconfig", 0)

// Domain returns what this package adds to a server. The first driver that owns a cluster drives it.
func Domain(drivers ...Driver) core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			kinds.Clusters:           clusterController(),
			kinds.Nodes:              {},
			kinds.KubeNodes:          {},
			kinds.RegistrationTokens: registrationTokenController(),
			kinds.Settings:           serverURLController(),
			extKubeconfigs:           {Create: createKubeconfig, Allows: ownsKubeconfig},
			kinds.PodSecurity:        podSecurityController(),
			kinds.ProxyConfigs:       {Admit: admitProxyConfig},
		},
		Types:  []*core.NormanType{clusterType(), nodeType(), registrationTokenType(), podSecurityType()},
		Routes: map[string]core.Handler{"POST v1/harvester/kubeconfig": harvesterKubeconfig},
		Stock:  seedPodSecurity,
		Seed: func(s *core.Server) {
			*driversOf(s) = drivers
			seedLocalCluster(s)
		},
		Controls: httpControls,
	}
}
