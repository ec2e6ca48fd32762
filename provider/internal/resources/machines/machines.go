// Package machines declares cloud credentials, machine configs and node drivers.
package machines

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&CloudCredential,
	&MachineConfigV2,
	&NodeDriver,
	&NodeDriverActivation,
}
