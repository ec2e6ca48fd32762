// Package machines declares cloud credentials and machine configs.
package machines

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&CloudCredential,
	&MachineConfigV2,
}
