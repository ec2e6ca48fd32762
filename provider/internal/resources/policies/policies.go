// Package policies declares what a cluster admits: pods, and service accounts at Rancher's proxy.
package policies

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// All lists the package's resources.
var All = []engine.Entry{
	&ClusterProxyConfigV2,
	&PodSecurityAdmissionConfigurationTemplate,
}
