// Package backups declares backups of Rancher itself.
package backups

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{&RancherBackup}
