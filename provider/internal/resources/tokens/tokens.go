// Package tokens declares API tokens and kubeconfigs, and keeps those that other resources hold.
package tokens

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{
	&CustomUserToken,
	&HarvesterKubeconfig,
	&Kubeconfig,
	&Token,
}
