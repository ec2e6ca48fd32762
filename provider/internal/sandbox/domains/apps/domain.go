// Package apps plays chart repositories and Helm.
package apps

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var (
	clusterRepos = kinds.New("catalog.cattle.io/v1", "ClusterRepo", kinds.Everywhere|kinds.HasStatus)
	apps         = kinds.New("catalog.cattle.io/v1", "App", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus)
	operations   = kinds.New("catalog.cattle.io/v1", "Operation", kinds.Everywhere|kinds.Namespaced|kinds.HasStatus)
)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds: map[*kinds.Kind]core.Controller{
			clusterRepos:  repoController(),
			apps:          {Action: appAction},
			operations:    {Action: operationAction},
			kinds.Pods:    {Subresources: map[string]func(object) (core.Answer, error){"log": podLog}, Removed: podRemoved},
			kinds.Secrets: {Changed: recordChanged},
		},
		Controls: httpControls,
	}
}

// IsInstalled reports whether the local cluster has a release.
func IsInstalled(s *core.Server, namespace, name string) bool {
	return s.Get(apps.At(namespace, name)) != nil
}
