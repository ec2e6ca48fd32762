package policies

import "github.com/pulumi/pulumi-rancher2/provider/internal/engine"

// ProxyConfigArgs declares whether a cluster's service accounts may pass through Rancher.
type ProxyConfigArgs struct {
	// ClusterID is the cluster: a Cluster's ID, or a ClusterV2's `clusterV1Id`.
	ClusterID string `pulumi:"clusterId" provider:"replaceOnChanges" wire:"metadata.namespace"`
	// Enabled makes Rancher accept the tokens of the cluster's service accounts.
	Enabled bool `pulumi:"enabled"`

	engine.Metadata `wire:"metadata"`
}

// ClusterProxyConfigV2 lets a cluster's service accounts reach its API through Rancher with their own tokens,
// which Rancher's UI calls JWT authentication. A cluster has at most one.
var ClusterProxyConfigV2 = engine.Resource[ProxyConfigArgs, ProxyConfigArgs]{
	Name: "ClusterProxyConfigV2",
	ID:   "{clusterId}/clusterproxyconfig",
	API: func(_ string, config ProxyConfigArgs) engine.API {
		if config.ClusterID == "" {
			return *engine.Management("ClusterProxyConfig", "") // a lookup among all clusters
		}
		return *engine.Management("ClusterProxyConfig", config.ClusterID+":clusterproxyconfig")
	},
	Lookup: &engine.Lookup{Optional: []string{"clusterId"}},
}
