package hosted

import (
	"context"
	"errors"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/await"
	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

const (
	okeDriver = "oraclecontainerengine"
	okeWire   = "okeEngineConfig"
	// okeApplied is the name of the block in appliedSpec, where Norman does not rename it.
	okeApplied = "genericEngineConfig"
)

// oke follows kontainer-engine-driver-oke, oke/oke_driver.go. The driver never cycles nodes: a new version,
// image or shape is for the nodes that are made from then on.
var oke = cloud{
	property: "okeConfig", wire: okeWire, name: "name", defaults: rancher.Object{"driverName": okeDriver},
	fixed: []string{
		"userOcid", "fingerprint", "privateKeyContents", "privateKeyPassphrase", "enableKubernetesDashboard", "vcnName", "vcnCompartmentId",
		"skipVcnDelete", "controlPlaneSubnetName", "enablePrivateNodes", "nodePoolSubnetName", "nodePoolDnsDomainName", "quantityOfNodeSubnets",
		"workerNodeIngressCidr", "podNetwork", "podSubnetName", "podCidr", "serviceCidr", "loadBalancerSubnetName1", "loadBalancerSubnetName2",
		"serviceDnsDomainName",
	},
	checkEdit: func(e *edit) {
		isEnhanced := func(kind part) bool { return strings.Contains(strings.ToLower(kind.text()), "enhanced") }
		if next, changed := e.changed("clusterType"); changed && next.text() != "" && !isEnhanced(next) && isEnhanced(e.running().actual("clusterType")) {
			e.refuse("clusterType", "an enhanced cluster cannot become a basic one. %s", replaceCluster)
		}
		if _, changed := e.changed("kmsKeyId"); changed {
			e.Warn("okeConfig.kmsKeyId", "a change reaches only the node pool: Kubernetes secrets stay under the key that the cluster was made with")
		}
	},
	disturbs: func(w *write) {
		if lowers(w.next.at("quantityPerSubnet"), w.was("quantityPerSubnet").number()) {
			w.note(engine.Removes, "quantityPerSubnet", "remove nodes")
		}
		// No limit is 0.
		if was, next := w.was("limitNodeCount").number(), w.next.at("limitNodeCount"); next.IsComputed() || next.number() > 0 && (was == 0 || next.number() < was) {
			w.note(engine.Removes, "limitNodeCount", "remove the nodes that the cluster has over its new limit")
		}
	},
}

// okeDriverIsActive keeps Rancher from dropping the block, and making an imported cluster of the rest.
func okeDriverIsActive(ctx context.Context, op *clusterOp) (await.Status, error) {
	if op.Args.OKEConfig == nil {
		return await.Done, nil
	}
	driver, err := op.Client.Get(ctx, "/v3/kontainerdrivers/"+okeDriver)
	if err == nil && driver.String("state") != "active" {
		err = errors.New("okeConfig: the cluster driver " + okeDriver + " is not active: an administrator can activate it with a ClusterDriver of that name")
	}
	return await.Done, err
}
