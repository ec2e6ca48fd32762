// Package auth plays authentication providers, and the principals that they know.
package auth

import (
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/core"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/kinds"
	"github.com/pulumi/pulumi-rancher2/provider/internal/sandbox/tree"
)

type object = tree.Object

var authConfigs = kinds.New(kinds.Management, "AuthConfig", 0)

// Domain returns what this package adds to a server.
func Domain() core.Domain {
	return core.Domain{
		Kinds:       map[*kinds.Kind]core.Controller{authConfigs: authConfigController()},
		Types:       authConfigTypes(),
		Collections: map[string]func(*core.Call, []string) (core.Answer, error){"principals": principals},
		Stock:       seedAuthConfigs,
	}
}
