package hosted

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-rancher2/provider/internal/rancher"
)

// aks follows aks-operator, controller/aks-cluster-config-handler.go and pkg/aks/update.go.
var aks = cloud{
	property: "aksConfigV2", wire: "aksConfig", configKind: "AKSClusterConfig", name: "clusterName", pools: "nodePools", poolName: "name",
	toBuild:  []string{"kubernetesVersion", "dnsPrefix", "nodePools"},
	defaults: rancher.Object{"outboundType": "loadBalancer"},
	poolDefaults: func(_, _ rancher.Object) rancher.Object {
		return rancher.Object{
			"mode": "System", "count": 1, "enableAutoScaling": false, "maxPods": 110, "osType": "Linux", "osDiskType": "Managed", "osDiskSizeGB": 128,
		}
	},
	fixed: []string{
		"nodeResourceGroup", "privateCluster", "virtualNetwork", "virtualNetworkResourceGroup", "subnet", "networkDockerBridgeCidr",
		"networkPlugin", "networkPolicy", "networkPodCidr", "networkServiceCidr", "networkDnsServiceIp", "outboundType", "loadBalancerSku",
		"linuxAdminUsername", "linuxSshPublicKey", "managedIdentity", "userAssignedIdentity", "privateDnsZone",
	},
	fixedInPool: []string{"vmSize", "maxPods", "osDiskSizeGb", "osDiskType", "osType", "availabilityZones", "vnetSubnetId"},
	unread: []string{
		"nodeResourceGroup", "virtualNetwork", "virtualNetworkResourceGroup", "subnet", "networkDockerBridgeCidr",
		"logAnalyticsWorkspaceGroup", "logAnalyticsWorkspaceName",
	},
	overwritten: []string{"baseUrl", "authBaseUrl"},
	rolling:     []string{"orchestratorVersion"},
	scaling:     scaling{size: "count", auto: "enableAutoScaling", limit: "maxCount"},
	check:       checkAKS,
	checkEdit:   checkAKSEdit,
	secure:      secureAKS,
}

func checkAKS(check *clusterCheck, block part) {
	pools := block.at("nodePools")
	if imported := block.at("imported"); !check.IsNew() || imported.isOn() || imported.IsComputed() || !pools.IsArray() {
		return
	}
	for i, pool := range pools.items() {
		if size := pool.at("vmSize"); size.text() == "" && !size.IsComputed() {
			check.Fail(fmt.Sprintf("aksConfigV2.nodePools[%d].vmSize", i), "is required unless imported is true")
		}
	}
	if !slices.ContainsFunc(pools.items(), func(pool part) bool { return cmp.Or(pool.at("mode").text(), "System") == "System" }) {
		check.Fail("aksConfigV2.nodePools", "needs a pool whose mode is System")
	}
}

func checkAKSEdit(e *edit) {
	for _, path := range []string{"baseUrl", "authBaseUrl"} {
		if next, changed := e.changed(path); changed && next.text() != "" && !e.old.at(path).IsNull() {
			e.refuse(path, "Rancher takes it from the cloud credential. Set the environment there, and leave this out")
		}
	}
	for _, path := range []string{"logAnalyticsWorkspaceGroup", "logAnalyticsWorkspaceName"} {
		next, changed := e.changed(path)
		if monitoring := e.new.at("monitoring"); changed && next.text() != "" && (monitoring.IsNull() || monitoring.isOn()) {
			if r := e.running(); r.was("monitoring").isOn() && !isSpelling(r.actual(path).text(), next.text()) {
				e.refuse(path, "Rancher reads it only as it turns monitoring on. Turn monitoring off in one up, and on in the next")
			}
		}
	}
	if next, changed := e.changed("authorizedIpRanges"); changed && next.IsArray() && e.new.at("imported").isOn() {
		if removed := next.lacks(e.running().actual("authorizedIpRanges")); len(removed) > 0 {
			e.refuse("authorizedIpRanges", "Rancher only adds ranges to an imported cluster. Remove %s in Azure first", strings.Join(removed, ", "))
		}
	}
}

func secureAKS(r running, was, block rancher.Object) error {
	if !block.Bool("imported") && block["authorizedIpRanges"] == nil && was["authorizedIpRanges"] != nil {
		block["authorizedIpRanges"] = []any{} // null would change nothing
	}
	// The operator gives the cluster's subnet only to the pools that it starts with.
	subnets := slices.Compact(rancher.Pluck(r.upstreamOf(r.live).List(r.pools), "vnetSubnetID"))
	for _, pool := range block.List(r.pools) {
		if len(subnets) == 1 && subnets[0] != "" && r.actualPool(pool.String("name")).IsNull() {
			fill(pool, nil, rancher.Object{"vnetSubnetID": subnets[0]})
		}
	}
	return nil
}
