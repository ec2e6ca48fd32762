// Package hosted declares imported and hosted clusters, and their drivers and policies.
package hosted

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources and functions.
var All = []engine.Entry{
	&Cluster,
	&ClusterDriver,
	&ClusterProxyConfigV2,
	&PodSecurityAdmissionConfigurationTemplate,
}
