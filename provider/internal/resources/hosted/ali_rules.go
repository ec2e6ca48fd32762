package hosted

import (
	"fmt"

	"github.com/pulumi/pulumi-rancher2/provider/internal/engine"
	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// ali follows ali-operator, controller/ali-cluster-config-handler.go and external.go. An update reaches only
// the version, the list of pools and their sizes.
var ali = cloud{
	property: "aliConfig", wire: "aliConfig", configKind: "AliClusterConfig", name: "clusterName", pools: "nodePools", poolName: "name",
	toBuild:      []string{"kubernetesVersion"},
	defaults:     rancher.Object{"clusterType": "ManagedKubernetes"},
	poolDefaults: func(_, _ rancher.Object) rancher.Object { return nil },
	fixed: []string{
		"clusterType", "clusterSpec", "resourceGroupId", "addons", "zoneIds", "vpcId", "vswitchIds", "podVswitchIds", "containerCidr",
		"nodeCidrMask", "serviceCidr", "proxyMode", "snatEntry", "endpointPublicAccess", "securityGroupId", "isEnterpriseSecurityGroup",
	},
	fixedInPool: []string{
		"imageId", "imageType", "scalingType", "instanceTypes", "keyPair", "vswitchIds", "systemDiskCategory", "systemDiskSize", "dataDisks",
		"runtime", "runtimeVersion", "instanceChargeType", "period", "periodUnit", "autoRenew", "autoRenewPeriod",
	},
	unread: []string{"addons"},
	// Norman drops these from every pool in an update, until the next sync.
	unreadInPool: []string{"instanceChargeType", "period", "periodUnit", "autoRenew", "autoRenewPeriod"},
	checkEdit: func(e *edit) {
		for i, pool := range e.new.at("nodePools").items() {
			name := pool.at("name").text()
			if pool.at("instanceChargeType").text() == "PrePaid" && name != "" && e.old.at("nodePools").named(name).IsNull() && e.running().actualPool(name).IsNull() {
				e.refuse(fmt.Sprintf("nodePools[%d].instanceChargeType", i), "Rancher takes a subscription only for the pools of a new cluster. Add the pool in ACK first")
			}
		}
	},
	scaling: scaling{size: "desiredSize", auto: "enableAutoScaling", limit: "maxInstances"},
	check: func(check *clusterCheck, block part) {
		if !check.IsNew() || !check.Known("aliConfig.imported", "aliConfig.zoneIds", "aliConfig.vpcId", "aliConfig.vswitchIds") {
			return
		}
		inZones, inVPC, hasSwitches := block.at("zoneIds").text() != "", block.at("vpcId").text() != "", block.at("vswitchIds").text() != ""
		switch imported := block.at("imported").isOn(); {
		case imported && block.at("clusterId").IsNull():
			check.Fail("aliConfig.clusterId", "is required when imported is true")
		case !imported && (inZones == inVPC || inVPC != hasSwitches):
			check.Fail("aliConfig.zoneIds", "give either zoneIds, or vpcId and vswitchIds")
		}
	},
	disturbs: func(w *write) {
		if edits(w.was("kubernetesVersion"), w.next.at("kubernetesVersion")) {
			w.note(engine.Restarts, "kubernetesVersion", "upgrade the cluster, and restart Kubernetes on every node")
		}
	},
}
