package clusters

import (
	"context"
	"encoding/base64"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/clusterspec"
	"github.com/pulumi/pulumi-rancher2/provider/internal/resources/tokens"
)

// readAuthority reads the CA that the cluster's agent has reported. A user who may not see it keeps what state has.
func (s *ClusterV2State) readAuthority(ctx context.Context, client rancher.Reader) error {
	cluster, err := client.Get(ctx, rancher.ClusterPath(s.ClusterV1ID))
	if err == nil {
		s.CACert = cluster.String("caCert")
	}
	return rancher.UnlessHidden(err)
}

// trustedTarget is what the resource's kubeconfig leads to. The CA is put there only on request, since it takes
// the place of the system's, which a load balancer with a public certificate needs.
func trustedTarget(v *clusterView) tokens.Target {
	target := targetOf(v.Live)
	if v.Args.TrustClusterCA && target.Direct.CACerts == "" {
		authority, _ := base64.StdEncoding.DecodeString(v.State.CACert) // Rancher has encoded it
		target.Direct.CACerts = string(authority)
	}
	return target
}

func checkAuthority(check *clusterCheck) {
	endpoint := clusterspec.OrZero(check.Args.LocalAuthEndpoint)
	if check.Args.TrustClusterCA && check.Known("localAuthEndpoint") && check.Args.RKE().LocalAuthEndpoint == nil &&
		(!endpoint.Enabled || endpoint.FQDN == "" || endpoint.CACerts != "") {
		check.Warn("trustClusterCa", "has no effect unless localAuthEndpoint is enabled, has an fqdn and has no caCerts")
	}
}
