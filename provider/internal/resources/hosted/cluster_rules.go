package hosted

import (
	"context"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
)

type clusterCheck = engine.Check[ClusterArgs]

// validateCluster finds in a preview what Rancher's operators would only report minutes after a create.
func validateCluster(ctx context.Context, check *clusterCheck) {
	var kinds []string
	for _, c := range clouds {
		if check.Inputs.Get(c.property).IsMap() {
			kinds = append(kinds, c.property)
			validateCloud(check, c)
		}
		if !check.IsNew() && check.Changed(c.property) {
			validateEdit(ctx, check, c)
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
}

func validateCloud(check *clusterCheck, c cloud) {
	if endpoint := check.Args.ClusterAuthEndpoint; endpoint != nil && endpoint.Enabled && check.Known("clusterAuthEndpoint.enabled") {
		check.Fail("clusterAuthEndpoint", "cannot be enabled together with %s: Rancher offers it on RKE2 and K3s only", c.property)
	}
	block := check.Inputs.Get(c.property).AsMap()
	if c.check != nil {
		c.check(check, part{check.Inputs.Get(c.property)})
	}
	if imported := block.Get("imported"); imported.IsComputed() || imported.IsBool() && imported.AsBool() || !check.IsNew() {
		return
	}
	for _, name := range c.toBuild {
		if block.Get(name).IsNull() {
			check.Fail(c.property+"."+name, "is required unless imported is true")
		}
	}
}
