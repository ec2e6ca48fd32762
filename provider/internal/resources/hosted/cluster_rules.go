package hosted

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

type clusterCheck = engine.Check[ClusterArgs]

// validateCluster finds in a preview what Rancher's operators would only report minutes after a create.
func validateCluster(_ context.Context, check *clusterCheck) {
	var kinds []string
	for _, c := range clouds {
		if check.Inputs.Get(c.property).IsMap() {
			kinds = append(kinds, c.property)
			validateCloud(check, c)
		}
	}
	for _, block := range upgradeBlocks {
		if check.Inputs.Get(block).IsMap() {
			kinds = append(kinds, block)
		}
	}
	if len(kinds) > 1 {
		check.Fail(kinds[1], "cannot be set together with %s", kinds[0])
	}
	if e := check.Args.ClusterAuthEndpoint; e != nil && e.Enabled && e.CACerts != "" && e.FQDN == "" && check.Known("clusterAuthEndpoint") {
		check.Fail("clusterAuthEndpoint.fqdn", "is required with caCerts")
	}
	if block := check.Args.EKSConfigV2; block != nil && !block.Imported && check.Known("eksConfigV2.imported") {
		validateEKS(check, block)
	}
	if block := check.Args.GKEConfigV2; block != nil && check.IsNew() {
		validateGKE(check, block)
	}
}

func validateEKS(check *clusterCheck, block *EKS) {
	public := check.Inputs.Get(eks.property).AsMap().Get("publicAccess")
	if public.IsBool() && !block.PublicAccess && !block.PrivateAccess && check.Known("eksConfigV2.privateAccess") {
		check.Fail("eksConfigV2.privateAccess", "must be true when publicAccess is false, or nothing could reach the cluster")
	}
	if check.IsNew() && len(block.SecurityGroups) > 0 && len(block.Subnets) == 0 && check.Known("eksConfigV2.subnets") {
		check.Fail("eksConfigV2.subnets", "is required with securityGroups")
	}
}

func validateGKE(check *clusterCheck, block *GKE) {
	if check.Known("gkeConfigV2.region", "gkeConfigV2.zone") && (block.Region == "") == (block.Zone == "") {
		check.Fail("gkeConfigV2.region", "exactly one of region and zone is required")
	}
	if p := block.PrivateClusterConfig; p != nil && p.EnablePrivateEndpoint && !p.EnablePrivateNodes && check.Known("gkeConfigV2.privateClusterConfig") {
		check.Fail("gkeConfigV2.privateClusterConfig.enablePrivateNodes", "must be true with enablePrivateEndpoint")
	}
}

func validateCloud(check *clusterCheck, c cloud) {
	if endpoint := check.Args.ClusterAuthEndpoint; endpoint != nil && endpoint.Enabled && check.Known("clusterAuthEndpoint.enabled") {
		check.Fail("clusterAuthEndpoint", "cannot be enabled together with %s: Rancher offers it on RKE2 and K3s only", c.property)
	}
	block := check.Inputs.Get(c.property).AsMap()
	if imported := block.Get("imported"); imported.IsComputed() || imported.IsBool() && imported.AsBool() || !check.IsNew() {
		return
	}
	for _, name := range c.toBuild {
		if block.Get(name).IsNull() {
			check.Fail(c.property+"."+name, "is required unless imported is true")
		}
	}
}
