// Package access declares users, tokens, roles and their bindings.
package access

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&Token,
}
