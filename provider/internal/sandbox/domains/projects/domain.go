// Package projects plays projects, their namespaces and their quotas.
package projects

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var resourceQuotas = kinds.New("v1", "ResourceQuota", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			kinds.Projects:   projectController(),
			kinds.Namespaces: namespaceController(),
			resourceQuotas:   {},
			kinds.Secrets:    {Changed: func(s *core.Server, w *core.Write) { spreadProjectSecret(s, w.Ref) }},
		},
		Types: []*core.NormanType{projectType(), namespaceType()},
	}
}
